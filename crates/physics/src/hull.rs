//! A box against one convex piece of a shape.
//!
//! The box shrinks to its centre and the piece grows by as much. The grown piece is bounded exactly by the
//! piece's own planes and those of its outlines along the three axes, so a sweep is a ray cast.

use std::sync::{LazyLock, OnceLock};

use glam::{DVec3, IVec3};
use tetravox_shape::{ConvexPiece, Face, Shape};

use crate::{Aabb, TOUCH};

/// Motion into a plane that is shorter than this is rounding error from sliding along it.
pub(crate) const GRAZE: f64 = 1e-12;

/// A convex piece, measured from its cell's corner.
pub(crate) struct Hull {
    bounds: Aabb,
    /// The unit normal and offset of each plane that is not square to an axis.
    slants: Box<[(DVec3, f64)]>,
}

/// Where a moving box first touches something.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Contact {
    pub fraction: f64,
    pub normal: DVec3,
    /// The box meets only the rim of the plane, which is what a seam between two blocks is like.
    pub is_on_rim: bool,
}

/// The pieces of a shape. They are worked out when a shape is first met.
pub(crate) fn hulls(shape: Shape) -> &'static [Hull] {
    static HULLS: LazyLock<Vec<OnceLock<Box<[Hull]>>>> =
        LazyLock::new(|| (0..=u16::MAX).map(|_| OnceLock::new()).collect());
    HULLS[usize::from(shape.id())].get_or_init(|| shape.pieces().iter().map(Hull::new).collect())
}

impl Hull {
    fn new(piece: &ConvexPiece) -> Self {
        let corners = piece.vertices();
        let normals: Vec<IVec3> = piece.planes().map(|plane| plane.normal()).collect();
        let mut directions = normals.clone();
        for (a, b) in normals.iter().flat_map(|a| normals.iter().map(move |b| (a, b))) {
            // The blend of two planes that lies along an axis bounds the outline seen along it.
            let opposed = (0..3).filter(|&axis| a[axis] > 0 && b[axis] < 0);
            directions.extend(opposed.map(|axis| b * a[axis] - a * b[axis]));
        }
        let mut slants: Vec<(DVec3, f64)> = Vec::new();
        for direction in directions.into_iter().filter(|direction| direction.signum().abs().element_sum() > 1)
        {
            let normal = direction.as_dvec3().normalize();
            let offset = corners.iter().map(|corner| corner.dot(normal)).fold(f64::MIN, f64::max);
            let touching = corners.iter().filter(|corner| corner.dot(normal) > offset - TOUCH).count();
            if touching > 1 && slants.iter().all(|slant| !slant.0.abs_diff_eq(normal, TOUCH)) {
                slants.push((normal, offset));
            }
        }
        let low = corners.iter().fold(DVec3::ONE, |low, &corner| low.min(corner));
        let high = corners.iter().fold(DVec3::ZERO, |high, &corner| high.max(corner));
        Self { bounds: Aabb::new(low, high), slants: slants.into() }
    }

    /// The normal of each plane, and how far the box is outside it.
    pub(crate) fn gaps(&self, aabb: Aabb) -> impl Iterator<Item = (DVec3, f64)> {
        let (apart, reach) = (aabb.centre - self.bounds.centre, aabb.half + self.bounds.half);
        let sides = Face::ALL.map(|face| {
            let normal = face.normal().as_dvec3();
            (normal, apart.dot(normal) - reach[face.axis().index()])
        });
        let slant = move |&(normal, offset): &(DVec3, f64)| {
            (normal, normal.dot(aabb.centre) - normal.abs().dot(aabb.half) - offset)
        };
        sides.into_iter().chain(self.slants.iter().map(slant))
    }

    #[inline]
    pub(crate) fn overlaps(&self, aabb: Aabb) -> bool {
        self.comes_within(aabb, -TOUCH) && self.gaps(aabb).all(|(_, gap)| gap < -TOUCH)
    }

    /// Where a box runs into the piece. One that starts inside is free to leave.
    #[inline]
    pub(crate) fn sweep(&self, aabb: Aabb, motion: DVec3) -> Option<Contact> {
        let path = aabb.moved(motion / 2.0).grown(motion.abs() / 2.0);
        if self.comes_within(path, -GRAZE) { self.cast(aabb, motion) } else { None }
    }

    #[inline]
    fn comes_within(&self, aabb: Aabb, gap: f64) -> bool {
        ((aabb.centre - self.bounds.centre).abs() - aabb.half - self.bounds.half)
            .cmplt(DVec3::splat(gap))
            .all()
    }

    fn cast(&self, aabb: Aabb, motion: DVec3) -> Option<Contact> {
        let (mut entry, mut exit) = (None::<(f64, DVec3)>, 1.0_f64);
        for (normal, gap) in self.gaps(aabb) {
            let approach = -normal.dot(motion);
            if gap < -TOUCH {
                exit = if approach < 0.0 { exit.min((gap + TOUCH) / approach) } else { exit };
            } else if approach <= gap.max(0.0) + GRAZE {
                return None;
            } else if entry.is_none_or(|(latest, _)| gap / approach > latest) {
                entry = Some((gap / approach, normal));
            }
        }
        let fraction = entry?.0.max(0.0);
        (fraction < exit).then_some(())?;
        // Of the planes that are met together, the most level lets the box carry on.
        let met = self.gaps(aabb.moved(motion * fraction));
        let met = met.filter(|&(normal, gap)| gap >= -TOUCH && normal.dot(motion) < -GRAZE);
        let (normal, count) = met.fold((entry?.1, 0), |(best, count), (normal, _)| {
            (if normal.y > best.y { normal } else { best }, count + 1)
        });
        Some(Contact { fraction, normal, is_on_rim: count > 1 })
    }
}

impl Contact {
    /// Whether this contact should stop a motion of some length rather than another.
    pub(crate) fn precedes(&self, other: &Self, length: f64) -> bool {
        let lead = (other.fraction - self.fraction) * length;
        if lead.abs() > TOUCH / 100.0 {
            return lead > 0.0;
        }
        (!self.is_on_rim, self.normal.y) > (!other.is_on_rim, other.normal.y)
    }
}
