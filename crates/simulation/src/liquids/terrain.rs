//! Where a step of the liquids gets its chunks.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, ChunkPos};
use tetravox_world::internal::{BackgroundReader, WorldExt};
use tetravox_world::{Snapshot, World};

/// How many chunks are remembered as the generator makes them.
const MOST_GENERATED: usize = 1024;

pub(super) trait Terrain {
    /// `None` for one that is not simulated at present.
    fn chunk(&self, position: ChunkPos) -> Option<Chunk>;

    /// The chunk without its edits, which tells the sea from other liquid.
    fn generated(&self, position: ChunkPos) -> Chunk;
}

/// A cache of chunks without their edits, which jobs share.
#[derive(Clone, Default)]
pub(super) struct GeneratedCache(Arc<Mutex<FxHashMap<ChunkPos, Chunk>>>);

impl GeneratedCache {
    fn get(&self, position: ChunkPos, generate: impl FnOnce() -> Option<Chunk>) -> Chunk {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(chunk) = known().get(&position) {
            return chunk.clone();
        }
        let (chunk, mut known) = (generate().unwrap_or_default().unpacked(), known());
        if known.len() >= MOST_GENERATED {
            known.clear();
        }
        known.entry(position).or_insert(chunk).clone()
    }
}

/// A world itself, on the thread that owns it.
pub(super) struct LiveTerrain<'a> {
    pub world: &'a World,
    pub generated: &'a GeneratedCache,
    /// Whether it also reads the chunks that are not loaded.
    pub loads_chunks: bool,
}

impl Terrain for LiveTerrain<'_> {
    fn chunk(&self, position: ChunkPos) -> Option<Chunk> {
        if self.loads_chunks {
            self.world.read_chunk(position).ok()
        } else {
            self.world.chunk(position).cloned()
        }
    }

    fn generated(&self, position: ChunkPos) -> Chunk {
        self.generated.get(position, || self.world.generated(position))
    }
}

/// A world's loaded chunks at one moment, for a job.
pub(super) struct SnapshotTerrain {
    pub snapshot: Snapshot,
    pub reader: BackgroundReader,
    pub generated: GeneratedCache,
}

impl Terrain for SnapshotTerrain {
    fn chunk(&self, position: ChunkPos) -> Option<Chunk> {
        self.snapshot.chunk(position).cloned()
    }

    fn generated(&self, position: ChunkPos) -> Chunk {
        self.generated.get(position, || self.reader.generated(position))
    }
}
