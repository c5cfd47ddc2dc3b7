//! The database as a world's store.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_world::{Batch, BoxError, Generator, Identity, Store};

use super::connections::Readers;
use super::state::Shared;
use super::{saving, tables};
use crate::sync::lock;

/// How long the loading of a chunk waits for a database that is restarting.
const RESTART_TIMEOUT: Duration = Duration::from_secs(5);
const RETRY_INTERVAL: Duration = Duration::from_millis(100);

pub(super) struct DatabaseStore {
    pub readers: Readers,
    pub shared: Arc<Shared>,
}

impl Store for DatabaseStore {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), BoxError> {
        // In this order, every custom prop that is named has its definition.
        let names = self.readers.read(tables::names_in_use)?;
        let definitions = self.readers.read(tables::definitions)?;
        tables::bind(materials, &definitions, &names)?;
        let mut state = lock(&self.shared.state);
        definitions.iter().for_each(|definition| state.told.note(definition));
        Ok(())
    }

    fn load(&self, position: ChunkPos) -> Result<Option<Chunk>, BoxError> {
        let begun = Instant::now();
        let row = loop {
            match self.readers.read(|client| tables::chunk(client, position)) {
                Err(_) if self.is_writable() && begun.elapsed() < RESTART_TIMEOUT => {
                    std::thread::sleep(RETRY_INTERVAL)
                }
                row => break row?,
            }
        };
        let materials = lock(&self.shared.state).materials.clone();
        Ok(row.map(|row| tables::decode_chunk(position, &row, &materials)).transpose()?)
    }

    fn saved_in(&self, column: ColumnPos) -> Result<Vec<i32>, BoxError> {
        Ok(self.saved_within(column, 1)?.into_iter().map(|position| position.y).collect())
    }

    fn saved_within(&self, first: ColumnPos, side: i32) -> Result<Vec<ChunkPos>, BoxError> {
        let last = ColumnPos::new(first.x + side - 1, first.z + side - 1);
        Ok(self.readers.read(|client| tables::chunks_between(client, first, last))?)
    }

    fn saved_chunks(&self) -> Result<Option<Vec<ChunkPos>>, BoxError> {
        let [first, last] = [i32::MIN, i32::MAX].map(|end| ColumnPos::new(end, end));
        Ok(Some(self.readers.read(|client| tables::chunks_between(client, first, last))?))
    }

    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError> {
        Ok(self.readers.read(|client| tables::data(client, key))?)
    }

    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError> {
        let rows = self.readers.read(|client| tables::data_from(client, prefix, false))?;
        Ok(rows.into_iter().map(|(key, _)| key).collect())
    }

    fn materials_in_use(&self, _: &[ChunkPos]) -> Result<Option<Vec<String>>, BoxError> {
        Ok(Some(self.readers.read(tables::names_in_use)?))
    }

    fn is_writable(&self) -> bool {
        matches!(self.readers, Readers::Pool(..))
    }

    fn save(&self, batch: &Batch) -> Result<(), BoxError> {
        if !self.is_writable() {
            return Err("the database's world is open for reading only".into());
        }
        Ok(saving::save(&self.shared, batch)?)
    }
}

/// Stands in for a generator that this program lacks, so that its world can still be copied.
pub(super) struct UnknownGenerator(pub Identity);

impl Generator for UnknownGenerator {
    fn generate(&self, _: ChunkPos) -> Result<Chunk, BoxError> {
        Err(format!("it was never saved, and the generator {:?} is unknown here", self.0.name).into())
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        0..=0
    }

    fn identity(&self) -> Identity {
        self.0.clone()
    }
}
