//! The sky light heightmap: how far down the open sky reaches.

use std::sync::Arc;

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, set_bits};
use tetravox_chunk::{Block, CHUNK_SIZE, Chunk, ColumnPos, LocalPos, Materials, Region};
use tetravox_shape::{Face, Section};

use crate::openings::{hollows, opens};

const SIDE: usize = CHUNK_SIZE as usize;

/// For each vertical line of cells in a column of chunks, the height of the lowest cell under open sky.
///
/// Sky light falls undimmed until two cells seal the face between them, or it has entered a cell that
/// holds a liquid or a cut-out material. From there it spreads and fades like any light.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SkyMap(Arc<[[i32; SIDE]; SIDE]>);

impl SkyMap {
    /// The lowest height under open sky for each x, at one z from 0 to 31. It is `i32::MIN` where
    /// nothing is in the way.
    pub(crate) fn heights(&self, z: usize) -> &[i32; SIDE] {
        &self.0[z]
    }

    /// The lowest height that is under open sky anywhere in the column.
    pub fn lowest(&self) -> i32 {
        self.0.as_flattened().iter().copied().min().unwrap_or(i32::MIN)
    }

    /// A region that holds every cell that is under open sky in only one of two maps of a column.
    pub fn difference(&self, other: &Self, column: ColumnPos) -> Option<Region> {
        let corner = column.chunk(0).origin();
        let lines = self.0.as_flattened().iter().zip(other.0.as_flattened()).zip(0..);
        lines
            .filter(|((a, b), _)| a != b)
            .map(|((&a, &b), line)| {
                let (x, z) = (corner.x + line % CHUNK_SIZE, corner.z + line / CHUNK_SIZE);
                Region::new([x, a.min(b), z], [x, a.max(b) - 1, z])
            })
            .reduce(Region::union)
    }
}

/// Makes a [`SkyMap`] from the chunks of a column, highest first.
#[derive(Debug)]
pub struct SkyScan {
    heights: [[i32; SIDE]; SIDE],
    /// A bit for each vertical line that sky light is still falling down.
    open_lines: [u32; SIDE],
    /// For each line, the height of the last block passed and the opaque section on its bottom face.
    last_bottom: [[(i32, Section); SIDE]; SIDE],
}

impl SkyScan {
    /// Starts above everything.
    pub fn new() -> Self {
        Self {
            heights: [[i32::MIN; SIDE]; SIDE],
            open_lines: [u32::MAX; SIDE],
            last_bottom: [[(i32::MAX, Section::EMPTY); SIDE]; SIDE],
        }
    }

    /// Whether lower chunks can no longer matter.
    pub fn is_done(&self) -> bool {
        self.open_lines == [0; SIDE]
    }

    /// Lets the sky fall through the chunk at a height, counted in chunks. Chunks left out are air.
    pub fn descend(&mut self, chunk_y: i32, chunk: &Chunk, materials: &Materials) {
        if chunk.as_uniform() == Some(Block::AIR) {
            return;
        }
        for (number, row) in chunk.rows().iter().enumerate().rev() {
            let (local_y, z) = ((number / SIDE) as i32, number % SIDE);
            let y = chunk_y * CHUNK_SIZE + local_y;
            for x in set_bits(self.open_lines[z] & row.occupied()) {
                let block = chunk.get(LocalPos::wrapping(IVec3::new(x, local_y, z as i32)));
                if let Some(lowest) = self.enter(block, materials, x as usize, y, z) {
                    self.heights[z][x as usize] = lowest;
                    self.open_lines[z] &= !(1 << x);
                }
            }
        }
    }

    /// The lowest height under open sky, if this block stops the direct sky light.
    fn enter(&mut self, block: Block, materials: &Materials, x: usize, y: i32, z: usize) -> Option<i32> {
        let (last_y, section) = self.last_bottom[z][x];
        let above = if last_y == y + 1 { section } else { Section::EMPTY };
        let is_half_dark =
            hollows(block).is_some_and(|both| both.iter().any(|&hollow| !opens(hollow, Face::PosY, above)));
        if materials.light_section(block, Face::PosY).seals_with(above) || is_half_dark {
            return Some(y + 1);
        }
        self.last_bottom[z][x] = (y, materials.light_section(block, Face::NegY));
        let scatters = block.solids().any(|(_, material)| material.is_liquid() || material.is_cutout());
        (scatters || self.last_bottom[z][x].1 == Section::FULL).then_some(y)
    }

    /// The map, taking everything below the last chunk to be air.
    pub fn finish(self) -> SkyMap {
        SkyMap(Arc::new(self.heights))
    }
}

impl Default for SkyScan {
    fn default() -> Self {
        Self::new()
    }
}
