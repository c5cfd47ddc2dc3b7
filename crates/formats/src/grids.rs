//! Work on grids at a cost that follows their blocks, however sparse or dense they are.

use glam::IVec3;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Grid, LocalPos, Neighbourhood, Region, set_bits};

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

/// Copies a region of any source of chunks into a grid of its own.
pub(crate) fn crop<'a>(region: Region, chunk_at: impl Fn(ChunkPos) -> Option<&'a Chunk>) -> Grid {
    let mut grid = Grid::new(region.size().as_uvec3());
    let step = region.min().to_ivec3();
    let mut blocks = Vec::new();
    for (position, part) in grid.region().by_chunk() {
        blocks.clear();
        for (source, piece) in part.moved(step).by_chunk() {
            let Some(chunk) = chunk_at(source).filter(|chunk| chunk.as_uniform() != Some(Block::AIR)) else {
                continue;
            };
            let copy = |cell: CellPos| ((cell + -step).local(), chunk.get(cell.local()));
            piece.cells().map(copy).filter(|(_, block)| !block.is_air()).for_each(|found| blocks.push(found));
        }
        grid.set_chunk(position, chunk_of(&blocks));
    }
    grid
}

pub(crate) fn neighbourhood(grid: &Grid, position: ChunkPos) -> Neighbourhood {
    Neighbourhood::from_fn(|step| grid.chunk(position + step).clone())
}
