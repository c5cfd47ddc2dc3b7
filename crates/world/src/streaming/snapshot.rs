use rustc_hash::FxHashMap;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Region};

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

    /// The blocks of a region that the snapshot holds and that are not air, chunk by chunk.
    pub fn blocks(&self, region: Region) -> impl Iterator<Item = (CellPos, Block)> + use<> {
        let filled = self.0.iter().filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR));
        let mut parts = Vec::from_iter(
            filled.filter_map(|(&at, chunk)| Some((at, at.region().intersection(region)?, chunk.clone()))),
        );
        parts.sort_unstable_by_key(|&(position, ..)| position);
        let cells = parts.into_iter().flat_map(|(_, part, chunk)| {
            let chunk = chunk.unpacked();
            part.cells().map(move |cell| (cell, chunk.get(cell.local())))
        });
        cells.filter(|(_, block)| !block.is_air())
    }
}

impl FromIterator<(ChunkPos, Chunk)> for Snapshot {
    fn from_iter<I: IntoIterator<Item = (ChunkPos, Chunk)>>(chunks: I) -> Self {
        Self(chunks.into_iter().collect())
    }
}
