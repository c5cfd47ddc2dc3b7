//! A game's values for single cells. They are keys like any other, named so that a chunk's share a prefix.

use tetravox_chunk::{CellPos, ChunkPos, Region};

use super::World;
use crate::error::WorldError;

fn prefix(ChunkPos { x, y, z }: ChunkPos) -> String {
    format!("tetravox.cell.{x},{y},{z}/")
}

fn key(cell: CellPos) -> Result<String, WorldError> {
    World::check_region(cell.into())?;
    let [x, y, z] = cell.local().to_ivec3().to_array();
    Ok(format!("{}{x},{y},{z}", prefix(cell.chunk())))
}

fn cell_of(chunk: ChunkPos, key: &str) -> Option<CellPos> {
    let numbers = key.rsplit_once('/')?.1.split(',').map(|number| number.parse::<u8>().ok().map(i32::from));
    let local: [i32; 3] = numbers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    Some(chunk.origin() + local.into())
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
            cells.extend(keys.iter().filter_map(|key| cell_of(chunk, key)).filter(|&at| region.contains(at)));
        }
        Ok(cells)
    }
}
