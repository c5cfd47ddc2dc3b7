//! The chunks in memory. Each change to them is told as an event.

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, ChunkPos, Region};

use super::events::{Event, Events, Subscribers};
use super::viewers::Viewers;
use crate::error::WorldError;

#[derive(Default)]
pub(crate) struct LoadedChunks {
    chunks: FxHashMap<ChunkPos, Chunk>,
    /// Those that a viewer wants and that are unavailable.
    failed: FxHashMap<ChunkPos, WorldError>,
    subscribers: Subscribers,
}

impl LoadedChunks {
    /// The same chunks, without the subscribers.
    pub(crate) fn fork(&self) -> Self {
        Self { chunks: self.chunks.clone(), ..Self::default() }
    }

    #[inline]
    pub(crate) fn get(&self, position: ChunkPos) -> Option<&Chunk> {
        self.chunks.get(&position)
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (ChunkPos, &Chunk)> {
        self.chunks.iter().map(|(&position, chunk)| (position, chunk))
    }

    /// Whether a chunk is loaded or has failed, so that there is nothing to wait for.
    pub(crate) fn is_settled(&self, position: ChunkPos) -> bool {
        self.chunks.contains_key(&position) || self.failed.contains_key(&position)
    }

    pub(crate) fn subscribe(&mut self) -> Events {
        let ready = self.chunks.keys().map(|&position| Event::ChunkReady(position));
        let failed = self.failed.iter().map(|(&position, error)| Event::ChunkFailed(position, error.clone()));
        self.subscribers.add(ready.chain(failed))
    }

    pub(crate) fn add(&mut self, position: ChunkPos, chunk: Chunk, viewers: &Viewers) {
        self.failed.remove(&position);
        self.insert(position, chunk, viewers);
        self.subscribers.send(&Event::ChunkReady(position));
    }

    pub(crate) fn add_failure(&mut self, position: ChunkPos, error: WorldError) {
        tracing::warn!(%error);
        self.subscribers.send(&Event::ChunkFailed(position, error.clone()));
        self.failed.insert(position, error);
    }

    /// Leaves air in a chunk's place, until it is [replaced](Self::replace).
    pub(crate) fn take(&mut self, position: ChunkPos) -> Chunk {
        self.chunks.get_mut(&position).map(std::mem::take).unwrap_or_default()
    }

    /// Puts a chunk in the place of the one that holds a region, outside which the two are the same.
    pub(crate) fn replace(&mut self, changed: Region, chunk: Chunk, viewers: &Viewers) {
        self.insert(changed.min().chunk(), chunk, viewers);
        self.subscribers.send(&Event::BlocksChanged(changed));
    }

    /// Tells of a change to a chunk that is not loaded, which may also have made it available.
    pub(crate) fn notify_stored(&mut self, position: ChunkPos) {
        self.failed.remove(&position);
        self.subscribers.send(&Event::BlocksChanged(position.region()));
    }

    /// Says whether there were any.
    pub(crate) fn forget_failures(&mut self) -> bool {
        self.failed.drain().count() > 0
    }

    pub(crate) fn unload(&mut self, position: ChunkPos) {
        if self.chunks.remove(&position).is_some() {
            self.subscribers.send(&Event::ChunkGone(position));
        }
    }

    pub(crate) fn notify_sky_changed(&mut self, changed: impl IntoIterator<Item = Region>) {
        changed.into_iter().for_each(|region| self.subscribers.send(&Event::SkyChanged(region)));
    }

    pub(crate) fn unload_unwanted(&mut self, viewers: &Viewers) {
        for (position, _) in self.chunks.extract_if(|&position, _| !viewers.keep(position)) {
            self.subscribers.send(&Event::ChunkGone(position));
        }
        self.chunks
            .values_mut()
            .filter(|chunk| chunk.is_packed())
            .for_each(|chunk| *chunk = chunk.unpacked());
        self.failed.retain(|&position, _| viewers.keep(position));
    }

    /// A viewer's chunks are read all the time, so they are unpacked. Those copies go when the viewer leaves,
    /// while the history and the unsaved changes keep the packed ones.
    fn insert(&mut self, position: ChunkPos, chunk: Chunk, viewers: &Viewers) {
        let is_read_soon = chunk.is_packed() && viewers.keep(position);
        self.chunks.insert(position, if is_read_soon { chunk.unpacked() } else { chunk });
    }
}
