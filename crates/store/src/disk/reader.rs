//! The connection that a world is read through.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use rusqlite::{Connection, OpenFlags};
use tempfile::TempDir;

use super::connect::{connect, pragma};
use super::{WriterLock, connect_for_saving, journal_of, tables};
use crate::error::{Failure, Fault, Result, tolerate};

/// How often to go for a private copy before giving up on a file that keeps changing.
const TRIES: usize = 8;

pub(crate) struct Reader {
    path: PathBuf,
    /// The folder holds a private copy, when the connection is to one.
    source: Mutex<(Connection, Option<TempDir>)>,
}

impl Reader {
    /// Opens a [located](super::locate) world. Only the holder of its lock cleans up after a killed writer.
    pub(crate) fn open(path: &Path, lock: Option<&WriterLock>) -> Result<Self> {
        if lock.is_some() && journal_of(path).exists() {
            // If it cannot be done now, reading goes by way of a copy, and the first save does it.
            drop(clear_journal(path));
        }
        let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let reader = Self { path: path.to_owned(), source: Mutex::new((connection, None)) };
        tolerate(reader.read(require_whole))?.map_err(|_| Fault::Truncated)?;
        Ok(reader)
    }

    /// Runs queries that all see the same save.
    pub(crate) fn read<T>(&self, mut queries: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        for _ in 0..TRIES {
            let outcome = queries(&*source.0.unchecked_transaction()?);
            if !matches!(outcome, Err(Failure::NeedsRollback)) {
                return outcome;
            }
            if let Some(folder) = copy_with_journal(&self.path)? {
                *source =
                    (connect(&folder.path().join(COPY), OpenFlags::SQLITE_OPEN_READ_WRITE)?, Some(folder));
            }
        }
        Err(Failure::NeedsRollback)
    }

    /// Goes back from a private copy to the file itself, which a save has just made whole.
    pub(crate) fn leave_copy(&self) -> Result<()> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        if source.1.is_some() {
            *source = (connect(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?, None);
        }
        Ok(())
    }
}

fn require_whole(connection: &Connection) -> Result<()> {
    tables::require_all(connection)?;
    // SQLite notices missing pages, but reads the missing end of the last one as zeros.
    let expected = pragma(connection, "page_count")? * pragma(connection, "page_size")?;
    let file = connection.path().and_then(|path| fs::metadata(path).ok());
    if file.is_some_and(|file| file.len() < expected.unsigned_abs()) {
        Err(Fault::Truncated.into())
    } else {
        Ok(())
    }
}

/// SQLite plays back a journal that holds a half-made save, but leaves one that was only just begun.
fn clear_journal(path: &Path) -> Result<()> {
    let connection = connect_for_saving(path)?;
    connection.execute_batch("BEGIN IMMEDIATE")?;
    Ok(fs::remove_file(journal_of(path)).map_err(Fault::Io)?)
}

const COPY: &str = "world";

/// Copies a file that a killed writer left, so that the copy can be rolled back in its place. `None`
/// means that a new writer got there meanwhile.
fn copy_with_journal(path: &Path) -> Result<Option<TempDir>> {
    let stamp = || journal_of(path).metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    let (before, folder) = (stamp(), TempDir::new().map_err(Fault::writing)?);
    // Not `fs::copy`, which would make the copy of a read-only file read-only.
    let copy = |from: &Path, to: &Path| std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?);
    let target = folder.path().join(COPY);
    let copied = copy(&journal_of(path), &journal_of(&target)).and_then(|_| copy(path, &target));
    if before.is_none() || stamp() != before {
        return Ok(None);
    }
    copied.map_err(Fault::writing)?;
    Ok(Some(folder))
}
