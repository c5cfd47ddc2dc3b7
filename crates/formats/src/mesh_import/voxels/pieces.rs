//! Cutting a triangle into the pieces that lie in each cell, by Sutherland–Hodgman clipping along one axis after another.

use glam::{DVec3, IVec3};

use super::triangle::Triangle;

/// Six planes add at most six corners to a triangle's three.
const MOST_CORNERS: usize = 9;
/// A smaller piece is rounding error at the edge of a cell.
const LEAST_AREA: f64 = 1e-9;

/// A convex polygon.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    corners: [DVec3; MOST_CORNERS],
    count: usize,
}

impl Piece {
    const EMPTY: Self = Self { corners: [DVec3::ZERO; MOST_CORNERS], count: 0 };

    pub(super) fn corners(&self) -> &[DVec3] {
        &self.corners[..self.count]
    }

    pub(super) fn middle(&self) -> DVec3 {
        self.corners().iter().sum::<DVec3>() / self.count as f64
    }

    fn area(&self) -> f64 {
        let Some((&first, rest)) = self.corners().split_first() else { return 0.0 };
        rest.array_windows().map(|&[a, b]| (a - first).cross(b - first)).sum::<DVec3>().length() / 2.0
    }

    fn push(&mut self, corner: DVec3) {
        if let Some(place) = self.corners.get_mut(self.count) {
            (*place, self.count) = (corner, self.count + 1);
        }
    }

    /// The parts below and above a plane across an axis.
    fn split(&self, axis: usize, level: f64) -> (Self, Self) {
        let (mut below, mut above) = (Self::EMPTY, Self::EMPTY);
        let mut from = self.corners[self.count.saturating_sub(1)];
        for &to in self.corners() {
            if (from[axis] - level) * (to[axis] - level) < 0.0 {
                let mut cut = from + (to - from) * ((level - from[axis]) / (to[axis] - from[axis]));
                cut[axis] = level;
                below.push(cut);
                above.push(cut);
            }
            if to[axis] <= level {
                below.push(to);
            }
            if to[axis] >= level {
                above.push(to);
            }
            from = to;
        }
        (below, above)
    }

    /// Calls `visit` with the part in each layer of cells across an axis.
    fn slice(&self, axis: usize, mut visit: impl FnMut(i32, &Self)) {
        let widen = |(low, high): (f64, f64), corner: &DVec3| (low.min(corner[axis]), high.max(corner[axis]));
        let (low, high) = self.corners().iter().fold((f64::MAX, 0.0), widen);
        // No coordinate is negative, so a cast rounds down.
        let mut layer = low as i32;
        if high <= f64::from(layer) + 1.0 {
            return visit(layer, self);
        }
        let mut rest = *self;
        while f64::from(layer + 1) < high {
            let part;
            (part, rest) = rest.split(axis, f64::from(layer + 1));
            visit(layer, &part);
            layer += 1;
        }
        visit(layer, &rest);
    }
}

/// Calls `visit` with each cell that a triangle passes through, its piece there and the area of that. A triangle
/// between two layers of cells counts as in the higher.
pub(super) fn each_piece(triangle: &Triangle, mut visit: impl FnMut(IVec3, &Piece, f64)) {
    let mut whole = Piece::EMPTY;
    triangle.0.into_iter().for_each(|corner| whole.push(corner));
    whole.slice(1, |y, layer| {
        layer.slice(2, |z, row| {
            row.slice(0, |x, piece| {
                let area = piece.area();
                if area > LEAST_AREA {
                    visit(IVec3::new(x, y, z), piece, area);
                }
            });
        });
    });
}
