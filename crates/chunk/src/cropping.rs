use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Chunk, ChunkPos, Grid, Neighbourhood, Region};

impl Grid {
    /// A copy of a region of some chunks, at a cost that follows its blocks. A missing chunk is air.
    pub fn from_chunks<'a>(region: Region, chunks: impl Iterator<Item = (ChunkPos, &'a Chunk)>) -> Self {
        let (mut grid, step) = (Self::new(region.size().as_uvec3()), region.min().to_ivec3());
        let sources = FxHashMap::from_iter(chunks);
        let mut crowded = FxHashSet::default();
        for (&position, chunk) in &sources {
            let Some(part) = position.region().intersection(region) else { continue };
            if chunk.count() > Chunk::FEW_BLOCKS {
                crowded.extend(part.moved(-step).chunks());
            } else {
                chunk.occupied().for_each(|(cell, block)| _ = grid.set(position.cell(cell) + -step, block));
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
}

fn is_same_uniform(a: &Chunk, b: &Chunk) -> bool {
    a.as_uniform().is_some() && a.as_uniform() == b.as_uniform()
}
