//! Rounded forms: octagonal walls from prisms, and cones and mounds from folds.

use glam::{DVec2, IVec3};
use tetravox_shape::{Crease, Face, Fold, Solid};

use super::kit::Mat;
use super::plot::{EAST, NORTH, Plot, SOUTH, WEST};

/// A square about the origin with its corners cut off.
#[derive(Clone, Copy)]
pub(super) struct Octagon {
    pub radius: i32,
    /// The cut halves the cells where |x| + |z| is this.
    pub diagonal: i32,
}

impl Octagon {
    pub(super) fn new(radius: i32) -> Self {
        Self { radius, diagonal: (3 * radius + 1) / 2 }
    }

    pub(super) fn grown(self, cells: i32) -> Self {
        Self { radius: self.radius + cells, diagonal: self.diagonal + cells }
    }

    /// How much of a column it covers, in halves.
    pub(super) fn halves(self, x: i32, z: i32) -> i32 {
        if x.abs().max(z.abs()) > self.radius {
            0
        } else {
            (self.diagonal + 1 - x.abs() - z.abs()).clamp(0, 2)
        }
    }

    /// Fills the layers from `low` to `high`, leaving the inside of a hole as it is.
    fn extrude(self, plot: Plot, hole: Option<Self>, [low, high]: [i32; 2], material: Mat) {
        let (outer, inner) = (material.cut("x0+4/y4/z0+4"), material.cut("x0+4f/y4/z0+4f"));
        for quarter in plot.around() {
            for (x, z) in (0..=self.radius).flat_map(|x| (x.min(1)..=self.radius).map(move |z| (x, z))) {
                let piece = match (self.halves(x, z), hole.map_or(0, |hole| hole.halves(x, z))) {
                    (1, 0) => outer,
                    (2, 0) => material.into(),
                    (2, 1) => inner,
                    _ => continue,
                };
                quarter.fill([x, low, z], [x, high, z], piece);
            }
        }
    }

    pub(super) fn floor(self, plot: Plot, y: i32, material: Mat) {
        self.extrude(plot, None, [y, y], material);
    }

    pub(super) fn wall(self, plot: Plot, layers: [i32; 2], material: Mat) {
        self.extrude(plot, Some(self.grown(-1)), layers, material);
    }

    /// A pyramid on it that rises by `pitch` blocks in each cell, up to a height. It replaces nothing.
    pub(super) fn pyramid(self, plot: Plot, pitch: f64, height: f64, material: Mat) {
        heap(plot, self.radius, material, |point| {
            let side = f64::from(self.radius) + 0.5 - point.abs().max_element();
            (pitch * side.min(f64::from(self.diagonal) - point.abs().element_sum())).min(height)
        });
    }
}

/// Fills the free cells from the origin's layer up to a surface, which is a function of the offset from that
/// cell's middle. Where it passes from one layer to the next within a cell, it should do so along a diagonal.
pub(super) fn heap(plot: Plot, radius: i32, material: Mat, height: impl Fn(DVec2) -> f64) {
    for (x, z) in (-radius..=radius).flat_map(|x| (-radius..=radius).map(move |z| (x, z))) {
        let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(DVec2::from);
        let heights =
            corners.map(|corner| (4.0 * height(corner + DVec2::new(x.into(), z.into()))).round() as i32);
        for y in 0..(heights.into_iter().fold(0, i32::max) + 3) / 4 {
            plot.add(IVec3::new(x, y, z), material.shaped(fold(heights.map(|height| height - 4 * y))));
        }
    }
}

/// The fold under some heights in quarters, which may be outside the cell. It bends along the more level diagonal.
pub(super) fn fold(heights @ [a, b, c, d]: [i32; 4]) -> Solid {
    let crease = if (a - c).abs() < (b - d).abs() { Crease::Ac } else { Crease::Bd };
    Fold::new(Face::PosY, heights.map(|height| height.clamp(0, 4) as u8), crease)
        .map_or(Solid::CUBE, Fold::solid)
}

/// The four quarters of something two cells thick, whose axis is the far corner of the origin's cell.
pub(super) fn quarters(plot: Plot) -> [Plot; 4] {
    [([1, 0, 1], SOUTH), ([1, 0, 0], EAST), ([0, 0, 0], NORTH), ([0, 0, 1], WEST)]
        .map(|(cell, side)| plot.at(cell, side))
}
