//! The connection that a world is read through.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use rusqlite::{Connection, OpenFlags};
use tetravox_files::Scratch;

use super::claim::{Claim, FileState, Mark};
use super::connect::{connect, pragma};
use super::memory_copy::MemoryCopy;
use super::{WriterLock, connect_for_saving, journal_of, tables};
use crate::error::{Failure, Fault, Result, tolerate};
use crate::format::record::Row;
use crate::writing::Packed;

/// How often to go for a private copy before giving up on a file that keeps changing.
const TRIES: usize = 8;

pub(crate) struct Reader {
    path: PathBuf,
    source: Mutex<Source>,
}

struct Source {
    connection: Connection,
    /// The folder of a private copy, when the connection is to one.
    copy: Option<Scratch>,
    /// Only a writer has one. A mere reader takes the file as it finds it.
    watch: Option<Watch>,
}

/// Keeps the contents of a file that has taken the place of the world's own out of the world.
struct Watch {
    claim: Claim,
    spare: MemoryCopy,
    /// The spare as a database, while it is read instead of the file.
    stand_in: Option<Connection>,
}

impl Source {
    fn state(&self) -> FileState {
        self.watch.as_ref().map_or(FileState::Ours, |watch| watch.claim.state())
    }

    /// Checks on the file, and reads from the spare or from the file accordingly.
    fn check(&mut self, path: &Path) -> Result<FileState> {
        let Some(Watch { claim, spare, stand_in }) = &mut self.watch else { return Ok(FileState::Ours) };
        claim.check(path, &self.connection);
        let needs_spare = match claim.state() {
            FileState::Ours => false,
            FileState::Moved => spare.is_whole() || stand_in.is_some(),
            FileState::Overwritten => true,
        };
        if needs_spare != stand_in.is_some() {
            *stand_in = needs_spare.then(|| spare.connect()).transpose()?;
        }
        Ok(claim.state())
    }

    fn stand_in(&self) -> Option<&Connection> {
        self.watch.as_ref()?.stand_in.as_ref()
    }
}

impl Reader {
    /// Opens a [located](super::locate) world. Only the holder of its lock cleans up after a killed writer.
    pub(crate) fn open(path: &Path, lock: Option<&WriterLock>) -> Result<Self> {
        if lock.is_some() && journal_of(path).exists() {
            // If it cannot be done now, reading goes by way of a copy, and the first save does it.
            drop(clear_journal(path));
        }
        let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let reader = Self {
            path: path.to_owned(),
            source: Mutex::new(Source { connection, copy: None, watch: None }),
        };
        tolerate(reader.read(require_whole))?.map_err(|_| Fault::Truncated)?;
        Ok(reader)
    }

    /// Makes it a writer's reader, which from now on gives only what that writer opened or has saved.
    pub(crate) fn with_claim(self) -> Result<Self> {
        let watch = self.read(|connection| {
            Ok(Watch {
                claim: Claim::new(&self.path, connection)?,
                spare: MemoryCopy::new(connection)?,
                stand_in: None,
            })
        })?;
        self.source().watch = Some(watch);
        Ok(self)
    }

    /// Runs queries that all see the same save.
    pub(crate) fn read<T>(&self, mut queries: impl FnMut(&Connection) -> Result<T>) -> Result<T> {
        let mut source = self.source();
        for _ in 0..TRIES {
            let (before, connection) = (source.state(), source.stand_in().unwrap_or(&source.connection));
            let outcome =
                connection.unchecked_transaction().map_err(Failure::from).and_then(|save| queries(&save));
            let state = source.check(&self.path)?;
            if state != before {
                continue;
            }
            if !matches!(outcome, Err(Failure::NeedsRollback)) || state != FileState::Ours {
                return outcome;
            }
            if let Some(folder) = copy_with_journal(&self.path)? {
                source.connection = connect(&folder.path().join(COPY), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
                source.copy = Some(folder);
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
        if let Some((row, watch)) = row.as_ref().zip(self.source().watch.as_mut()) {
            watch.spare.offer(row);
        }
        Ok(row)
    }

    /// Whether reading gives less than was saved, because the file has been overwritten.
    pub(crate) fn has_lost_records(&self) -> bool {
        self.source().watch.as_ref().is_some_and(|watch| watch.stand_in.is_some() && !watch.spare.is_whole())
    }

    pub(crate) fn require_ours(&self) -> Result<()> {
        let mut source = self.source();
        source.watch.iter_mut().for_each(|watch| watch.claim.distrust_stamp());
        match source.check(&self.path)? {
            FileState::Ours => Ok(()),
            FileState::Moved | FileState::Overwritten => Err(Fault::Superseded.into()),
        }
    }

    /// As [`Claim::begin_save`].
    pub(crate) fn begin_save(&self, mark: &Mark) -> Vec<Mark> {
        self.source().watch.as_mut().map(|watch| watch.claim.begin_save(mark)).unwrap_or_default()
    }

    /// Notes a save that has gone through.
    pub(crate) fn end_save(&self, mark: Mark, saved: &Packed<'_>) -> Result<()> {
        let mut source = self.source();
        if let Some(Watch { claim, spare, .. }) = &mut source.watch {
            claim.end_save(mark);
            saved.removed.iter().for_each(|key| spare.remove(key));
            saved.rows.iter().for_each(|row| spare.put(row));
        }
        // The save has made the file whole, so a private copy is no longer needed.
        if source.copy.is_some() {
            source.connection = connect(&self.path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
            source.copy = None;
        }
        Ok(())
    }

    fn source(&self) -> MutexGuard<'_, Source> {
        self.source.lock().unwrap_or_else(PoisonError::into_inner)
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
fn copy_with_journal(path: &Path) -> Result<Option<Scratch>> {
    let stamp = || journal_of(path).metadata().and_then(|file| Ok((file.len(), file.modified()?))).ok();
    let (before, folder) = (stamp(), Scratch::new_in(&std::env::temp_dir()).map_err(Fault::writing)?);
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
