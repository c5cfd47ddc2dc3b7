//! A ray's way through one cell.

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::DVec3;

use crate::Shape;

/// A place where a ray crosses the surface inside a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SurfacePoint {
    /// How far along the ray it lies, in lengths of the direction.
    pub distance: f64,
    /// The surface's unit normal, turned against the ray.
    pub normal: DVec3,
}

/// How a ray passes through a cell.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    starts_inside: bool,
    crossings: ArrayVec<SurfacePoint, 2>,
}

impl Passage {
    /// Whether the first stretch of the ray lies in the solid.
    pub fn starts_inside(&self) -> bool {
        self.starts_inside
    }

    /// Where the ray changes between the solid and the rest of the cell, in order.
    pub fn crossings(&self) -> &[SurfacePoint] {
        &self.crossings
    }
}

/// Stretches shorter than this are rounding error: the ray only touched the solid.
const TOUCH: f64 = 1e-9;

/// The engine's own methods of a [`Shape`].
#[easy_ext::ext(ShapeRayExt)]
pub impl Shape {
    /// Follows `origin + t · direction`, in blocks from the cell's low corner, for the stretch of `t` in
    /// which it is inside the cell.
    fn passage(self, origin: DVec3, direction: DVec3, stretch: Range<f64>) -> Passage {
        let mut passage = Passage { starts_inside: self.is_inverted(), crossings: ArrayVec::new() };
        let Some(planes) = self.planes() else { return passage };
        let mut entry = SurfacePoint { distance: stretch.start, normal: DVec3::ZERO };
        let mut exit = SurfacePoint { distance: stretch.end, normal: DVec3::ZERO };
        for plane in planes {
            let normal = plane.normal().as_dvec3();
            let (side, speed) = (plane.side(origin), normal.dot(direction));
            let distance = -side / speed;
            if speed == 0.0 {
                // A ray that runs along a surface is above it, as one on top of a cube is.
                if side > 0.0 || side == 0.0 && normal.dot(DVec3::new(1e-2, 1.0, 1e-4)) > 0.0 {
                    return passage;
                }
            } else if speed < 0.0 && distance > entry.distance {
                entry = SurfacePoint { distance, normal };
            } else if speed > 0.0 && distance < exit.distance {
                exit = SurfacePoint { distance, normal: -normal };
            }
        }
        if exit.distance - entry.distance > TOUCH {
            let unit = |point: SurfacePoint| SurfacePoint { normal: point.normal.normalize(), ..point };
            if entry.distance - stretch.start > TOUCH {
                passage.crossings.push(unit(entry));
            } else {
                passage.starts_inside = !passage.starts_inside;
            }
            if stretch.end - exit.distance > TOUCH {
                passage.crossings.push(unit(exit));
            }
        }
        passage
    }
}
