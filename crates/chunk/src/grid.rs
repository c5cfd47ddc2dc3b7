use std::collections::BTreeMap;

use glam::{IVec3, UVec3};

use crate::internal::ChunkExt;
use crate::packing::Packer;
use crate::{Block, CellPos, Chunk, ChunkPos, Region};

/// A box of blocks that belongs to no place in a world: a clipboard, a model or an imported build.
///
/// Its cells run from the origin up. Chunks that hold only air take no memory.
#[derive(Clone, Debug)]
pub struct Grid {
    region: Region,
    chunks: BTreeMap<ChunkPos, Chunk>,
}

impl Grid {
    /// A grid of air. Each side is clamped between 1 and [`CellPos::LIMIT`].
    pub fn new(size: impl Into<UVec3>) -> Self {
        let size = size.into().clamp(UVec3::ONE, UVec3::splat(CellPos::LIMIT as u32));
        Self { region: Region::new(IVec3::ZERO, size.as_ivec3() - 1), chunks: BTreeMap::new() }
    }

    /// Compresses one chunk, if the packer's memory budget is used up.
    pub(crate) fn pack_chunk(&mut self, position: ChunkPos, packer: &Packer) {
        self.chunks.entry(position).and_modify(|chunk| *chunk = packer.store(std::mem::take(chunk)));
    }

    /// Takes chunks whose blocks all lie in a region that starts at the origin.
    pub(crate) fn from_parts(region: Region, chunks: impl Iterator<Item = (ChunkPos, Chunk)>) -> Self {
        Self { region, chunks: chunks.filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR)).collect() }
    }

    /// A grid with a function's block in each cell.
    pub fn from_fn(size: impl Into<UVec3>, mut block_at: impl FnMut(CellPos) -> Block) -> Self {
        let mut grid = Self::new(size);
        for cell in grid.region.cells() {
            let block = block_at(cell);
            if !block.is_air() {
                grid.set(cell, block);
            }
        }
        grid
    }

    /// The number of cells along each axis.
    pub fn size(&self) -> UVec3 {
        self.region.size().as_uvec3()
    }

    /// All of the grid's cells.
    pub fn region(&self) -> Region {
        self.region
    }

    /// The block in a cell. Outside the grid there is air.
    #[inline]
    pub fn get(&self, cell: impl Into<CellPos>) -> Block {
        let cell = cell.into();
        self.chunk(cell.chunk()).get(cell.local())
    }

    /// Puts a block in a cell and returns the one that was there, or `None` outside the grid.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) -> Option<Block> {
        let block = block.into();
        let cell = cell.into();
        self.region
            .contains(cell)
            .then(|| self.chunks.entry(cell.chunk()).or_default().set(cell.local(), block))
    }

    /// Puts a block in the cells of a region that lie in the grid.
    pub fn fill(&mut self, region: Region, block: impl Into<Block>) {
        let block = block.into();
        for cell in self.region.intersection(region).into_iter().flat_map(Region::cells) {
            self.set(cell, block);
        }
    }

    /// Copies in all but the air of another grid, with its lowest cell at `corner`. Blocks that fall outside this
    /// grid are dropped.
    pub fn paste(&mut self, corner: impl Into<CellPos>, other: &Self) {
        let corner = corner.into().to_ivec3();
        for (cell, block) in other.blocks() {
            self.set(corner.saturating_add(cell.to_ivec3()), block);
        }
    }

    /// One of the grid's chunks. Outside the grid there is air.
    #[inline]
    pub fn chunk(&self, position: ChunkPos) -> &Chunk {
        static AIR: Chunk = Chunk::AIR;
        self.chunks.get(&position).unwrap_or(&AIR)
    }

    /// Replaces one of the grid's chunks, leaving out the blocks that lie outside the grid.
    pub fn set_chunk(&mut self, position: ChunkPos, chunk: Chunk) {
        let Some(part) = self.region.intersection(position.region()) else { return };
        let size = part.size().as_ivec3();
        let sticks_out = (0..).zip(chunk.rows()).any(|(row, kinds)| {
            let width = if row / 32 < size.y && row % 32 < size.z { size.x } else { 0 };
            kinds.occupied().unbounded_shr(width as u32) != 0
        });
        let clipped = |cell| if part.contains(position.cell(cell)) { chunk.get(cell) } else { Block::AIR };
        let chunk = if sticks_out { Chunk::from_fn(clipped) } else { chunk };
        match chunk.as_uniform() {
            Some(Block::AIR) => self.chunks.remove(&position),
            _ => self.chunks.insert(position, chunk),
        };
    }

    /// The chunks that may hold a block.
    pub fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.chunks.iter().map(|(&position, chunk)| (position, chunk))
    }

    /// Every block that is not air, a chunk at a time.
    pub fn blocks(&self) -> impl Iterator<Item = (CellPos, Block)> {
        self.chunks().flat_map(|(position, chunk)| {
            chunk.occupied().map(move |(cell, block)| (position.cell(cell), block))
        })
    }
}

/// Grids are equal when their sizes and blocks are.
impl PartialEq for Grid {
    fn eq(&self, other: &Self) -> bool {
        self.region == other.region && self.blocks().eq(other.blocks())
    }
}

impl Eq for Grid {}
