use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::{ChunkExt, Packer};
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Materials, Region};

use crate::events::Subscribers;
use crate::lighting::Lighting;
use crate::saving::Saving;
use crate::slots::Slots;
use crate::source::OwnedSource;
use crate::streaming::Streaming;
use crate::unsaved::Unsaved;
use crate::{Event, Events, Generator, Progress, Workers, WorldError};

/// Blocks without end, of which some are in memory.
///
/// Dropping a world does not [`save`](Self::save) it.
pub struct World {
    pub(crate) materials: Arc<Materials>,
    pub(crate) slots: Slots,
    pub(crate) has_overview: bool,
    pub(crate) workers: Workers,
    pub(crate) chunks: FxHashMap<ChunkPos, Chunk>,
    pub(crate) failed: FxHashMap<ChunkPos, WorldError>,
    pub(crate) unsaved: Unsaved,
    pub(crate) lighting: Lighting,
    pub(crate) streaming: Streaming,
    pub(crate) saving: Saving,
    pub(crate) subscribers: Subscribers,
    pub(crate) progress: Progress,
    /// Last, so that it is dropped after the jobs that share it have been told to stop.
    pub(crate) source: OwnedSource,
}

impl World {
    /// The most cells that one region may hold.
    pub const MAX_REGION_CELLS: u128 = 512 * 512 * 512;
    /// The most chunks that one region may touch, which limits long, thin ones.
    pub const MAX_REGION_CHUNKS: u128 = 32_768;

    /// Refuses a region that no operation would accept.
    ///
    /// # Errors
    /// When it leaves the world or is too large.
    pub fn check_region(region: Region) -> Result<(), WorldError> {
        if let Some(corner) = [region.min(), region.max()].into_iter().find(|corner| !corner.is_in_world()) {
            return Err(WorldError::OutsideWorld(corner));
        }
        if region.volume() > Self::MAX_REGION_CELLS || region.chunk_count() > Self::MAX_REGION_CHUNKS {
            return Err(WorldError::RegionTooLarge(region));
        }
        Ok(())
    }

    /// Takes in what the workers have loaded, gives them more, and brings the sky up to date with the
    /// edits. It also saves in the background when [asked to](Self::set_autosave). Call it every frame,
    /// after editing and before drawing.
    pub fn update(&mut self) {
        self.stream();
        self.refresh_sky();
        self.autosave();
    }

    /// A new queue of events. It starts with one for each chunk that is already loaded or has failed.
    pub fn subscribe(&mut self) -> Events {
        let ready = self.chunks.keys().map(|&position| Event::ChunkReady(position));
        let failed = self.failed.iter().map(|(&position, error)| Event::ChunkFailed(position, error.clone()));
        self.subscribers.add(ready.chain(failed))
    }

    /// The generator.
    pub fn generator(&self) -> &dyn Generator {
        &*self.source.generator
    }

    /// The threads that the world loads on.
    pub fn workers(&self) -> &Workers {
        &self.workers
    }

    /// Loads a region's chunks, and waits for them.
    ///
    /// # Errors
    /// When the region is too large, or one of its chunks is unavailable.
    pub fn load(&mut self, region: Region) -> Result<(), WorldError> {
        Self::check_region(region)?;
        self.load_chunks(region.chunks(), &Packer::default())
    }

    /// Puts a block in a cell, loading it first if need be, and returns the block that was there.
    /// To change many cells at once, or to undo, use [`edit`](Self::edit).
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable, or the block is another world's.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) -> Result<Block, WorldError> {
        let (cell, block) = (cell.into(), self.renew_block(block.into(), None)?);
        self.load(cell.into())?;
        let position = cell.chunk();
        let loaded = self.chunks.get_mut(&position).ok_or(WorldError::NotLoaded(position))?;
        let old = loaded.get(cell.local());
        if old != block {
            // With the world's own references gone, the chunk changes in place instead of being copied.
            let mut chunk = std::mem::take(loaded);
            self.unsaved.put_chunk(position, Chunk::AIR);
            chunk.set(cell.local(), block);
            self.replace(position, chunk, cell.into());
        }
        Ok(old)
    }

    pub(crate) fn load_chunks(
        &mut self,
        positions: impl Iterator<Item = ChunkPos>,
        packer: &Packer,
    ) -> Result<(), WorldError> {
        let mut missing: Vec<_> = positions.filter(|position| !self.chunks.contains_key(position)).collect();
        // Generators work a column at a time.
        missing.sort_unstable_by_key(|position| position.column());
        let read = |position| (position, self.read_as_stored(position).map(|chunk| packer.store(chunk)));
        let read = self.map_chunks("loading", missing, read)?;
        let mut outcome = Ok(());
        for (position, chunk) in read {
            outcome = outcome.and(chunk.map(|chunk| self.admit(position, chunk)));
        }
        outcome
    }

    pub(crate) fn admit(&mut self, position: ChunkPos, chunk: Chunk) {
        self.failed.remove(&position);
        self.keep_loaded(position, chunk);
        self.subscribers.send(&Event::ChunkReady(position));
    }

    /// The one way in which a loaded chunk is edited.
    pub(crate) fn replace(&mut self, position: ChunkPos, chunk: Chunk, changed: Region) {
        self.unsaved.put_chunk(position, chunk.clone());
        self.show(position, chunk, changed);
    }

    /// Puts a chunk in the place of the loaded one, and tells all that depends on it.
    pub(crate) fn show(&mut self, position: ChunkPos, chunk: Chunk, changed: Region) {
        self.keep_loaded(position, chunk);
        self.streaming.outdate(position.column());
        self.lighting.outdate(changed);
        self.subscribers.send(&Event::BlocksChanged(changed));
    }

    /// A viewer's chunks are read all the time. Their unpacked copies go when the viewer leaves, while
    /// the history and the unsaved changes keep the packed ones.
    fn keep_loaded(&mut self, position: ChunkPos, chunk: Chunk) {
        let is_read_soon = chunk.is_packed() && self.streaming.keeps(position);
        self.chunks.insert(position, if is_read_soon { chunk.unpacked() } else { chunk });
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generator = self.generator().identity();
        f.debug_struct("World").field("generator", &generator).field("chunks", &self.chunks.len()).finish()
    }
}
