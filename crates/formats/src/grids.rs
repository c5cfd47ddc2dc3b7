//! Work on grids at a cost that follows their blocks, however sparse or dense they are.

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Block, Chunk, ChunkPos, Grid, LocalPos, Neighbourhood, Region, set_bits};

/// With more blocks than this, making a whole chunk is quicker than setting each.
pub(crate) const FEW_BLOCKS: u64 = LocalPos::COUNT as u64 / 8;

pub(crate) fn block_count(chunk: &Chunk) -> u64 {
    chunk.rows().iter().map(|row| u64::from(row.occupied().count_ones())).sum()
}

/// The cells of a chunk that are not air, in the order of their indices.
pub(crate) fn occupied(chunk: &Chunk) -> impl Iterator<Item = (LocalPos, Block)> {
    let rows = (0..).zip(chunk.rows());
    rows.flat_map(|(row, kinds)| set_bits(kinds.occupied()).map(move |x| IVec3::new(x, row / 32, row)))
        .map(LocalPos::wrapping)
        .map(|cell| (cell, chunk.get(cell)))
}

/// The box around a grid's blocks, if it has any.
pub(crate) fn bounds(grid: &Grid) -> Option<Region> {
    let rows = grid.chunks().flat_map(|(position, chunk)| {
        let rows = (0..).zip(chunk.rows()).map(|(row, kinds)| (row, kinds.occupied()));
        rows.filter(|&(_, bits)| bits != 0).map(move |(row, bits)| {
            let cell = |x: u32| position.origin() + IVec3::new(x as i32, row / 32, row % 32);
            Region::new(cell(bits.trailing_zeros()), cell(bits.ilog2()))
        })
    });
    rows.reduce(Region::union)
}

/// A chunk with these blocks in it, and air elsewhere.
pub(crate) fn chunk_of(blocks: &[(LocalPos, Block)]) -> Chunk {
    if blocks.len() as u64 <= FEW_BLOCKS {
        let mut chunk = Chunk::AIR;
        blocks.iter().for_each(|&(cell, block)| _ = chunk.set(cell, block));
        return chunk;
    }
    let mut places = vec![u16::MAX; LocalPos::COUNT];
    (0..).zip(blocks).for_each(|(place, (cell, _))| places[cell.index()] = place);
    Chunk::from_fn(|cell| blocks.get(usize::from(places[cell.index()])).map_or(Block::AIR, |found| found.1))
}

/// The grid with each block that is not air replaced.
pub(crate) fn map_blocks(grid: &Grid, mut new_block: impl FnMut(Block) -> Block) -> Grid {
    let mut mapped = Grid::new(grid.size());
    for (position, chunk) in grid.chunks().filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR)) {
        let chunk = match chunk.as_uniform() {
            Some(block) => Chunk::uniform(new_block(block)),
            None => chunk_of(&Vec::from_iter(occupied(chunk).map(|(cell, block)| (cell, new_block(block))))),
        };
        mapped.set_chunk(position, chunk);
    }
    mapped
}

/// Copies a region of some chunks into a grid of its own.
pub(crate) fn crop<'a>(region: Region, chunks: impl Iterator<Item = (ChunkPos, &'a Chunk)>) -> Grid {
    let (mut grid, step) = (Grid::new(region.size().as_uvec3()), region.min().to_ivec3());
    let sources = FxHashMap::from_iter(chunks);
    let mut crowded = FxHashSet::default();
    for (&position, chunk) in &sources {
        let Some(part) = position.region().intersection(region) else { continue };
        if block_count(chunk) > FEW_BLOCKS {
            crowded.extend(part.moved(-step).chunks());
        } else {
            occupied(chunk).for_each(|(cell, block)| _ = grid.set(position.cell(cell) + -step, block));
        }
    }
    for position in crowded {
        let cells = position.region().moved(step);
        let first = cells.min().chunk();
        let source = |position| sources.get(&position).map_or(Chunk::AIR, |&chunk| chunk.clone());
        let chunk = if cells
            .chunks()
            .all(|other| other == first || is_same_uniform(&source(other), &source(first)))
        {
            source(first)
        } else {
            let around = Neighbourhood::from_fn(|step| source(first + step));
            Chunk::from_fn(|cell| around.block(cells.min().local().to_ivec3() + cell.to_ivec3()))
        };
        grid.set_chunk(position, chunk);
    }
    grid
}

fn is_same_uniform(a: &Chunk, b: &Chunk) -> bool {
    a.as_uniform().is_some() && a.as_uniform() == b.as_uniform()
}

pub(crate) fn neighbourhood(grid: &Grid, position: ChunkPos) -> Neighbourhood {
    Neighbourhood::from_fn(|step| grid.chunk(position + step).clone())
}
