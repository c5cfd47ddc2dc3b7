//! Moving and turning boxes of blocks a target chunk at a time, so that each can be packed once it is done.

use std::collections::BTreeSet;

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_shape::Symmetry;

use crate::internal::{ChunkExt, Packer};
use crate::{Block, CellPos, Chunk, ChunkPos, Grid, Neighbourhood, Region};

impl Grid {
    /// A copy of a region of some chunks, at a cost proportional to its blocks, not its volume. A missing chunk
    /// is air.
    pub fn from_chunks<'a>(region: Region, chunks: impl Iterator<Item = (ChunkPos, &'a Chunk)>) -> Self {
        let (sources, step) = (FxHashMap::from_iter(chunks), -region.min().to_ivec3());
        let source = |position| sources.get(&position).map_or(Chunk::AIR, |&chunk| chunk.clone());
        let packer = Packer::default();
        let targets = targets(sources.iter().map(|(&position, &chunk)| (position, chunk)), region, step);
        let moved = targets.into_iter().map(|target| {
            let mut chunk = Chunk::AIR;
            overlay(&mut chunk, target, source, region, step);
            (target, packer.store(chunk))
        });
        Self::from_parts(Self::new(region.size().as_uvec3()).region(), moved)
    }

    /// The grid turned or mirrored, every shape with it.
    #[must_use]
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        if symmetry == Symmetry::IDENTITY {
            return self.clone();
        }
        // Turning about a chunk's corner takes whole chunks to whole chunks. They are moved afterwards.
        let turned = |index: IVec3| symmetry.apply(index) + symmetry.apply(IVec3::ONE).min(IVec3::ZERO);
        let packer = Packer::default();
        let chunks = Vec::from_iter(self.chunks().map(|(position, source)| {
            let chunk = source.as_uniform().map(|block| Chunk::uniform(block.transformed(symmetry)));
            let chunk = chunk.unwrap_or_else(|| {
                let mut chunk = Chunk::AIR;
                for (cell, block) in source.unpacked().occupied() {
                    chunk.set(CellPos::from(turned(cell.to_ivec3())).local(), block.transformed(symmetry));
                }
                chunk
            });
            (ChunkPos::from(turned(position.to_ivec3())), packer.store(chunk))
        }));
        let region = Region::new(turned(IVec3::ZERO), turned(self.region().max().to_ivec3()));
        Self::from_chunks(region, chunks.iter().map(|(position, chunk)| (*position, chunk)))
    }
}

/// Engine-internal methods of [`Grid`].
#[easy_ext::ext(GridExt)]
#[doc(hidden)]
pub impl Grid {
    /// The chunks that may get a block when the grid's lowest cell is put at `corner`.
    fn target_chunks(&self, corner: CellPos) -> BTreeSet<ChunkPos> {
        targets(self.chunks(), self.region(), corner.to_ivec3())
    }

    /// Adds to the chunk at `target` its share of the grid, whose lowest cell is put at `corner`. Air changes
    /// nothing.
    fn overlay(&self, corner: CellPos, target: ChunkPos, chunk: &mut Chunk) {
        overlay(chunk, target, |position| self.chunk(position).clone(), self.region(), corner.to_ivec3());
    }
}

/// The chunks that the blocks in a region of some chunks reach when they are moved by a step.
fn targets<'a>(
    sources: impl Iterator<Item = (ChunkPos, &'a Chunk)>,
    region: Region,
    step: IVec3,
) -> BTreeSet<ChunkPos> {
    let occupied = sources.filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR));
    let parts = occupied.filter_map(|(position, _)| position.region().intersection(region));
    parts.flat_map(|part| part.moved(step).chunks()).collect()
}

/// Adds to the chunk at `target` the blocks of a region that come to lie in it when they are moved by a step.
fn overlay(
    chunk: &mut Chunk,
    target: ChunkPos,
    source: impl Fn(ChunkPos) -> Chunk,
    region: Region,
    step: IVec3,
) {
    let window = target.region().moved(-step);
    let Some(wanted) = window.intersection(region) else { return };
    let parts = Vec::from_iter(wanted.by_chunk().map(|(position, part)| (position, part, source(position))));
    let (first_position, _, first) = &parts[0];
    let is_same_throughout = parts.len() == 1
        || first.as_uniform().is_some()
            && parts.iter().all(|(.., other)| other.as_uniform() == first.as_uniform());
    if wanted == window && is_same_throughout && chunk.as_uniform() == Some(Block::AIR) {
        return chunk.clone_from(first);
    }

    let most_blocks = |part: &Region, source: &Chunk| source.count().min(part.volume() as usize);
    if parts.iter().map(|(_, part, source)| most_blocks(part, source)).sum::<usize>() > Chunk::FEW_BLOCKS {
        let around = Neighbourhood::from_fn(|offset| {
            let found = parts.iter().find(|(position, ..)| *position == *first_position + offset);
            found.map_or(Chunk::AIR, |(.., source)| source.unpacked())
        });
        let (old, origin) = (chunk.unpacked(), first_position.origin());
        *chunk = Chunk::from_fn(|local| {
            let cell = window.min() + local.to_ivec3();
            let block = if wanted.contains(cell) { around.block(cell - origin) } else { Block::AIR };
            if block.is_air() { old.get(local) } else { block }
        });
        return;
    }
    for (position, part, source) in &parts {
        let source = source.unpacked();
        let mut put = |cell: CellPos, block: Block| {
            if part.contains(cell) && !block.is_air() {
                chunk.set((cell + step).local(), block);
            }
        };
        if part.volume() as usize <= source.count() {
            part.cells().for_each(|cell| put(cell, source.get(cell.local())));
        } else {
            source.occupied().for_each(|(local, block)| put(position.cell(local), block));
        }
    }
}
