//! The *window* that light is computed in: the 64³ cells centred on a chunk, as one `u64` for each row along x.

use std::ops::Range;

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, Row};
use tetravox_chunk::{CHUNK_SIZE, Materials, Neighbourhood};
use tetravox_shape::Face;

use crate::internal::Surroundings;
use crate::openings::{facing_section, hollows, opens};

pub(crate) const SIDE: usize = 64;
/// How far the window reaches past the chunk.
pub(crate) const MARGIN: i32 = 16;
/// The part of the window whose light is kept: the chunk and one cell around it.
pub(crate) const CORE: Range<usize> = MARGIN as usize - 1..SIDE - MARGIN as usize + 1;
pub(crate) const CORE_BITS: u64 = (1 << CORE.end) - (1 << CORE.start);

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

/// The cells that light can be in, and the shaped ones among them.
pub(crate) struct Occupancy<'a> {
    pub open: Mask,
    pub shaped: Mask,
    chunks: &'a Neighbourhood,
    materials: &'a Materials,
}

impl<'a> Occupancy<'a> {
    pub(crate) fn of(chunks: &'a Neighbourhood, materials: &'a Materials) -> Self {
        let (mut open, mut shaped) = (empty_mask(), empty_mask());
        for y in 0..SIDE {
            let (step_y, local_y) = split(y);
            for (step_z, span) in [(-1, 0..16), (0, 16..48), (1, 48..SIDE)] {
                let [west, middle, east] =
                    [-1, 0, 1].map(|x| chunks.chunk(IVec3::new(x, step_y, step_z)).rows());
                for z in span {
                    let number = split(z).1 + 32 * local_y;
                    let joined = |kind: fn(Row) -> u32| {
                        let [west, middle, east] =
                            [west, middle, east].map(|rows| u64::from(kind(rows[number])));
                        west >> MARGIN | middle << MARGIN | east << (MARGIN + CHUNK_SIZE)
                    };
                    open[y][z] = !joined(Row::opaque_cubes);
                    shaped[y][z] = joined(Row::shaped);
                }
            }
        }
        Self { open, shaped, chunks, materials }
    }

    /// Whether light gets into a cell from the next one. `has_light` says which other cells have some to give.
    #[inline]
    pub(crate) fn lets_in(&self, cell: IVec3, face: Face, has_light: impl Fn(IVec3) -> bool) -> bool {
        let block = self.chunks.block(cell);
        let beyond =
            |face: Face| facing_section(self.materials, self.chunks.block(cell + face.normal()), face);
        let is_lit_or_sealed = |hollow| {
            let mut mouths =
                Face::ALL.into_iter().filter(|&face| opens(hollow, face, beyond(face))).peekable();
            mouths.peek().is_none() || mouths.any(|face| has_light(cell + face.normal()))
        };
        !self.materials.light_section(block, face).seals_with(beyond(face))
            && hollows(block).is_none_or(|both| both.into_iter().all(is_lit_or_sealed))
    }
}

/// The cells under open sky.
pub(crate) fn open_sky(surroundings: &Surroundings) -> Mask {
    let floor = surroundings.position().origin().y - MARGIN;
    let mut lit = empty_mask();
    for z in 0..SIDE {
        let (step_z, local_z) = split(z);
        let [west, middle, east] = [-1, 0, 1].map(|x| surroundings.sky(x, step_z).heights(local_z));
        for (x, height) in west[16..].iter().chain(middle).chain(&east[..16]).enumerate() {
            if let Some(layer) = lit.get_mut(height.saturating_sub(floor).max(0) as usize) {
                layer[z] |= 1 << x;
            }
        }
    }
    for y in 1..SIDE {
        let below = lit[y - 1];
        lit[y].iter_mut().zip(below).for_each(|(row, below)| *row |= below);
    }
    lit
}
