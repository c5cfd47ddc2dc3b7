//! Copies of a world, for slow work on another thread.

use std::sync::{Arc, Weak};

use tetravox_chunk::{Chunk, ChunkPos, Materials};

use crate::source::Source;
use crate::{BoxError, Generator, Snapshot, World, WorldError};

/// Where a fork finds the chunks that were not loaded when it was made.
struct Parent {
    unsaved: Snapshot,
    materials: Arc<Materials>,
    /// Weak, so that a fork never keeps its world's store open.
    source: Weak<Source>,
}

impl Generator for Parent {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        match self.unsaved.chunk(position) {
            Some(chunk) => Ok(chunk.clone()),
            None => Ok(self
                .source
                .upgrade()
                .ok_or("its world has been closed")?
                .chunk(position, &self.materials)?),
        }
    }
}

impl World {
    /// A world with the same blocks and materials, for working out a slow edit on another thread. It shares
    /// their memory, has workers of its own, and never saves. A [`Change`](crate::Change) of the fork can be
    /// [applied](Self::apply) here, once this world has the materials that it uses.
    ///
    /// Chunks that are not in memory are read when the fork needs them, so this world must still be open.
    ///
    /// # Errors
    /// When no thread can be started.
    pub fn fork(&self) -> Result<Self, WorldError> {
        let unsaved = self.unsaved.columns().flat_map(|column| {
            self.unsaved.column(column).map(move |(y, chunk)| (column.chunk(y), chunk.clone()))
        });
        let parent = Parent {
            unsaved: unsaved.collect(),
            materials: self.materials.clone(),
            source: Arc::downgrade(&self.source),
        };
        let mut fork = Self::builder(parent).materials(Materials::clone(&self.materials)).build()?;
        fork.chunks.clone_from(&self.chunks);
        Ok(fork)
    }
}
