//! Work on grids at a cost that follows their blocks, however sparse or dense they are.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{ChunkExt, Packer};
use tetravox_chunk::{Block, Chunk, ChunkPos, Grid, LocalPos, Neighbourhood, Region};

/// The box around a grid's blocks, if it has any.
pub(crate) fn bounds(grid: &Grid) -> Option<Region> {
    grid.chunks()
        .filter_map(|(position, chunk)| chunk_bounds(position, &chunk.unpacked()))
        .reduce(Region::union)
}

/// The box around a chunk's blocks, if it has any.
pub(crate) fn chunk_bounds(position: ChunkPos, chunk: &Chunk) -> Option<Region> {
    let rows = (0..).zip(chunk.rows()).map(|(row, kinds)| (row, kinds.occupied()));
    let rows = rows.filter(|&(_, bits)| bits != 0).map(|(row, bits)| {
        let cell = |x: u32| position.origin() + IVec3::new(x as i32, row / 32, row % 32);
        Region::new(cell(bits.trailing_zeros()), cell(bits.ilog2()))
    });
    rows.reduce(Region::union)
}

/// A chunk with these blocks in it, and air elsewhere.
pub(crate) fn chunk_of(blocks: &[(LocalPos, Block)]) -> Chunk {
    if blocks.len() <= Chunk::FEW_BLOCKS {
        let mut chunk = Chunk::AIR;
        blocks.iter().for_each(|&(cell, block)| _ = chunk.set(cell, block));
        return chunk;
    }
    let mut places = vec![u16::MAX; LocalPos::COUNT];
    (0..).zip(blocks).for_each(|(place, (cell, _))| places[cell.index()] = place);
    Chunk::from_fn(|cell| blocks.get(usize::from(places[cell.index()])).map_or(Block::AIR, |found| found.1))
}

/// The grid with each block that is not air replaced.
pub(crate) fn map_blocks(grid: &Grid, new_block: impl Fn(Block) -> Block) -> Grid {
    let (mut mapped, packer) = (Grid::new(grid.size()), Packer::default());
    for (position, chunk) in grid.chunks().filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR)) {
        let chunk = match chunk.as_uniform() {
            Some(block) => Chunk::uniform(new_block(block)),
            None if chunk.count() <= Chunk::FEW_BLOCKS => chunk_of(&Vec::from_iter(
                chunk.unpacked().occupied().map(|(cell, block)| (cell, new_block(block))),
            )),
            None => {
                let mut runs = chunk.runs();
                runs.iter_mut()
                    .filter(|(block, _)| !block.is_air())
                    .for_each(|(block, _)| *block = new_block(*block));
                Chunk::from_runs(&runs).unwrap_or_default()
            }
        };
        mapped.set_chunk(position, packer.store(chunk));
    }
    mapped
}

pub(crate) fn neighbourhood(grid: &Grid, position: ChunkPos) -> Neighbourhood {
    Neighbourhood::from_fn(|step| grid.chunk(position + step).clone())
}

/// Gives the neighbourhoods of a grid's chunks, and keeps only the latest of those that it had to unpack.
pub(crate) struct UnpackedChunks<'a> {
    grid: &'a Grid,
    chunks: FxHashMap<ChunkPos, Chunk>,
}

impl<'a> UnpackedChunks<'a> {
    const MOST: usize = 768;

    pub(crate) fn new(grid: &'a Grid) -> Self {
        Self { grid, chunks: FxHashMap::default() }
    }

    pub(crate) fn around(&mut self, position: ChunkPos) -> Neighbourhood {
        if self.chunks.len() > Self::MOST {
            self.chunks.clear();
        }
        Neighbourhood::from_fn(|step| {
            self.chunks
                .entry(position + step)
                .or_insert_with(|| self.grid.chunk(position + step).unpacked())
                .clone()
        })
    }
}
