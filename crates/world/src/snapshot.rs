use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos};

/// Some of a world's chunks at one moment. It shares their memory, and any thread may keep and read it.
#[derive(Clone, Debug, Default)]
pub struct Snapshot(FxHashMap<ChunkPos, Chunk>);

impl Snapshot {
    /// A chunk, if the snapshot holds it.
    #[inline]
    pub fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        self.0.get(&position)
    }

    /// The block in a cell, if the snapshot holds its chunk.
    #[inline]
    pub fn block(&self, cell: impl Into<CellPos>) -> Option<Block> {
        let cell = cell.into();
        Some(self.chunk(cell.chunk())?.get(cell.local()))
    }
}

impl FromIterator<(ChunkPos, Chunk)> for Snapshot {
    fn from_iter<I: IntoIterator<Item = (ChunkPos, Chunk)>>(chunks: I) -> Self {
        Self(chunks.into_iter().collect())
    }
}
