use tetravox_chunk::{Chunk, ChunkPos, Region};

use crate::{World, WorldError};

/// What a committed [`Edit`](crate::Edit) did. Its [reverse](Self::reversed) undoes it.
#[derive(Clone, Debug, Default)]
pub struct Change(pub(crate) Vec<ChunkChange>);

#[derive(Clone, Debug)]
pub(crate) struct ChunkChange {
    pub position: ChunkPos,
    /// Holds every cell that differs.
    pub region: Region,
    pub before: Chunk,
    pub after: Chunk,
}

impl Change {
    /// Whether no block changed.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A region that holds every changed cell.
    pub fn region(&self) -> Option<Region> {
        self.0.iter().map(|change| change.region).reduce(Region::union)
    }

    /// The change that takes the blocks back to what they were.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.0.iter_mut().for_each(|change| std::mem::swap(&mut change.before, &mut change.after));
        self
    }

    /// The most memory that keeping this change can cost, in bytes.
    pub fn memory(&self) -> usize {
        self.0.iter().map(|change| size_of_val(change) + change.before.memory() + change.after.memory()).sum()
    }
}

impl World {
    /// Gives the cells that a change of this world altered their new blocks again, and leaves all other
    /// cells as they are now.
    ///
    /// # Errors
    /// When one of its chunks is unavailable.
    pub fn apply(&mut self, change: &Change) -> Result<(), WorldError> {
        self.load_chunks(change.0.iter().map(|change| change.position))?;
        for ChunkChange { position, region, before, after } in &change.0 {
            let mut chunk = self.read_chunk(*position)?;
            if chunk == *before {
                chunk = after.clone();
            } else {
                for cell in region.cells().map(|cell| cell.local()) {
                    if before.get(cell) != after.get(cell) {
                        chunk.set(cell, after.get(cell));
                    }
                }
            }
            self.replace(*position, chunk, *region);
        }
        Ok(())
    }
}
