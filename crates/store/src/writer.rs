//! Committing saves to the file that was opened, and to no other.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rusqlite::TransactionBehavior;

use crate::disk::{Mark, Reader, WriterLock, connect_for_saving, locate};
use crate::error::{Failure, Fault, Result};
use crate::writing::EncodedBatch;

pub(crate) struct Writer {
    path: PathBuf,
    /// Empty while the folder is read-only.
    lock: OnceLock<WriterLock>,
}

impl Writer {
    /// Opens a world for writing, with the reader that watches over its file.
    pub(crate) fn open(path: &Path) -> Result<(Self, Reader)> {
        let path = locate(path)?;
        let lock = match WriterLock::take(&path) {
            Err(in_use @ Failure::Fault(Fault::InUse)) => return Err(in_use),
            other => other.ok(),
        };
        let reader = Reader::open(&path, lock.as_ref())?.with_monitor()?;
        Ok((Self { path, lock: lock.map(OnceLock::from).unwrap_or_default() }, reader))
    }

    /// The file's canonical path when it was opened.
    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// Lets other writers in until the next save.
    pub(crate) fn unlock(&mut self) {
        self.lock.take();
    }

    /// Even an empty save fails once another program has taken the file, since what was saved before is no
    /// longer there.
    pub(crate) fn commit(&self, reader: &Reader, packed: &EncodedBatch) -> Result<()> {
        reader.require_ours()?;
        if packed.is_empty() {
            return Ok(());
        }
        let mark = Mark::random();
        let written = self.write(packed, &mark, &reader.begin_save(&mark));
        if written.is_ok() {
            reader.end_save(mark, packed)?;
        }
        // The file may have been moved away under the save.
        reader.require_ours().and(written)
    }

    fn write(&self, packed: &EncodedBatch, mark: &Mark, expected: &[Mark]) -> Result<()> {
        if self.lock.get().is_none() {
            drop(self.lock.set(WriterLock::take(&self.path)?));
        }
        let mut connection = connect_for_saving(&self.path)?;
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if !expected.contains(&Mark::read(&transaction)?) {
            return Err(Fault::Superseded.into());
        }
        mark.write(&transaction)?;
        packed.write(&transaction)?;
        Ok(transaction.commit()?)
    }
}
