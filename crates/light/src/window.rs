//! The *window* that light is computed in: the 64³ cells centred on a chunk, as one `u64` for each row along x.

use std::ops::Range;

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, Row};
use tetravox_chunk::{CHUNK_SIZE, Neighbourhood};

use crate::surroundings::Surroundings;

pub(crate) const SIDE: usize = 64;
/// How far the window reaches past the chunk.
pub(crate) const MARGIN: i32 = 16;
/// The part of the window whose light is kept: the chunk and one cell around it.
pub(crate) const CORE: Range<usize> = MARGIN as usize - 1..SIDE - MARGIN as usize + 1;
pub(crate) const CORE_BITS: u64 = near_core(0);

/// A bit for each coordinate that is at most `cells` from the [`CORE`].
pub(crate) const fn near_core(cells: usize) -> u64 {
    (1 << (CORE.end + cells)) - (1 << (CORE.start - cells))
}

/// A bit for each cell, indexed by y, then z.
pub(crate) type Mask = Box<[[u64; SIDE]; SIDE]>;

pub(crate) fn empty_mask() -> Mask {
    vec![[0; SIDE]; SIDE].try_into().unwrap_or_else(|_| unreachable!("the length is the array's"))
}

/// Which of the three chunks along an axis holds a window coordinate, and the coordinate in it.
fn split(coordinate: usize) -> (i32, usize) {
    let cell = coordinate as i32 - MARGIN;
    (cell.div_euclid(CHUNK_SIZE), cell.rem_euclid(CHUNK_SIZE) as usize)
}

pub(crate) fn cell(x: i32, y: usize, z: usize) -> IVec3 {
    IVec3::new(x, y as i32, z as i32) - MARGIN
}

/// Some cells of one row.
#[derive(Clone, Copy)]
pub(crate) struct WindowRow {
    pub y: usize,
    pub z: usize,
    pub cells: u64,
}

impl WindowRow {
    /// One cell, counted from the chunk's lowest.
    #[inline]
    pub(crate) fn of(cell: IVec3) -> Self {
        let at = (cell + MARGIN).as_uvec3() % SIDE as u32;
        Self { y: at.y as usize, z: at.z as usize, cells: 1 << at.x }
    }

    #[inline]
    pub(crate) fn is_in(self, mask: &Mask) -> bool {
        mask[self.y][self.z] & self.cells != 0
    }
}

/// The cells of a layer that are of one kind.
#[inline]
pub(crate) fn layer(chunks: &Neighbourhood, y: usize, kind: impl Fn(Row) -> u32) -> [u64; SIDE] {
    let (mut layer, (step_y, local_y)) = ([0; SIDE], split(y));
    for span in [0..16, 16..48, 48..SIDE] {
        let (step_z, local_z) = split(span.start);
        let rows =
            |x| &chunks.chunk(IVec3::new(x, step_y, step_z)).rows()[local_z + 32 * local_y..][..span.len()];
        let (west, middle, east) = (rows(-1), rows(0), rows(1));
        for (z, row) in layer[span].iter_mut().enumerate() {
            let bits = |rows: &[Row]| u64::from(kind(rows[z]));
            *row = bits(west) >> MARGIN | bits(middle) << MARGIN | bits(east) << (MARGIN + CHUNK_SIZE);
        }
    }
    layer
}

/// For each vertical line, indexed by z and then x, the lowest layer under open sky. It is [`SIDE`] if there is none.
pub(crate) type SkyHeights = [[u8; SIDE]; SIDE];

pub(crate) fn sky_heights(surroundings: &Surroundings) -> SkyHeights {
    let floor = surroundings.position().origin().y - MARGIN;
    let ceiling = floor.saturating_add(SIDE as i32);
    let mut heights = [[0; SIDE]; SIDE];
    for (z, row) in heights.iter_mut().enumerate() {
        let (step_z, local_z) = split(z);
        let [west, middle, east] = [-1, 0, 1].map(|x| surroundings.sky(x, step_z).heights(local_z));
        for (start, part) in [(0, &west[16..]), (16, middle), (48, &east[..16])] {
            for (layer, height) in row[start..].iter_mut().zip(part) {
                *layer = ((*height).clamp(floor, ceiling) - floor) as u8;
            }
        }
    }
    heights
}

/// The cells under open sky, among the lines whose x and z are both in a range.
pub(crate) fn open_sky(heights: &SkyHeights, lines: Range<usize>) -> Mask {
    let mut lit = empty_mask();
    // Neighbours along x mostly share a word, and would wait for one another's stores.
    for x in lines.clone() {
        for z in lines.clone() {
            if let Some(layer) = lit.get_mut(usize::from(heights[z][x])) {
                layer[z] |= 1 << x;
            }
        }
    }
    for y in 1..SIDE {
        let [below, layer] = &mut lit[y - 1..=y] else { unreachable!("the range has two layers") };
        layer.iter_mut().zip(below).for_each(|(row, below)| *row |= *below);
    }
    lit
}
