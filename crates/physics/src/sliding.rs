//! Collide and slide: moves a box, clipping its motion against each plane that it hits.

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::Aabb;
use crate::hull::SLIDE_EPSILON;
use crate::obstacles::Obstacles;

/// The most surfaces that one move slides along before it stops.
pub(crate) const MAX_CONTACTS: usize = 6;

/// The normals of the surfaces that a move has met.
#[derive(Default)]
pub(crate) struct ContactPlanes(pub ArrayVec<DVec3, MAX_CONTACTS>);

impl ContactPlanes {
    /// The nearest vector that goes into none of the planes: the vector itself, its projection on one plane or on
    /// the crease of two, or zero.
    pub(crate) fn clip(&self, vector: DVec3) -> DVec3 {
        let is_free =
            |option: &DVec3| self.0.iter().all(|normal| normal.dot(*option) >= -SLIDE_EPSILON / 2.0);
        if is_free(&vector) {
            return vector;
        }
        let faces = self.0.iter().map(|&normal| vector.reject_from_normalized(normal));
        let pairs = self.0.iter().enumerate().flat_map(|(i, a)| self.0[..i].iter().map(move |b| a.cross(*b)));
        let creases =
            pairs.filter(|line| line.length_squared() > SLIDE_EPSILON).map(|line| vector.project_onto(line));
        let longer = |a: &DVec3, b: &DVec3| a.length_squared().total_cmp(&b.length_squared());
        faces.chain(creases).filter(is_free).max_by(longer).unwrap_or_default()
    }
}

/// The result of a [`slide`].
pub(crate) struct Slide {
    pub aabb: Aabb,
    pub planes: ContactPlanes,
    /// The normal of the surface that stopped it, and the fraction of the motion that was left.
    pub stop: Option<(DVec3, f64)>,
}

/// Moves a box until the motion is spent, or it meets a surface whose normal `stops` it.
pub(crate) fn slide(
    obstacles: &Obstacles,
    aabb: Aabb,
    motion: DVec3,
    stops: impl Fn(DVec3) -> bool,
) -> Slide {
    let mut slide = Slide { aabb, planes: ContactPlanes::default(), stop: None };
    let mut left = 1.0;
    while !slide.planes.0.is_full() {
        let leg = slide.planes.clip(motion * left);
        let contact = obstacles.sweep(slide.aabb, leg);
        slide.aabb = slide.aabb.moved(leg * contact.map_or(1.0, |contact| contact.fraction));
        let Some(contact) = contact else { break };
        left *= 1.0 - contact.fraction;
        if stops(contact.normal) {
            slide.stop = Some((contact.normal, left));
            break;
        }
        slide.planes.0.push(contact.normal);
    }
    slide
}
