use std::path::{Path, PathBuf};

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};
use tetravox_files::AtomicFile;
use tetravox_files::fs::{self, File};
use tetravox_platform::IS_BROWSER;

use super::connect::{BROWSER_WRITES, connect};
use super::{beside, journal_of};
use crate::error::{Fault, Result};

/// A new database that is written to a temporary file, and then gets its name atomically.
pub(crate) struct NewDatabase(AtomicFile);

impl NewDatabase {
    /// Starts a file in the folder of `target`.
    pub(crate) fn new(target: &Path) -> Result<Self> {
        Ok(Self(AtomicFile::new(target).map_err(Fault::writing)?))
    }

    /// Starts a file that is to [replace](Self::replace) a world, unless that is read-only.
    pub(crate) fn replacing(world: &Path) -> Result<Self> {
        fs::metadata(world).map_err(Fault::reading)?;
        Ok(Self(AtomicFile::replacing(world).map_err(Fault::writing)?))
    }

    /// Runs statements with no journal file and no syncing: if they fail, the file is never published.
    pub(crate) fn write<T>(&self, statements: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let mut connection = connect(self.0.path(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.execute_batch(if IS_BROWSER {
            BROWSER_WRITES
        } else {
            "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF"
        })?;
        statements(&mut connection)
    }

    /// Gives the file its final name, unless that name is taken.
    pub(crate) fn publish(self) -> Result<()> {
        if fs::is_taken(self.0.target()) {
            return Err(Fault::Exists.into());
        }
        // The journal of a world that was deleted after a crash would be played back into this one.
        drop(fs::remove_file(journal_of(self.0.target())));
        Ok(self.0.publish().map_err(Fault::writing)?)
    }

    /// Backs up the existing file under its name plus a suffix, replaces it, and returns the backup's path. No
    /// connection to that file may be open.
    pub(crate) fn replace(self, backup_suffix: &str) -> Result<PathBuf> {
        let world = self.0.target();
        let backup = unused_path(|number| beside(world, &format!("{backup_suffix}{number}")));
        let copy = Self::new(&backup)?;
        std::io::copy(&mut File::open(world).map_err(Fault::reading)?, &mut copy.0.file())
            .map_err(Fault::writing)?;
        copy.publish()?;
        self.0.replace().map_err(|error| {
            drop(fs::remove_file(&backup));
            match Fault::writing(error) {
                // That is how Windows refuses to replace a file that a reader has open.
                Fault::ReadOnly if cfg!(windows) => Fault::InUse,
                fault => fault,
            }
        })?;
        Ok(backup)
    }
}

/// The first path that is free, of those for the numberings "", "-2", "-3" and so on.
pub(crate) fn unused_path(path_for: impl Fn(&str) -> PathBuf) -> PathBuf {
    let mut path = path_for("");
    for number in 2.. {
        if !fs::is_taken(&path) {
            break;
        }
        path = path_for(&format!("-{number}"));
    }
    path
}

pub(crate) fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    let outcome = Backup::new(from, to)?.step(-1)?;
    if outcome == StepResult::Done { Ok(()) } else { Err(Fault::InUse.into()) }
}
