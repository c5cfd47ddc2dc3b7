//! Moving freely, and along whatever is in the way.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::Aabb;
use crate::hull::GRAZE;
use crate::obstacles::Obstacles;

/// The most surfaces that one move turns along before it stops.
pub(crate) const MAX_CONTACTS: usize = 6;

/// The normals of the surfaces that a move has met.
#[derive(Default)]
pub(crate) struct Surfaces(pub ArrayVec<DVec3, MAX_CONTACTS>);

impl Surfaces {
    /// The nearest vector that goes into none of them: itself, along one, along a crease, or nothing.
    pub(crate) fn deflect(&self, vector: DVec3) -> DVec3 {
        let is_free = |option: &DVec3| self.0.iter().all(|normal| normal.dot(*option) >= -GRAZE / 2.0);
        if is_free(&vector) {
            return vector;
        }
        let faces = self.0.iter().map(|&normal| vector.reject_from_normalized(normal));
        let pairs = self.0.iter().enumerate().flat_map(|(i, a)| self.0[..i].iter().map(move |b| a.cross(*b)));
        let creases =
            pairs.filter(|line| line.length_squared() > GRAZE).map(|line| vector.project_onto(line));
        let longer = |a: &DVec3, b: &DVec3| a.length_squared().total_cmp(&b.length_squared());
        faces.chain(creases).filter(is_free).max_by(longer).unwrap_or_default()
    }
}

/// The end of a move.
pub(crate) struct Slide {
    pub aabb: Aabb,
    pub surfaces: Surfaces,
    /// The surface that ended it, and the share of the motion that was left.
    pub stop: Option<(DVec3, f64)>,
}

/// Moves a box until the motion is spent, or it meets a surface whose normal `stops` it.
pub(crate) fn slide(
    obstacles: &Obstacles,
    aabb: Aabb,
    motion: DVec3,
    stops: impl Fn(DVec3) -> bool,
) -> Slide {
    let mut slide = Slide { aabb, surfaces: Surfaces::default(), stop: None };
    let mut left = 1.0;
    while !slide.surfaces.0.is_full() {
        let leg = slide.surfaces.deflect(motion * left);
        let contact = obstacles.sweep(slide.aabb, leg);
        slide.aabb = slide.aabb.moved(leg * contact.map_or(1.0, |contact| contact.fraction));
        let Some(contact) = contact else { break };
        left *= 1.0 - contact.fraction;
        if stops(contact.normal) {
            slide.stop = Some((contact.normal, left));
            break;
        }
        slide.surfaces.0.push(contact.normal);
    }
    slide
}
