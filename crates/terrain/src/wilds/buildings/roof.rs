//! Roofs. A pitched one is the upper envelope of simple ones, which gives its valleys and joined ridges.

use glam::{IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::internal::{RidgeHeights, ridge_piece, ridge_state};
use tetravox_chunk::{Block, Material, PlacedProp};
use tetravox_shape::Solid;
use tetravox_shape::internal::SolidExt;

use super::kit::FINIAL;
use super::kit::Item::Joist;
use super::kit::Mat::{self, *};
use super::plot::{EAST, Plot, Room};

// How many cells of gable stand under the slope of one side.
pub(super) const HIP: i32 = 0;
pub(super) const HALF_HIP: i32 = 3;
pub(super) const GABLE: i32 = 99;

// How many quarters a roof rises over one cell.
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

    /// Its heights over the corners and middles of a column, in eighths of a block, by z and then x.
    fn heights(self, column: IVec2, pitch: i32) -> [i32; 9] {
        let insets = self.insets(column);
        let [south, east, north, west] = [0, 1, 2, 3].map(|side| 2 * (insets[side] + 1 + self.sides[side]));
        std::array::from_fn(|point| {
            let (x, z) = (point as i32 % 3, point as i32 / 3);
            let run = (south + 2 - z).min(east + 2 - x).min(north + z).min(west + x);
            8 * (self.room.max.y + 1) + pitch * run
        })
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
    fn of(roofs: impl Iterator<Item = Roof>, column: IVec2, pitch: i32) -> Option<Self> {
        let each = roofs.map(|roof| (roof.room.max.y + 1, roof.heights(column, pitch)));
        let (eaves, heights) = each.reduce(|(eaves, highest), (own, heights)| {
            let eaves = if heights[4] > highest[4] { own } else { eaves };
            (eaves, std::array::from_fn(|point| highest[point].max(heights[point])))
        })?;
        let least = heights[0].min(heights[2]).min(heights[6]).min(heights[8]);
        let steps = |point: usize| ((heights[point] - least) / pitch).max(0) as u8;
        Some(Self { pitch, eaves, low: least / 2, heights: [0, 3, 6].map(|z| [z, z + 1, z + 2].map(steps)) })
    }

    /// What lies under it in a layer, but for a ridge.
    fn solid(self, y: i32) -> Solid {
        let is_high = [[0, 0], [2, 0], [2, 2], [0, 2]].map(|[x, z]| self.heights[z][x] > 0);
        match i64::from(self.low - 4 * y) {
            4.. => Solid::CUBE,
            low => Solid::roof_cell(low, low + i64::from(self.pitch), is_high),
        }
    }

    /// The prop that closes it, where no solid can.
    fn ridge(self) -> Option<PlacedProp> {
        // Most columns are plain slopes, and the search is slow.
        let [north, middle, south] = self.heights;
        if north[1].abs_diff(south[1]) == 2 || middle[0].abs_diff(middle[2]) == 2 {
            return None;
        }
        Some(ridge_piece(self.heights)?.in_state(ridge_state((self.low % 4).into(), self.pitch.into())?))
    }

    /// Draws the cells that it passes through.
    fn cover(self, plot: Plot, column: IVec2) {
        let (roof, cell) = (plot.palette.roof, |y| [column.x, y, column.y]);
        if let Some(ridge) = self.ridge() {
            let block = Block::from_prop(ridge, plot.kit.material(roof), Material::AIR);
            return plot.replace(cell(self.low / 4), block.transformed(plot.turn));
        }
        for y in self.low / 4..(self.low + self.pitch + 3) / 4 {
            plot.set(cell(y), roof.shaped(self.solid(y)));
        }
    }

    /// Gives it thickness, with the same surface a little lower. It replaces nothing.
    fn line(self, plot: Plot, column: IVec2, material: Mat) {
        let thickness = (self.pitch + 3) / 4;
        for y in (self.low / 4 - thickness).max(self.eaves)..self.low / 4 {
            plot.add([column.x, y, column.y], material.shaped(self.solid(y + thickness).inverted()));
        }
    }
}

fn columns(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..=max.y).flat_map(move |z| (min.x..=max.x).map(move |x| IVec2::new(x, z)))
}

/// Builds roofs that run into each other, and carries the walls up to meet them.
pub(super) fn pitched(plot: Plot, roofs: &[Roof], pitch: i32) {
    let min = roofs.iter().fold(IVec2::MAX, |min, roof| min.min(roof.room.min.xz()));
    let max = roofs.iter().fold(IVec2::MIN, |max, roof| max.max(roof.room.max.xz()));
    for column in columns(min - 1, max + 1) {
        // The roofs that the column is under come first, and then those that overhang it, from the lowest up.
        let mut stack = Vec::from_iter(roofs.iter().copied().filter(|roof| roof.inset(column) >= -1));
        stack.sort_by_key(|roof| (-roof.inset(column).min(1), roof.heights(column, pitch)[4]));
        let [inside, under] = [1, 0].map(|inset| stack.partition_point(|roof| roof.inset(column) >= inset));
        let surface = |count| Surface::of(stack.iter().copied().take(count), column, pitch);
        let Some(mut below) = surface(under.max(1)) else { continue };
        if inside < under && surface(inside) != Some(below) {
            // A wall that stands within another room starts from the roof of that.
            let eaves = stack[..under].iter().fold(below.eaves, |eaves, roof| eaves.min(roof.room.max.y + 1));
            for y in surface(inside).map_or(eaves, |inner| inner.low / 4 - 1)..below.low / 4 {
                plot.add([column.x, y, column.y], plot.palette.upper);
            }
        }
        below.cover(plot, column);
        below.line(plot, column, if under > 0 { Planks } else { plot.palette.roof });
        for above in (under.max(1) + 1..=stack.len()).filter_map(surface) {
            // Two roofs that would share a cell fill it.
            if above.low / 4 == below.low / 4 + 1 && above.low / 4 > above.eaves {
                plot.set([column.x, below.low / 4, column.y], plot.palette.roof);
            }
            if above != below {
                above.cover(plot, column);
                above.line(plot, column, plot.palette.roof);
            }
            below = above;
        }
    }
}

/// A square dome on the origin's layer: a hipped roof whose pitch lessens with each ring. Its radius is
/// 1 to 3.
pub(super) fn dome(plot: Plot, radius: i32) {
    let pitches = if radius == 1 { &[EVEN] } else { &[STEEP, EVEN, SHALLOW][..radius as usize] };
    let plan = Roof { room: Room::new([1 - radius, 0, 1 - radius], [radius - 1; 3]), sides: [HIP; 4] };
    for column in columns(IVec2::splat(-radius), IVec2::splat(radius)) {
        let ring = (plan.inset(column) + 1) as usize;
        let low: i32 = pitches.iter().take(ring).sum();
        (0..low / 4).for_each(|y| plot.set([column.x, y, column.y], plot.palette.roof));
        match pitches.get(ring).zip(Surface::of([plan].into_iter(), column, EVEN)) {
            Some((&pitch, surface)) => Surface { pitch, low, ..surface }.cover(plot, column),
            None => {
                plot.set([0, (low - 1) / 4, 0], plot.palette.roof);
                plot.set([0, (low + 3) / 4, 0], FINIAL);
            }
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
