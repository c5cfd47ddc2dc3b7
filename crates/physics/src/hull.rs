//! Separating axis tests and sweeps of a box against one convex piece of a solid.
//!
//! The box shrinks to its centre and the piece grows by as much (their Minkowski sum). The grown piece is bounded
//! exactly by the piece's own planes and those of its outlines along the three axes, so a sweep is a ray cast.

use std::sync::{LazyLock, OnceLock};

use glam::{DVec3, IVec3};
use tetravox_shape::{ConvexPiece, Face, Solid};

use crate::{Aabb, CONTACT_EPSILON};

/// Motion into a plane that is shorter than this is rounding error from sliding along it.
pub(crate) const SLIDE_EPSILON: f64 = 1e-12;

/// A convex piece, measured from its cell's corner.
#[derive(Clone, Copy)]
pub(crate) struct Hull {
    pub bounds: Aabb,
    /// The unit normal and offset of each plane that is not axis-aligned, for a piece of a whole cell.
    sloped_planes: &'static [(DVec3, f64)],
    /// Where that cell's corner is, and how long its side, for a piece of a prop.
    corner: DVec3,
    scale: f64,
    is_climbable: bool,
}

/// Where a moving box first touches something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub fraction: f64,
    pub normal: DVec3,
    /// The box hits only an edge of the plane, as it does at a seam between two blocks.
    pub is_on_edge: bool,
}

/// The pieces of a solid. They are computed on first use and cached.
pub(crate) fn hulls(solid: Solid) -> &'static [Hull] {
    static HULLS: LazyLock<Vec<OnceLock<Box<[Hull]>>>> =
        LazyLock::new(|| (0..=u16::MAX).map(|_| OnceLock::new()).collect());
    HULLS[usize::from(solid.id())].get_or_init(|| solid.pieces().iter().map(Hull::new).collect())
}

impl Hull {
    fn new(piece: &ConvexPiece) -> Self {
        let corners = piece.vertices();
        let normals: Vec<IVec3> = piece.planes().map(|plane| plane.normal()).collect();
        let mut directions = normals.clone();
        for (a, b) in normals.iter().flat_map(|a| normals.iter().map(move |b| (a, b))) {
            // The combination of two normals that is perpendicular to an axis may bound the outline seen along it.
            let opposed = (0..3).filter(|&axis| a[axis] > 0 && b[axis] < 0);
            directions.extend(opposed.map(|axis| b * a[axis] - a * b[axis]));
        }
        let mut sloped_planes: Vec<(DVec3, f64)> = Vec::new();
        for direction in directions.into_iter().filter(|direction| direction.signum().abs().element_sum() > 1)
        {
            let normal = direction.as_dvec3().normalize();
            let offset = corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
            let touching =
                corners.iter().filter(|corner| corner.dot(normal) > offset - CONTACT_EPSILON).count();
            if touching > 1 && sloped_planes.iter().all(|slant| !slant.0.abs_diff_eq(normal, CONTACT_EPSILON))
            {
                sloped_planes.push((normal, offset));
            }
        }
        let low = corners.iter().fold(DVec3::ONE, |low, &corner| low.min(corner));
        let high = corners.iter().fold(DVec3::ZERO, |high, &corner| high.max(corner));
        let (bounds, sloped_planes) = (Aabb::new(low, high), sloped_planes.leak());
        Self { bounds, sloped_planes, corner: DVec3::ZERO, scale: 1.0, is_climbable: false }
    }

    /// The piece as part of a prop, with its cell shrunk to a box. That is a cube unless the piece is a box.
    pub(crate) fn shrunk_to(self, [low, high]: [DVec3; 2], is_climbable: bool) -> Self {
        let [min, max] = [self.bounds.min(), self.bounds.max()].map(|point| low + point * (high - low));
        Self { bounds: Aabb::new(min, max), corner: low, scale: high.x - low.x, is_climbable, ..self }
    }

    /// The horizontal step from a box's centre to the piece, if the box is near enough to climb it.
    pub(crate) fn handhold(&self, aabb: Aabb) -> Option<DVec3> {
        const GRIP: DVec3 = DVec3::new(0.15, 0.0, 0.15);
        let is_held = self.is_climbable && self.comes_within(aabb.grown(GRIP), -CONTACT_EPSILON);
        is_held.then(|| (aabb.centre.clamp(self.bounds.min(), self.bounds.max()) - aabb.centre).with_y(0.0))
    }

    /// The normal of each plane, and how far the box is outside it.
    pub(crate) fn separations(&self, aabb: Aabb) -> impl Iterator<Item = (DVec3, f64)> {
        let (apart, reach) = (aabb.centre - self.bounds.centre, aabb.half + self.bounds.half);
        let sides = Face::ALL.map(|face| {
            let normal = face.normal().as_dvec3();
            (normal, apart.dot(normal) - reach[face.axis().index()])
        });
        let slant = move |&(normal, offset): &(DVec3, f64)| {
            (
                normal,
                normal.dot(aabb.centre - self.corner) - normal.abs().dot(aabb.half) - offset * self.scale,
            )
        };
        sides.into_iter().chain(self.sloped_planes.iter().map(slant))
    }

    #[inline]
    pub(crate) fn overlaps(&self, aabb: Aabb) -> bool {
        self.comes_within(aabb, -CONTACT_EPSILON)
            && self.separations(aabb).all(|(_, gap)| gap < -CONTACT_EPSILON)
    }

    /// Where a box runs into the piece. One that starts inside is free to leave.
    #[inline]
    pub(crate) fn sweep(&self, aabb: Aabb, motion: DVec3) -> Option<Contact> {
        let path = aabb.moved(motion / 2.0).grown(motion.abs() / 2.0);
        if self.comes_within(path, -SLIDE_EPSILON) { self.cast(aabb, motion) } else { None }
    }

    #[inline]
    fn comes_within(&self, aabb: Aabb, gap: f64) -> bool {
        ((aabb.centre - self.bounds.centre).abs() - aabb.half - self.bounds.half)
            .cmplt(DVec3::splat(gap))
            .all()
    }

    fn cast(&self, aabb: Aabb, motion: DVec3) -> Option<Contact> {
        let (mut entry, mut exit) = (None::<(f64, DVec3)>, 1.0_f64);
        for (normal, gap) in self.separations(aabb) {
            let approach = -normal.dot(motion);
            if gap < -CONTACT_EPSILON {
                exit = if approach < 0.0 { exit.min((gap + CONTACT_EPSILON) / approach) } else { exit };
            } else if approach <= gap.max(0.0) + SLIDE_EPSILON {
                return None;
            } else if entry.is_none_or(|(latest, _)| gap / approach > latest) {
                entry = Some((gap / approach, normal));
            }
        }
        let fraction = entry?.0.max(0.0);
        (fraction < exit).then_some(())?;
        // Of the planes hit at the same time, take the one that faces most upwards, so the box can move on.
        let met = self.separations(aabb.moved(motion * fraction));
        let met = met.filter(|&(normal, gap)| gap >= -CONTACT_EPSILON && normal.dot(motion) < -SLIDE_EPSILON);
        let (normal, count) = met.fold((entry?.1, 0), |(best, count), (normal, _)| {
            (if normal.y > best.y { normal } else { best }, count + 1)
        });
        Some(Contact { fraction, normal, is_on_edge: count > 1 })
    }
}

impl Contact {
    /// Whether this contact comes before another in a motion of some length. In a tie, a face wins over an edge,
    /// and then the normal that points most upwards.
    pub(crate) fn precedes(&self, other: &Self, length: f64) -> bool {
        let lead = (other.fraction - self.fraction) * length;
        if lead.abs() > CONTACT_EPSILON / 100.0 {
            return lead > 0.0;
        }
        (!self.is_on_edge, self.normal.y) > (!other.is_on_edge, other.normal.y)
    }
}
