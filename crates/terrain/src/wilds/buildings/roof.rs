//! Roofs. A pitched one is the upper envelope of simple ones, which gives its valleys and joined ridges.

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::{RidgeHeights, ridge_piece, ridge_state};
use tetravox_chunk::{Block, Material};
use tetravox_shape::Solid;
use tetravox_shape::internal::SolidExt;

use super::kit::Item::Joist;
use super::kit::Mat::{self, *};
use super::plot::{EAST, Plot, Room};

/// How many cells of gable stand under the slope of one side.
pub(super) const HIP: i32 = 0;
pub(super) const HALF_HIP: i32 = 3;
pub(super) const GABLE: i32 = 99;

/// How many quarters a roof rises over one cell.
pub(super) const SHALLOW: i32 = 2;
pub(super) const EVEN: i32 = 4;
pub(super) const STEEP: i32 = 8;

/// A simple roof on the walls of a room, which it overhangs by a cell.
#[derive(Clone, Copy)]
pub(super) struct Roof {
    pub room: Room,
    /// What its south, east, north and west sides are.
    pub sides: [i32; 4],
}

impl Roof {
    /// How many cells a column is in from each side's wall.
    fn insets(self, column: IVec2) -> [i32; 4] {
        let (low, high) = (column - self.room.min.xz(), self.room.max.xz() - column);
        [high.y, high.x, low.y, low.x]
    }

    fn inset(self, column: IVec2) -> i32 {
        self.insets(column).into_iter().fold(i32::MAX, i32::min)
    }

    /// Its height, in eighths of a block, at a point so many half cells into a column.
    fn height(self, column: IVec2, [x, z]: [i32; 2], pitch: i32) -> i32 {
        let (insets, within) = (self.insets(column), [2 - z, 2 - x, z, x]);
        let runs = (0..4).map(|side| 2 * (insets[side] + 1 + self.sides[side]) + within[side]);
        8 * (self.room.max.y + 1) + pitch * runs.fold(i32::MAX, i32::min)
    }
}

/// The highest of some roofs over one column.
#[derive(Clone, Copy, PartialEq)]
struct Surface {
    pitch: i32,
    /// The layer of the eaves, below which it has no thickness.
    eaves: i32,
    /// The height of its lowest corner, in quarters.
    low: i32,
    heights: RidgeHeights,
}

impl Surface {
    fn of(roofs: impl Iterator<Item = Roof> + Clone, column: IVec2, pitch: i32) -> Option<Self> {
        let eaves = roofs.clone().max_by_key(|roof| roof.height(column, [1, 1], pitch))?.room.max.y + 1;
        let height = |x, z| roofs.clone().map(|roof| roof.height(column, [x, z], pitch)).fold(0, i32::max);
        let heights = [0, 1, 2].map(|z| [0, 1, 2].map(|x| height(x, z)));
        let least = heights.into_iter().flatten().min()?;
        let heights = heights.map(|row| row.map(|height| ((height - least) / pitch) as u8));
        Some(Self { pitch, eaves, low: least / 2, heights })
    }

    /// What lies under it in a layer, but for a ridge.
    fn solid(self, y: i32) -> Solid {
        let is_high = [[0, 0], [2, 0], [2, 2], [0, 2]].map(|[x, z]| self.heights[z][x] > 0);
        let low = i64::from(self.low - 4 * y);
        Solid::roof_cell(low, low + i64::from(self.pitch), is_high)
    }

    /// Draws its layers from `from` up, with `fill` under it. `is_solid` tells the layers to leave no gap in.
    fn draw(self, plot: Plot, column: IVec2, from: i32, fill: Mat, is_solid: impl Fn(i32) -> bool) {
        let (palette, cell) = (plot.palette, |y| IVec3::new(column.x, y, column.y));
        let thickness = (self.pitch + 3) / 4;
        let ridge = ridge_piece(self.heights).zip(ridge_state((self.low % 4).into(), self.pitch.into()));
        let end = if ridge.is_some() { self.low / 4 } else { (self.low + self.pitch + 3) / 4 };
        for y in from..end {
            let (outer, lining) = (self.solid(y), self.solid(y + thickness).inverted());
            if outer != Solid::CUBE || is_solid(y) || ridge.is_some() && y == end - 1 && fill == Air {
                plot.set(cell(y), palette.roof.shaped(outer));
            } else if lining != Solid::AIR && y >= self.eaves {
                plot.set(cell(y), DarkPlanks.shaped(lining).filled(fill));
            } else if fill != Air {
                plot.add(cell(y), fill);
            }
        }
        if let Some((ridge, state)) = ridge {
            let material = plot.kit.material(palette.roof);
            plot.set_block(cell(end), Block::from_prop(ridge.in_state(state), material, Material::AIR));
        }
    }
}

/// Builds roofs that run into each other, and carries the walls up to meet them.
pub(super) fn pitched(plot: Plot, roofs: &[Roof], pitch: i32) {
    let min = roofs.iter().fold(IVec2::MAX, |min, roof| min.min(roof.room.min.xz())) - 1;
    let max = roofs.iter().fold(IVec2::MIN, |max, roof| max.max(roof.room.max.xz())) + 1;
    for column in (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| IVec2::new(x, z))) {
        let within = |inset| roofs.iter().copied().filter(move |roof| roof.inset(column) >= inset);
        let Some(top) = Surface::of(within(-1), column, pitch) else { continue };
        // An overhang may pass above another roof, which must go on beneath it.
        let lowest = || within(-1).min_by_key(|roof| roof.height(column, [1, 1], pitch));
        let own = Surface::of(within(0), column, pitch);
        let own = own.or_else(|| Surface::of(lowest().into_iter(), column, pitch)).unwrap_or(top);
        // A wall that stands within another room starts from the roof of that.
        let eaves = within(0).map(|roof| roof.room.max.y + 1).min().unwrap_or(own.eaves);
        let inner = Surface::of(within(1), column, pitch);
        let is_wall = within(0).any(|roof| roof.inset(column) == 0) && inner != Some(own);
        let from = inner.filter(|_| is_wall).map_or(eaves, |inner| inner.low / 4 - 1);
        own.draw(plot, column, from, if is_wall { plot.palette.upper } else { Air }, |_| false);
        if top != own {
            top.draw(plot, column, own.low / 4, Air, |y| y == own.low / 4);
        }
    }
}

/// Decks rooms over, with a parapet and the ends of joists wherever there is a drop.
pub(super) fn flat(plot: Plot, rooms: &[Room]) {
    let palette = plot.palette;
    for room in rooms {
        plot.fill(room.min.with_y(room.max.y + 1), room.max + IVec3::Y, palette.trim);
    }
    let (parapet, merlon) = (palette.upper.cut("slab"), palette.upper.cut("x1+3/y2+2/z1+3f"));
    for &room in rooms {
        let deck = room.height() + 1;
        for (wall, last) in plot.walls(room) {
            for x in (0..last).filter(|&x| !wall.is_built([x, deck, 1])) {
                wall.add([x, deck + 1, 0], if x == 0 { merlon } else { parapet });
                if x % 2 == 1 {
                    wall.at([x, deck, 1], EAST).add([0; 3], Joist.of(DarkPlanks));
                }
            }
        }
    }
}
