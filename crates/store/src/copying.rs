//! Point-in-time copies of an open world.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Weak};

use tetravox_world::Batch;

use crate::catalog::Catalog;
use crate::disk::{Mark, NewDatabase, Reader, copy_pages};
use crate::error::{Result, StoreError};
use crate::mutex::lock;
use crate::writing::EncodedBatch;

/// The copies that have been asked for since the last save. The next save writes them before it changes the
/// file, or they would get part of a later edit.
#[derive(Default)]
pub(crate) struct PendingCopies(Mutex<Vec<Weak<PendingCopy>>>);

pub(crate) struct PendingCopy {
    unsaved: Batch,
    target: PathBuf,
    /// Locked while the copy is being written.
    outcome: Mutex<Option<Result<(), StoreError>>>,
}

impl PendingCopies {
    pub(crate) fn add(&self, unsaved: Batch, target: PathBuf) -> Arc<PendingCopy> {
        let copy = Arc::new(PendingCopy { unsaved, target, outcome: Mutex::default() });
        lock(&self.0).push(Arc::downgrade(&copy));
        copy
    }

    pub(crate) fn write_all(&self, reader: &Reader, catalog: &Mutex<Catalog>) {
        let copies = std::mem::take(&mut *lock(&self.0));
        for copy in copies.iter().filter_map(Weak::upgrade) {
            lock(&copy.outcome).get_or_insert_with(|| copy.write(reader, catalog));
        }
    }
}

impl PendingCopy {
    /// Writes the copy unless a save already has, and returns the outcome.
    pub(crate) fn finish(&self, reader: &Reader, catalog: &Mutex<Catalog>) -> Result<(), StoreError> {
        let mut outcome = lock(&self.outcome);
        outcome.replace(Ok(())).unwrap_or_else(|| self.write(reader, catalog))
    }

    fn write(&self, reader: &Reader, catalog: &Mutex<Catalog>) -> Result<(), StoreError> {
        let catalog = lock(catalog);
        let written = EncodedBatch::new(&self.unsaved, &catalog)
            .and_then(|packed| write_copy(reader, &packed, &self.target));
        written.map_err(|failure| failure.at(&self.target))
    }
}

/// Copies the reader's database to a new file, and applies `changes` to the copy.
pub(crate) fn write_copy(reader: &Reader, changes: &EncodedBatch, target: &Path) -> Result<()> {
    let database = NewDatabase::new(target)?;
    database.write(|copy| {
        reader.read(|original| copy_pages(original, copy))?;
        let transaction = copy.transaction()?;
        changes.write(&transaction)?;
        Mark::random().write(&transaction)?;
        Ok(transaction.commit()?)
    })?;
    database.publish()
}
