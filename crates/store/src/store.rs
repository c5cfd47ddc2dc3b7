//! The [`Store`] that a world loads from and saves to, backed by its file.

use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rusqlite::Connection;
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_world::{Batch, BoxError, Store};

use crate::catalog::{Catalog, names_in_use};
use crate::disk::tables;
use crate::error::{Failure, Fault, Result, StoreError};
use crate::format::chunk::SavedChunk;
use crate::format::key::{Key, Table};
use crate::format::small::decode_value;
use crate::mutex::lock;
use crate::rescue::Rescue;
use crate::writer::Writer;
use crate::writing::EncodedBatch;
use crate::{WorldFile, reading};

pub(crate) struct FileStore {
    file: WorldFile,
    /// The world's materials as of the latest save, which include those of every saved chunk.
    materials: RwLock<Arc<Materials>>,
    writer: Option<Writer>,
    rescue: Mutex<Option<Rescue>>,
}

impl FileStore {
    pub(crate) fn new(file: WorldFile, writer: Option<Writer>) -> Self {
        Self { file, materials: RwLock::default(), writer, rescue: Mutex::default() }
    }

    fn read<T>(&self, queries: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        self.file.0.reader.read(queries)
    }

    fn with_path<T>(&self, outcome: Result<T>) -> Result<T, BoxError> {
        outcome.map_err(|failure| failure.at(self.file.path()).into())
    }

    fn saved_between(&self, first: ColumnPos, last: ColumnPos) -> Result<Vec<ChunkPos>, BoxError> {
        let [first, last] = [first.chunk(i32::MIN), last.chunk(i32::MAX)].map(Key::chunk);
        let keys = self.with_path(self.read(|connection| tables::keys_between(connection, &first, &last)))?;
        Ok(keys.iter().filter_map(Key::to_chunk).collect())
    }

    fn load_chunk(&self, position: ChunkPos) -> Result<Option<Chunk>> {
        let Some(row) = self.file.0.reader.read_row(|connection| reading::chunk_row(connection, position))?
        else {
            return Ok(None);
        };
        let materials = self.materials.read().unwrap_or_else(PoisonError::into_inner).clone();
        SavedChunk::parse(&row.unpack()?)?.to_chunk(&materials).map(Some)
    }

    fn value(&self, key: &Key) -> Result<Option<Vec<u8>>> {
        let row = self.file.0.reader.read_row(|connection| tables::get(connection, key))?;
        row.map(|row| decode_value(&row.unpack()?)).transpose()
    }

    fn save_batch(&self, batch: &Batch) -> Result<(), StoreError> {
        self.file.0.copies.write_all(&self.file.0.reader, &self.file.0.catalog);
        let (mut catalog, path) = (self.file.catalog(), self.file.path());
        let packed = EncodedBatch::new(batch, &catalog).map_err(|failure| failure.at(path))?;
        let Some(writer) = &self.writer else {
            return packed.is_empty().then_some(()).ok_or_else(|| Fault::OpenedForReading.at(path));
        };
        *self.materials.write().unwrap_or_else(PoisonError::into_inner) = batch.materials.clone();
        let outcome = writer.commit(&self.file.0.reader, &packed);
        let mut rescue = lock(&self.rescue);
        let is_superseded = matches!(outcome, Err(Failure::Fault(Fault::Superseded)));
        *rescue = rescue.take().filter(|_| is_superseded).and_then(|rescue| rescue.updated(&packed));
        if is_superseded && rescue.is_none() {
            *rescue = Rescue::begin(writer.path(), &self.file.0.reader, &packed);
        }
        self.file.set_rescue_path(rescue.as_ref().map(Rescue::path));
        match outcome {
            Err(failure) if is_superseded => return Err(failure.at(path).followed_by(self.rescue_note())),
            outcome => outcome.map_err(|failure| failure.at(path))?,
        }
        catalog.note_saved(&packed.additions, &packed.removed);
        Ok(())
    }

    fn rescue_note(&self) -> String {
        let what = if self.file.0.reader.has_lost_records() {
            "What was still in memory of the world"
        } else {
            "The whole world"
        };
        match self.file.rescue_path() {
            Some(path) => format!(". {what} is kept in {} instead", path.display()),
            None => ": save a copy instead".into(),
        }
    }
}

impl Store for FileStore {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), BoxError> {
        *self.file.catalog() =
            self.with_path(self.read(|connection| Catalog::bind(connection, materials)))?;
        self.materials = Arc::new(materials.clone()).into();
        Ok(())
    }

    fn load(&self, position: ChunkPos) -> Result<Option<Chunk>, BoxError> {
        self.with_path(self.load_chunk(position))
    }

    fn saved_in(&self, column: ColumnPos) -> Result<Vec<i32>, BoxError> {
        self.with_path(self.read(|connection| reading::heights(connection, column)))
    }

    fn saved_within(&self, first: ColumnPos, side: i32) -> Result<Vec<ChunkPos>, BoxError> {
        let last = ColumnPos::new(first.x + side - 1, first.z + side - 1);
        self.saved_between(first, last)
    }

    fn saved_chunks(&self) -> Result<Option<Vec<ChunkPos>>, BoxError> {
        self.saved_between(ColumnPos::new(i32::MIN, i32::MIN), ColumnPos::new(i32::MAX, i32::MAX)).map(Some)
    }

    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError> {
        self.with_path(self.value(&Key::named(Table::Data, key)))
    }

    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError> {
        let first = Key::named(Table::Data, prefix);
        // No text holds this byte, so it sorts after every key with the prefix.
        let last = Key { table: Table::Data, bytes: [prefix.as_bytes(), &[u8::MAX]].concat() };
        let keys = self.with_path(self.read(|connection| tables::keys_between(connection, &first, &last)))?;
        Ok(keys.iter().map(Key::to_name).collect())
    }

    fn materials_in_use(&self, superseded: &[ChunkPos]) -> Result<Option<Vec<String>>, BoxError> {
        Ok(self.with_path(self.read(|connection| names_in_use(connection, superseded)))?.map(Vec::from_iter))
    }

    fn is_writable(&self) -> bool {
        self.writer.is_some()
    }

    fn save(&self, batch: &Batch) -> Result<(), BoxError> {
        Ok(self.save_batch(batch)?)
    }
}
