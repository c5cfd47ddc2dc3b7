//! Ray intersection with the shape in one cell, by Cyrus–Beck clipping against its planes.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::Solid;
use crate::convex::Core;

/// A place where a ray crosses the surface inside a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// How far along the ray it lies, in lengths of the direction.
    pub distance: f64,
    /// The surface's unit normal, facing the ray.
    pub normal: DVec3,
}

/// How a ray passes through a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    starts_inside: bool,
    crossings: ArrayVec<SurfacePoint, 2>,
}

impl Passage {
    /// Whether the ray's segment in the cell starts inside the solid.
    pub fn starts_inside(&self) -> bool {
        self.starts_inside
    }

    /// Where the ray changes between the solid and the rest of the cell, in order.
    pub fn crossings(&self) -> &[SurfacePoint] {
        &self.crossings
    }
}

/// Segments shorter than this are rounding error: the ray only touched the solid.
const EPSILON: f64 = 1e-9;

/// Engine-internal methods of [`Solid`].
#[easy_ext::ext(SolidRayExt)]
#[doc(hidden)]
pub impl Solid {
    /// Follows `origin + t · direction`, in blocks from the cell's low corner, over the range of `t` in which it
    /// is inside the cell.
    fn passage(self, origin: DVec3, direction: DVec3, stretch: Range<f64>) -> Passage {
        let Core { cuts, is_inverted } = self.core();
        let mut passage = Passage { starts_inside: is_inverted, crossings: ArrayVec::new() };
        let Some(planes) = cuts else { return passage };
        let mut entry = SurfacePoint { distance: stretch.start, normal: DVec3::ZERO };
        let mut exit = SurfacePoint { distance: stretch.end, normal: DVec3::ZERO };
        for plane in planes {
            let normal = plane.normal().as_dvec3();
            let (side, speed) = (plane.side(origin), normal.dot(direction));
            let distance = -side / speed;
            if speed == 0.0 {
                // Tie-break: a ray that lies in a surface counts as just above it, as on top of a cube.
                if side > 0.0 || side == 0.0 && normal.dot(DVec3::new(1e-2, 1.0, 1e-4)) > 0.0 {
                    return passage;
                }
            } else if speed < 0.0 && distance > entry.distance {
                entry = SurfacePoint { distance, normal };
            } else if speed > 0.0 && distance < exit.distance {
                exit = SurfacePoint { distance, normal: -normal };
            }
        }
        if exit.distance - entry.distance > EPSILON {
            let unit = |point: SurfacePoint| SurfacePoint { normal: point.normal.normalize(), ..point };
            if entry.distance - stretch.start > EPSILON {
                passage.crossings.push(unit(entry));
            } else {
                passage.starts_inside = !passage.starts_inside;
            }
            if stretch.end - exit.distance > EPSILON {
                passage.crossings.push(unit(exit));
            }
        }
        passage
    }
}
