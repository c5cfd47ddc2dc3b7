use std::sync::Arc;

use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};

use crate::changes::Revision;
use crate::error::BoxError;

/// Everything that changed between two saves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// The list that the chunks' materials and props belong to. After [`Store::bind`] a material keeps its index, unless
    /// it is a plain colour and the store tells which [materials are in use](Store::materials_in_use).
    pub materials: Arc<Materials>,
    /// The changed chunks.
    pub chunks: Vec<(ChunkPos, Chunk)>,
    /// The changed key-value data. `None` removes a key.
    pub data: Vec<(String, Option<Vec<u8>>)>,
    /// The revision of the latest change in the batch.
    pub revision: Revision,
}

/// Keeps changed chunks and key-value data. It is read from several threads, also during a save.
pub trait Store: Send + Sync + 'static {
    /// Adds the materials and props that the saved chunks use. A world calls this once, before all else.
    ///
    /// # Errors
    /// When they cannot be read or added.
    fn bind(&mut self, materials: &mut Materials) -> Result<(), BoxError>;

    /// The saved chunk at a position, or `None` if it has never been saved.
    ///
    /// # Errors
    /// When it cannot be read. The world then neither generates nor overwrites it.
    fn load(&self, position: ChunkPos) -> Result<Option<Chunk>, BoxError>;

    /// The heights of the saved chunks in a column, counted in chunks, in any order.
    ///
    /// # Errors
    /// When they cannot be read.
    fn saved_in(&self, column: ColumnPos) -> Result<Vec<i32>, BoxError>;

    /// The saved chunks in a square of columns, in any order. Its side is a power of two that divides the
    /// coordinates of its first column.
    ///
    /// # Errors
    /// When they cannot be read.
    fn saved_within(&self, first: ColumnPos, side: i32) -> Result<Vec<ChunkPos>, BoxError> {
        let mut saved = Vec::new();
        for column in
            (0..side * side).map(|index| ColumnPos::new(first.x + index % side, first.z + index / side))
        {
            saved.extend(self.saved_in(column)?.into_iter().map(|y| column.chunk(y)));
        }
        Ok(saved)
    }

    /// Every saved chunk, in any order. With `None`, the default, a simulation finds what is waiting to happen
    /// only in the chunks that are loaded.
    ///
    /// # Errors
    /// When they cannot be read.
    fn saved_chunks(&self) -> Result<Option<Vec<ChunkPos>>, BoxError> {
        Ok(None)
    }

    /// The saved value of a key.
    ///
    /// # Errors
    /// When it cannot be read.
    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError>;

    /// The saved keys that start with a prefix, in any order.
    ///
    /// # Errors
    /// When they cannot be read.
    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError>;

    /// The names of the materials in the saved chunks, leaving out the chunks that the next save supersedes.
    /// A world asks when its list is full, and then gives the places of other plain colours to new materials.
    /// With `None`, the default, it never does.
    ///
    /// # Errors
    /// When the chunks cannot be read.
    fn materials_in_use(&self, _superseded: &[ChunkPos]) -> Result<Option<Vec<String>>, BoxError> {
        Ok(None)
    }

    /// Whether the store is meant to be saved to. If not, the engine's loop never tries. If so, its world
    /// takes itself for the only writer, and keeps the data in memory.
    fn is_writable(&self) -> bool {
        true
    }

    /// Saves all of a batch or none of it, and returns once it would survive a power cut. Saves never
    /// overlap.
    ///
    /// # Errors
    /// When nothing was saved. The world keeps the changes and offers them again.
    fn save(&self, batch: &Batch) -> Result<(), BoxError>;
}
