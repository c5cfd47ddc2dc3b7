//! Asking about light.

use std::convert::Infallible;

use tetravox_chunk::internal::Packer;
use tetravox_chunk::{CellPos, ChunkPos, ColumnPos, Neighbourhood};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, SkyMap, Surroundings};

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
        let (position, local) = (cell.chunk(), cell.local().to_ivec3());
        if let Some(light) = self.lighting.remembered(position) {
            return Ok(light.get(local));
        }
        // As in a picture, an unavailable neighbour counts as air.
        drop(self.load_chunks(position.region().grown(1).chunks(), &Packer::default()));
        self.refresh_sky();
        let chunks = self.neighbourhood(position);
        let Ok(surroundings) =
            Surroundings::new::<Infallible>(position, chunks, |column| Ok(self.current_sky(column)));
        let light = ChunkLight::compute(&surroundings, self.materials());
        Ok(self.lighting.remember(position, light).get(local))
    }

    /// A chunk that is not loaded counts as air.
    pub(super) fn neighbourhood(&self, position: ChunkPos) -> Neighbourhood {
        Neighbourhood::from_fn(|step| self.chunk(position + step).cloned().unwrap_or_default())
    }

    pub(super) fn refresh_sky(&mut self) {
        let in_memory = |position| self.loaded.get(position).or(self.saver.unsaved.chunk(position)).cloned();
        let changed = self.lighting.refresh(&self.workers, self.materials.all(), in_memory);
        self.loaded.tell_of_sky(changed);
    }

    fn current_sky(&mut self, column: ColumnPos) -> SkyMap {
        if let Some(map) = self.lighting.sky(column).filter(|_| !self.lighting.unread().contains(&column)) {
            return map.clone();
        }
        let reader = self.reader_with(self.saver.unsaved.column(column));
        let sky = Sky::read(column, &reader, |position| self.chunk(position).cloned());
        let map = sky.map().clone();
        self.loaded.tell_of_sky(self.lighting.learn_sky(column, sky, &[]));
        map
    }
}
