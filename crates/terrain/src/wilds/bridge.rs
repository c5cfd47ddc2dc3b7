//! Humpbacked stone bridges.

use glam::{DVec2, DVec3, IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::{Block, Region};
use tetravox_shape::{Axis, Shape};

use super::palette::{Matter, Palette};
use crate::arithmetic::to_segment;

/// The cells on each side of the middle one. The outermost hold the parapets.
const HALF_WIDTH: i32 = 3;
const WIDEST_ARCH: i32 = 18;
/// How far under the water's level the piers go.
const FOOTING: i32 = 7;

#[derive(Clone, Copy)]
pub(super) struct Bridge {
    /// The cell at the start of its middle line.
    pub first: IVec2,
    /// It runs along +x or +z.
    pub axis: IVec2,
    pub length: i32,
    /// The height of the road at its ends.
    pub deck: i32,
    /// The height of the water.
    pub level: i32,
}

impl Bridge {
    pub(super) fn ends(&self) -> [DVec2; 2] {
        let start = self.first.as_dvec2() + 0.5 * (1 - self.axis).as_dvec2();
        [start, start + (self.axis * self.length).as_dvec2()]
    }

    /// Whether a point is on its middle line.
    pub(super) fn spans(&self, point: DVec2) -> bool {
        to_segment(point, self.ends()).0 < 0.01
    }

    /// The lowest and the highest x and z of its cells.
    pub(super) fn bounds(&self) -> [IVec2; 2] {
        let across = (1 - self.axis) * HALF_WIDTH;
        [self.first - across, self.first + across + self.axis * (self.length - 1)]
    }

    pub(super) fn blocks(&self, palette: &Palette) -> Vec<(IVec3, Block)> {
        let (length, level) = (f64::from(self.length), f64::from(self.level));
        let span = (length - 6.0) / f64::from((self.length - 7) / WIDEST_ARCH + 1);
        let road =
            |along: f64| f64::from(self.deck) + (0.3 * along.min(length - along)).min(2.0).min(length / 8.0);
        let masonry = |point: DVec3, parapet: f64| {
            let along = (point.xz() - self.first.as_dvec2()).dot(self.axis.as_dvec2());
            let in_arch = (along - 3.0) / span;
            let (from_crown, crown) =
                ((in_arch.fract() - 0.5) * span, road(3.0 + span * (in_arch.trunc() + 0.5)) - 1.25);
            let rise = (crown - level).min(span / 2.0);
            let opening =
                DVec2::new(from_crown / (span / 2.0 - 0.75), (point.y - crown + rise).max(0.0) / rise);
            let is_open = along > 3.0 && along < length - 3.0 && opening.length_squared() < 1.0;
            if is_open { -1.0 } else { road(along) + parapet - point.y }
        };
        let (across, mut blocks) = (IVec3::new(self.axis.y, 0, self.axis.x), Vec::new());
        let at = |along: i32, y: i32| (self.first + self.axis * along).extend(y).xzy();
        let section = Region::new(at(0, self.level - FOOTING), at(self.length - 1, self.deck + 3));
        let sides = [(0.0, Vec::from_iter(1 - HALF_WIDTH..HALF_WIDTH)), (1.0, vec![-HALF_WIDTH, HALF_WIDTH])];
        for (parapet, rows) in sides {
            let axis = if across.x == 1 { Axis::X } else { Axis::Z };
            for (cell, shape) in tetravox_fit::prism(section, axis, |point| masonry(point, parapet)) {
                let along = (cell.center().xz() - self.first.as_dvec2()).dot(self.axis.as_dvec2());
                let is_paved = parapet == 0.0 && f64::from(cell.y) > road(along) - 1.3;
                let block =
                    Block::new(shape, palette[if is_paved { Matter::Paving } else { Matter::StoneBrick }]);
                blocks.extend(rows.iter().map(|&row| (cell.to_ivec3() + across * row, block)));
            }
        }
        for (along, side) in [0, self.length - 1].into_iter().flat_map(|along| [(along, -1), (along, 1)]) {
            let post = [Matter::StoneBrick, Matter::StoneBrick].map(|matter| Block::cube(palette[matter]));
            let post = post.into_iter().chain([Block::new(Shape::SLAB, palette[Matter::Lamp])]);
            blocks.extend(
                (self.deck..).zip(post).map(|(y, block)| (at(along, y) + across * side * HALF_WIDTH, block)),
            );
        }
        blocks
    }
}
