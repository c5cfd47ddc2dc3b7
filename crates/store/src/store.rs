//! What a world sees of its file.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

use rusqlite::{Connection, TransactionBehavior};
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_world::{Batch, BoxError, Store};

use crate::catalog::Catalog;
use crate::disk::{Reader, WriterLock, connect_for_saving, tables};
use crate::error::{Fault, Result, tolerate};
use crate::format::chunk::SavedChunk;
use crate::format::key::{Key, Table};
use crate::format::small::encode_value;
use crate::writing::Packed;
use crate::{WorldFile, reading};

pub(crate) struct FileStore {
    file: WorldFile,
    /// The world's list as of the latest save, which has every material of every saved chunk.
    materials: RwLock<Arc<Materials>>,
    writer: Option<Writer>,
}

pub(crate) struct Writer {
    path: PathBuf,
    /// Empty while the folder is read-only.
    lock: OnceLock<WriterLock>,
    /// Each writer leaves a random mark in the file. Finding a third means that the lock was got round, by
    /// a hard link perhaps, and that saving would mix two histories.
    mark: Vec<u8>,
    mark_at_open: Option<Vec<u8>>,
}

fn mark_key() -> Key {
    Key::named(Table::Meta, "writer")
}

fn read_mark(connection: &Connection) -> Result<Option<Vec<u8>>> {
    Ok(tolerate(reading::value(connection, &mark_key()))?.ok().flatten())
}

impl Writer {
    pub(crate) fn new(path: PathBuf, lock: Option<WriterLock>, reader: &Reader) -> Result<Self> {
        Ok(Self {
            path,
            lock: lock.map(OnceLock::from).unwrap_or_default(),
            mark: RandomState::new().hash_one(()).to_le_bytes().into(),
            mark_at_open: reader.read(read_mark)?,
        })
    }

    fn commit(&self, packed: &Packed<'_>) -> Result<()> {
        if self.lock.get().is_none() {
            drop(self.lock.set(WriterLock::take(&self.path)?));
        }
        let mut connection = connect_for_saving(&self.path)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let found = read_mark(&transaction)?;
        if found.as_ref() != Some(&self.mark) {
            if found.is_some() && found != self.mark_at_open {
                return Err(Fault::Superseded.into());
            }
            tables::put(&transaction, &encode_value(&self.mark).pack(mark_key())?)?;
        }
        packed.write(&transaction)?;
        Ok(transaction.commit()?)
    }
}

impl FileStore {
    pub(crate) fn new(file: WorldFile, writer: Option<Writer>) -> Self {
        Self { file, materials: RwLock::default(), writer }
    }

    fn read<T>(&self, queries: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        self.file.0.reader.read(queries)
    }

    fn named<T>(&self, outcome: Result<T>) -> Result<T, BoxError> {
        outcome.map_err(|failure| failure.at(self.file.path()).into())
    }

    fn load_chunk(&self, position: ChunkPos) -> Result<Option<Chunk>> {
        let Some(row) = self.read(|connection| reading::chunk_row(connection, position))? else {
            return Ok(None);
        };
        let materials = self.materials.read().unwrap_or_else(PoisonError::into_inner).clone();
        SavedChunk::parse(&row.unpack()?)?.to_chunk(&materials).map(Some)
    }

    fn save_batch(&self, batch: &Batch) -> Result<()> {
        let mut catalog = self.file.catalog();
        let packed = Packed::new(batch, &catalog)?;
        if packed.is_empty() {
            return Ok(());
        }
        *self.materials.write().unwrap_or_else(PoisonError::into_inner) = batch.materials.clone();
        self.writer.as_ref().ok_or(Fault::OpenedForReading)?.commit(&packed)?;
        packed.new_materials.iter().for_each(|definition| catalog.note_saved(definition));
        self.file.0.reader.leave_copy()
    }
}

impl Store for FileStore {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), BoxError> {
        *self.file.catalog() = self.named(self.read(|connection| Catalog::bind(connection, materials)))?;
        self.materials = Arc::new(materials.clone()).into();
        Ok(())
    }

    fn load(&self, position: ChunkPos) -> Result<Option<Chunk>, BoxError> {
        self.named(self.load_chunk(position))
    }

    fn saved_in(&self, column: ColumnPos) -> Result<Vec<i32>, BoxError> {
        self.named(self.read(|connection| reading::heights(connection, column)))
    }

    fn saved_within(&self, first: ColumnPos, side: i32) -> Result<Vec<ChunkPos>, BoxError> {
        let last = ColumnPos::new(first.x + side - 1, first.z + side - 1);
        let [first, last] = [first.chunk(i32::MIN), last.chunk(i32::MAX)].map(Key::chunk);
        let keys =
            self.named(self.read(|connection| crate::disk::tables::keys_between(connection, &first, &last)))?;
        Ok(keys.iter().filter_map(Key::to_chunk).collect())
    }

    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError> {
        self.named(self.read(|connection| reading::value(connection, &Key::named(Table::Data, key))))
    }

    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError> {
        let first = Key::named(Table::Data, prefix);
        // No text holds this byte, so it sorts after every key with the prefix.
        let last = Key { table: Table::Data, bytes: [prefix.as_bytes(), &[u8::MAX]].concat() };
        let keys = self.named(self.read(|connection| tables::keys_between(connection, &first, &last)))?;
        Ok(keys.iter().map(Key::to_name).collect())
    }

    fn is_writable(&self) -> bool {
        self.writer.is_some()
    }

    fn save(&self, batch: &Batch) -> Result<(), BoxError> {
        self.named(self.save_batch(batch))
    }
}
