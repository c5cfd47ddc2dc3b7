use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, Material, MaterialDef, Materials, Region};

use crate::events::Subscribers;
use crate::lighting::Lighting;
use crate::saving::Saving;
use crate::source::OwnedSource;
use crate::streaming::Streaming;
use crate::unsaved::Unsaved;
use crate::{Event, Events, Generator, Workers, WorldError};

/// Blocks without end, of which some are in memory.
///
/// Dropping a world does not [`save`](Self::save) it.
pub struct World {
    pub(crate) materials: Arc<Materials>,
    pub(crate) has_overview: bool,
    pub(crate) workers: Workers,
    pub(crate) chunks: FxHashMap<ChunkPos, Chunk>,
    pub(crate) failed: FxHashMap<ChunkPos, WorldError>,
    pub(crate) unsaved: Unsaved,
    pub(crate) lighting: Lighting,
    pub(crate) streaming: Streaming,
    pub(crate) saving: Saving,
    pub(crate) subscribers: Subscribers,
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

    /// The world's materials. The list only grows, and a clone of the `Arc` is a snapshot of it.
    pub fn materials(&self) -> &Arc<Materials> {
        &self.materials
    }

    /// The material with a name, or the plain colour `#rrggbb`.
    ///
    /// # Errors
    /// When the name is unknown, or the list has no room for another colour.
    pub fn material(&mut self, name: &str) -> Result<Material, WorldError> {
        match MaterialDef::from_color_name(name) {
            Some(color) => self.add_material(color),
            None => Ok(self.materials.get(name)?),
        }
    }

    /// Adds a material. Adding the same definition again gives the same handle.
    ///
    /// # Errors
    /// When the definition is invalid, another has its name, or the list is full.
    pub fn add_material(&mut self, definition: MaterialDef) -> Result<Material, WorldError> {
        match self.materials.get(&definition.name) {
            Ok(known) if self.materials.definition(known) == Some(&definition) => Ok(known),
            _ => Ok(Arc::make_mut(&mut self.materials).add(definition)?),
        }
    }

    /// Loads a region's chunks, and waits for them.
    ///
    /// # Errors
    /// When the region is too large, or one of its chunks is unavailable.
    pub fn load(&mut self, region: Region) -> Result<(), WorldError> {
        Self::check_region(region)?;
        self.load_chunks(region.chunks())
    }

    /// Puts a block in a cell, loading it first if need be, and returns the block that was there.
    /// To change many cells at once, or to undo, use [`edit`](Self::edit).
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable, or the block is another world's.
    pub fn set(&mut self, cell: impl Into<CellPos>, block: impl Into<Block>) -> Result<Block, WorldError> {
        let (cell, block) = (cell.into(), block.into());
        check_block(&self.materials, block)?;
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
    ) -> Result<(), WorldError> {
        let mut missing: Vec<_> = positions.filter(|position| !self.chunks.contains_key(position)).collect();
        // Generators work a column at a time.
        missing.sort_unstable_by_key(|position| position.column());
        let read = self.workers.map(missing, |position| (position, self.read_chunk(position)));
        let mut outcome = Ok(());
        for (position, chunk) in read {
            outcome = outcome.and(chunk.map(|chunk| self.admit(position, chunk)));
        }
        outcome
    }

    pub(crate) fn admit(&mut self, position: ChunkPos, chunk: Chunk) {
        self.failed.remove(&position);
        self.chunks.insert(position, chunk);
        self.subscribers.send(&Event::ChunkReady(position));
    }

    /// The one way in which a loaded chunk changes.
    pub(crate) fn replace(&mut self, position: ChunkPos, chunk: Chunk, changed: Region) {
        self.unsaved.put_chunk(position, chunk.clone());
        self.chunks.insert(position, chunk);
        self.streaming.outdate(position.column());
        self.lighting.outdate(changed);
        self.subscribers.send(&Event::BlocksChanged(changed));
    }
}

#[inline]
pub(crate) fn check_block(materials: &Materials, block: Block) -> Result<(), WorldError> {
    let known = |material| materials.definition(material).is_some();
    if known(block.material()) && known(block.fill()) { Ok(()) } else { Err(WorldError::ForeignMaterial) }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let generator = self.generator().identity();
        f.debug_struct("World").field("generator", &generator).field("chunks", &self.chunks.len()).finish()
    }
}
