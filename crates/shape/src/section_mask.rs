//! The exact test of whether one section covers another, from which the look-up table is filled.

use arrayvec::ArrayVec;
use glam::IVec3;

use crate::{Plane, Shape};

/// A section as bit masks of the 5 × 5 grid points of a face. Every vertex is one of those points, so a polygon
/// lies in a convex one exactly when its grid points do.
pub(crate) struct SectionMask {
    inverted: bool,
    /// The points in or on the convex, uninverted polygon.
    core: u32,
    /// The points in or on the section itself.
    points: u32,
    /// For each line that bounds the core, the points strictly on its inner side.
    inner_sides: ArrayVec<u32, 7>,
}

impl SectionMask {
    const EVERY_POINT: u32 = (1 << 25) - 1;

    pub(crate) fn of(prism: Shape) -> Self {
        let inverted = prism.is_inverted();
        let Some(lines) = prism.planes() else {
            return Self { inverted, core: 0, points: 0, inner_sides: ArrayVec::new() };
        };
        let points_below = |line: &Plane, limit: i32| {
            let below = |bit: &i32| line.normal().dot(IVec3::new(bit % 5, bit / 5, 0)) < limit;
            (0..25).filter(below).fold(0u32, |points, bit| points | 1 << bit)
        };
        let core =
            lines.iter().fold(Self::EVERY_POINT, |core, line| core & points_below(line, line.offset() + 1));
        let inner_sides: ArrayVec<u32, 7> =
            lines.iter().map(|line| points_below(line, line.offset())).collect();
        let rest = inner_sides.iter().fold(0, |rest, inner| rest | !inner & Self::EVERY_POINT);
        Self { inverted, core, points: if inverted { rest } else { core }, inner_sides }
    }

    pub(crate) fn covers(&self, other: &Self) -> bool {
        match (self.inverted, other.inverted) {
            (false, _) => other.points & !self.core == 0,
            (true, true) => self.core & !other.core == 0,
            // Separating axis test: two convex polygons are disjoint if an edge of either separates them.
            (true, false) => self.has_separating_edge(other) || other.has_separating_edge(self),
        }
    }

    fn has_separating_edge(&self, other: &Self) -> bool {
        self.inner_sides.iter().any(|inner| inner & other.core == 0)
    }
}
