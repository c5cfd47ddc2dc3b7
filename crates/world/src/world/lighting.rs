//! Asking about light.

use std::convert::Infallible;

use tetravox_chunk::internal::Packer;
use tetravox_chunk::{CellPos, ChunkPos, ColumnPos, Neighbourhood};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, Surroundings};

use super::World;
use crate::error::WorldError;
use crate::lighting::Sky;

impl World {
    /// The light in a cell. It loads what the answer depends on, and waits for that.
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable.
    pub fn light(&mut self, cell: impl Into<CellPos>) -> Result<Light, WorldError> {
        let cell = cell.into();
        self.load(cell.into())?;
        if let Some(light) = self.lighting.cached_light(cell) {
            return Ok(light);
        }
        let around = cell.chunk().region().grown(1);
        drop(self.load_chunks(around.chunks(), &Packer::default()));
        self.refresh_sky();
        for column in around.chunks().map(ChunkPos::column) {
            if self.lighting.current_sky(column).is_none() {
                let sky = self.read_sky(column);
                self.loaded.notify_sky_changed(self.lighting.insert_sky(column, sky, &[]));
            }
        }
        self.read_light(cell)
    }

    /// Like [`light`](Self::light), but it keeps none of the chunks that it reads, so any thread can ask. Within a
    /// viewer's area it reads none.
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable.
    pub fn read_light(&self, cell: impl Into<CellPos>) -> Result<Light, WorldError> {
        let cell = cell.into();
        if let Some(light) = self.lighting.cached_light(cell).filter(|_| cell.is_in_world()) {
            return Ok(light);
        }
        self.read_block(cell)?;
        // As in a picture, an unavailable neighbour counts as air.
        let chunks = Neighbourhood::from_fn(|step| self.read_chunk(cell.chunk() + step).unwrap_or_default());
        let Ok(surroundings) = Surroundings::new::<Infallible>(cell.chunk(), chunks, |column| {
            Ok(self
                .lighting
                .current_sky(column)
                .cloned()
                .unwrap_or_else(|| self.read_sky(column).map().clone()))
        });
        Ok(self.lighting.cache_light(cell, ChunkLight::compute(&surroundings, self.materials())))
    }

    /// A chunk that is not loaded counts as air.
    pub(super) fn neighbourhood(&self, position: ChunkPos) -> Neighbourhood {
        Neighbourhood::from_fn(|step| self.chunk(position + step).cloned().unwrap_or_default())
    }

    pub(super) fn refresh_sky(&mut self) {
        let in_memory = |position| self.loaded.get(position).or(self.saver.unsaved.chunk(position)).cloned();
        let changed = self.lighting.refresh(&self.workers, self.materials.all(), in_memory);
        self.loaded.notify_sky_changed(changed);
    }

    fn read_sky(&self, column: ColumnPos) -> Sky {
        let reader = self.reader_with(self.saver.unsaved.column(column));
        Sky::read(column, &reader, |position| self.chunk(position).cloned())
    }
}
