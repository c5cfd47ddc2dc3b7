//! Reading blocks for a tool that does not know beforehand which it needs.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Materials};
use tetravox_world::internal::WorldExt;
use tetravox_world::{World, WorldError};

use crate::plan::Plan;

/// A world's blocks, loaded or not. A chunk that cannot be read counts as air, and fails the [`check`](Self::check).
pub(crate) struct Blocks<'a> {
    pub world: &'a World,
    chunks: RefCell<FxHashMap<ChunkPos, Chunk>>,
    failure: OnceCell<WorldError>,
}

impl<'a> Blocks<'a> {
    pub(crate) fn new(world: &'a World) -> Self {
        Self { world, chunks: RefCell::default(), failure: OnceCell::new() }
    }

    pub(crate) fn materials(&self) -> &'a Materials {
        self.world.materials()
    }

    /// Outside the world there is air.
    pub(crate) fn get(&self, cell: CellPos) -> Block {
        if !cell.is_in_world() {
            return Block::AIR;
        }
        let read = || {
            let chunk = self.world.read_chunk(cell.chunk());
            chunk.map_err(|error| self.failure.set(error)).unwrap_or_default()
        };
        self.chunks.borrow_mut().entry(cell.chunk()).or_insert_with(read).get(cell.local())
    }

    /// A cell's block as it would be after a plan.
    pub(crate) fn after(&self, plan: &Plan, cell: CellPos) -> Block {
        plan.get(cell).unwrap_or_else(|| self.get(cell))
    }

    /// From now on, reads a cell as an earlier part of a plan leaves it.
    pub(crate) fn assume(&self, cell: CellPos, block: Block) {
        self.get(cell);
        self.chunks.borrow_mut().entry(cell.chunk()).and_modify(|chunk| _ = chunk.set(cell.local(), block));
    }

    /// Whether a block is a plant, which gives way to what is built.
    pub(crate) fn is_plant(&self, block: Block) -> bool {
        block.prop().is_some_and(|placed| self.materials().prop_definition(placed.prop()).is_foliage())
    }

    /// Reports how far a tool has come. It fails once that is cancelled, or a chunk could not be read.
    pub(crate) fn report(&self, done: usize, total: usize) -> Result<(), WorldError> {
        self.check().and_then(|()| self.world.progress().report("planning", done, total))
    }

    pub(crate) fn check(&self) -> Result<(), WorldError> {
        self.failure.get().cloned().map_or(Ok(()), Err)
    }
}
