//! The chunks of one column of a level of detail.

use std::collections::BTreeMap;

use tetravox_chunk::{Block, CellPos, Chunk};

/// Its cells are a level's, and their x and z are taken modulo 32.
#[derive(Default)]
pub(super) struct CoarseColumn {
    /// By their heights.
    pub chunks: BTreeMap<i32, Chunk>,
    /// The height of the lowest chunk of land. What is missing below it is rock.
    pub lowest: Option<i32>,
}

impl CoarseColumn {
    pub(super) fn get(&self, cell: CellPos) -> Block {
        self.chunks.get(&cell.chunk().y).map_or(Block::AIR, |chunk| chunk.get(cell.local()))
    }

    /// Whether a cell is air over the land.
    pub(super) fn is_open(&self, cell: CellPos) -> bool {
        self.get(cell).is_air() && self.lowest.is_none_or(|lowest| cell.chunk().y >= lowest)
    }

    pub(super) fn set(&mut self, cell: CellPos, block: Block) {
        self.chunks.entry(cell.chunk().y).or_default().set(cell.local(), block);
    }
}
