//! The connection that a world is read through.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use rusqlite::{Connection, OpenFlags};
use tetravox_files::fs;

use super::connect::{connect, database_bytes};
use super::fingerprint::{FileState, Fingerprint, Mark};
#[cfg(not(target_family = "wasm"))]
use super::journal;
use super::memory_copy::MemoryCopy;
use super::{WriterLock, tables};
use crate::error::{Failure, Fault, Result, tolerate};
use crate::format::record::Row;
use crate::mutex::lock;
use crate::writing::EncodedBatch;

/// How many times to try a read before giving up on a file that keeps changing.
const TRIES: usize = 8;

pub(crate) struct Reader {
    path: PathBuf,
    source: Mutex<Source>,
}

struct Source {
    connection: Connection,
    /// The private copy that the connection reads, if a killed writer's journal had to be rolled back.
    #[cfg(not(target_family = "wasm"))]
    copy: Option<journal::PrivateCopy>,
    /// Only a writer has one. A read-only world reads whatever the file holds.
    monitor: Option<FileMonitor>,
}

/// Detects that another program has moved or overwritten the file, so that foreign data never enters the world.
struct FileMonitor {
    fingerprint: Fingerprint,
    memory_copy: MemoryCopy,
    /// The memory copy as a database, while it is read instead of the file.
    fallback: Option<Connection>,
}

impl Source {
    fn state(&self) -> FileState {
        self.monitor.as_ref().map_or(FileState::Ours, |monitor| monitor.fingerprint.state())
    }

    /// Checks whether the file is still ours, and switches reads to the memory copy or back accordingly.
    fn check(&mut self, path: &Path) -> Result<FileState> {
        let Some(FileMonitor { fingerprint, memory_copy, fallback }) = &mut self.monitor else {
            return Ok(FileState::Ours);
        };
        fingerprint.check(path, &self.connection);
        let needs_fallback = match fingerprint.state() {
            FileState::Ours => false,
            FileState::Moved => memory_copy.is_whole() || fallback.is_some(),
            FileState::Overwritten => true,
        };
        if needs_fallback != fallback.is_some() {
            *fallback = needs_fallback.then(|| memory_copy.connect()).transpose()?;
        }
        Ok(fingerprint.state())
    }

    fn fallback(&self) -> Option<&Connection> {
        self.monitor.as_ref()?.fallback.as_ref()
    }
}

impl Reader {
    /// Opens a [located](super::locate) world. Only the holder of its lock cleans up after a killed writer.
    pub(crate) fn open(path: &Path, _lock: Option<&WriterLock>) -> Result<Self> {
        #[cfg(not(target_family = "wasm"))]
        if _lock.is_some() {
            // If it cannot be done now, reading goes by way of a copy, and the first save does it.
            drop(journal::clear(path));
        }
        let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let reader = Self {
            path: path.to_owned(),
            source: Mutex::new(Source {
                connection,
                #[cfg(not(target_family = "wasm"))]
                copy: None,
                monitor: None,
            }),
        };
        tolerate(reader.read(require_whole))?.map_err(|_| Fault::Truncated)?;
        Ok(reader)
    }

    /// Starts monitoring the file for a writer. From now on, reads return only what that writer opened or
    /// saved.
    pub(crate) fn with_monitor(self) -> Result<Self> {
        let monitor = self.read(|connection| {
            Ok(FileMonitor {
                fingerprint: Fingerprint::new(&self.path, connection)?,
                memory_copy: MemoryCopy::new(connection)?,
                fallback: None,
            })
        })?;
        self.source().monitor = Some(monitor);
        Ok(self)
    }

    /// Runs queries in one read transaction, so that they all see the same save.
    pub(crate) fn read<T>(&self, mut queries: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        let mut source = self.source();
        for _ in 0..TRIES {
            let (before, connection) = (source.state(), source.fallback().unwrap_or(&source.connection));
            let outcome =
                connection.unchecked_transaction().map_err(Failure::from).and_then(|save| queries(&save));
            let state = source.check(&self.path)?;
            if state != before {
                continue;
            }
            if !matches!(outcome, Err(Failure::NeedsRollback)) || state != FileState::Ours {
                return outcome;
            }
            #[cfg(not(target_family = "wasm"))]
            if let Some(copy) = journal::PrivateCopy::of(&self.path)? {
                source.connection = connect(&copy.path(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
                source.copy = Some(copy);
            }
        }
        Err(Failure::NeedsRollback)
    }

    /// Reads one record, and keeps it for a rescue.
    pub(crate) fn read_row(
        &self,
        query: impl FnMut(&Connection) -> Result<Option<Row>>,
    ) -> Result<Option<Row>> {
        let row = self.read(query)?;
        if let Some((row, monitor)) = row.as_ref().zip(self.source().monitor.as_mut()) {
            monitor.memory_copy.offer(row);
        }
        Ok(row)
    }

    /// Whether reading gives less than was saved, because the file has been overwritten.
    pub(crate) fn has_lost_records(&self) -> bool {
        self.source()
            .monitor
            .as_ref()
            .is_some_and(|monitor| monitor.fallback.is_some() && !monitor.memory_copy.is_whole())
    }

    pub(crate) fn require_ours(&self) -> Result<()> {
        let mut source = self.source();
        source.monitor.iter_mut().for_each(|monitor| monitor.fingerprint.distrust_stamp());
        match source.check(&self.path)? {
            FileState::Ours => Ok(()),
            FileState::Moved | FileState::Overwritten => Err(Fault::Superseded.into()),
        }
    }

    /// As [`Fingerprint::begin_save`].
    pub(crate) fn begin_save(&self, mark: &Mark) -> Vec<Mark> {
        self.source().monitor.as_mut().map(|monitor| monitor.fingerprint.begin_save(mark)).unwrap_or_default()
    }

    /// Records a save that has committed.
    pub(crate) fn end_save(&self, mark: Mark, saved: &EncodedBatch) -> Result<()> {
        let mut source = self.source();
        if let Some(FileMonitor { fingerprint, memory_copy, .. }) = &mut source.monitor {
            fingerprint.end_save(mark);
            saved.removed.iter().for_each(|key| memory_copy.remove(key));
            saved.rows.iter().for_each(|row| memory_copy.put(row));
        }
        // The save has made the file whole, so a private copy is no longer needed.
        #[cfg(not(target_family = "wasm"))]
        if source.copy.is_some() {
            source.connection = connect(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            source.copy = None;
        }
        Ok(())
    }

    fn source(&self) -> MutexGuard<'_, Source> {
        lock(&self.source)
    }
}

fn require_whole(connection: &Connection) -> Result<()> {
    tables::require_all(connection)?;
    // SQLite notices missing pages, but reads the missing end of the last one as zeros.
    let expected = database_bytes(connection)?;
    let file = connection.path().and_then(|path| fs::metadata(path).ok());
    if file.is_some_and(|file| file.len() < expected.unsigned_abs()) {
        Err(Fault::Truncated.into())
    } else {
        Ok(())
    }
}
