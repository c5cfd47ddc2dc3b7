//! A game's values for single cells. They are keys like any other, named so that a chunk's share a prefix.

use tetravox_chunk::{CHUNK_SIZE, CellPos, ChunkPos, Region};

use super::World;
use crate::error::WorldError;

const PREFIX: &str = "tetravox.cell.";

fn prefix(ChunkPos { x, y, z }: ChunkPos) -> String {
    format!("{PREFIX}{x},{y},{z}/")
}

fn key(cell: CellPos) -> Result<String, WorldError> {
    World::check_region(cell.into())?;
    let [x, y, z] = cell.local().to_ivec3().to_array();
    Ok(format!("{}{x},{y},{z}", prefix(cell.chunk())))
}

/// The cell whose value a key holds.
pub fn cell_of_key(key: &str) -> Option<CellPos> {
    let numbers = key.strip_prefix(PREFIX)?.split([',', '/']).map(|number| number.parse::<i32>().ok());
    let [a, b, c, x, y, z] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let along = |chunk: i32, local| chunk.checked_mul(CHUNK_SIZE)?.checked_add(local);
    Some(CellPos::new(along(a, x)?, along(b, y)?, along(c, z)?))
}

impl World {
    /// Stores a value for a cell, loaded or not. It is saved together with the blocks.
    ///
    /// The value belongs to the place and not to its block: no edit, undo, copy or paste reads or changes
    /// it. So a chest that is dug and put back by an undo is still full, and a game that wants it emptied
    /// [removes](Self::remove_cell_data) the value.
    ///
    /// # Errors
    /// When the cell is outside the world.
    pub fn set_cell_data(
        &mut self,
        cell: impl Into<CellPos>,
        value: impl Into<Vec<u8>>,
    ) -> Result<(), WorldError> {
        key(cell.into()).map(|key| self.set_data(key, value))
    }

    /// Removes a cell's value, if it has one.
    pub fn remove_cell_data(&mut self, cell: impl Into<CellPos>) {
        key(cell.into()).into_iter().for_each(|key| self.remove_data(key));
    }

    /// The value that a game has stored for a cell.
    ///
    /// # Errors
    /// When the cell is outside the world, or the store cannot read the value.
    pub fn cell_data(&self, cell: impl Into<CellPos>) -> Result<Option<Vec<u8>>, WorldError> {
        self.data(&key(cell.into())?)
    }

    /// The cells of a region that have a value, in no order.
    ///
    /// # Errors
    /// When the region is too large, or the store cannot be read.
    pub fn cells_with_data(&self, region: Region) -> Result<Vec<CellPos>, WorldError> {
        Self::check_region(region)?;
        let mut cells = Vec::new();
        for chunk in region.chunks() {
            let keys = self.data_keys(&prefix(chunk))?;
            cells.extend(keys.iter().filter_map(|key| cell_of_key(key)).filter(|&at| region.contains(at)));
        }
        Ok(cells)
    }
}
