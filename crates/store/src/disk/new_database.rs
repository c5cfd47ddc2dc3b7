use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::connect::connect;
use super::{beside, journal_of};
use crate::error::{Fault, Result};

/// A world's file that appears under its name whole or not at all.
pub(crate) struct NewDatabase(tetravox_files::AtomicFile);

impl NewDatabase {
    /// Starts a file in the folder of `target`.
    pub(crate) fn new(target: &Path) -> Result<Self> {
        Ok(Self(tetravox_files::AtomicFile::new(target).map_err(Fault::writing)?))
    }

    /// Starts a file that is to [replace](Self::replace) a world, unless that is read-only.
    pub(crate) fn replacing(world: &Path) -> Result<Self> {
        let permissions = world.metadata().map_err(Fault::reading)?.permissions();
        if permissions.readonly() {
            return Err(Fault::ReadOnly.into());
        }
        let draft = Self::new(world)?;
        draft.0.file().set_permissions(permissions).map_err(Fault::writing)?;
        Ok(draft)
    }

    /// Lends out a connection that neither journals nor syncs, as nobody sees a draft that fails.
    pub(crate) fn write<T>(&self, statements: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let mut connection = connect(self.0.path(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
        statements(&mut connection)
    }

    /// Gives the file its name, unless something has it.
    pub(crate) fn publish(self) -> Result<()> {
        if self.0.target().symlink_metadata().is_ok() {
            return Err(Fault::Exists.into());
        }
        // The journal of a world that was deleted after a crash would be played back into this one.
        drop(fs::remove_file(journal_of(self.0.target())));
        Ok(self.0.publish().map_err(Fault::writing)?)
    }

    /// Keeps the file that has the draft's name under that name with a suffix, then takes its place. No
    /// connection to that file may be open. It gives the backup's path.
    pub(crate) fn replace(self, backup_suffix: &str) -> Result<PathBuf> {
        let world = self.0.target();
        let backup = unused_path(|number| beside(world, &format!("{backup_suffix}{number}")));
        let copy = Self::new(&backup)?;
        std::io::copy(&mut File::open(world).map_err(Fault::reading)?, &mut copy.0.file())
            .map_err(Fault::writing)?;
        copy.publish()?;
        self.0.replace().map_err(Fault::writing)?;
        Ok(backup)
    }
}

/// The first path that is free, of those for the numberings "", "-2", "-3" and so on.
pub(crate) fn unused_path(path_for: impl Fn(&str) -> PathBuf) -> PathBuf {
    let mut path = path_for("");
    for number in 2.. {
        if path.symlink_metadata().is_err() {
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
