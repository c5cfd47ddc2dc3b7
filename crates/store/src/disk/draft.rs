use std::fs::{self, File};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use tempfile::{NamedTempFile, TempPath};

use super::connect::connect;
use super::journal_of;
use crate::error::{Fault, Result};

/// A file that appears under its name whole or not at all.
pub(crate) struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    /// Starts a file in the folder of `target`.
    pub(crate) fn new(target: &Path) -> Result<Self> {
        let target = std::path::absolute(target).map_err(Fault::Io)?;
        let folder = target.parent().ok_or(Fault::Exists)?;
        // Made here, so that it has a usual file's permissions and not a temporary file's.
        let create = |path: &Path| File::create_new(path);
        let file = tempfile::Builder::new().prefix(".tetravox-").make_in(folder, create);
        Ok(Self { file: file.map_err(Fault::writing)?, target })
    }

    pub(crate) fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Lends out a connection that neither journals nor syncs, as nobody sees a draft that fails.
    pub(crate) fn write<T>(&self, statements: impl FnOnce(&mut Connection) -> Result<T>) -> Result<T> {
        let mut connection = connect(self.file.path(), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.execute_batch("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")?;
        statements(&mut connection)
    }

    /// Gives the file its name, unless something has it.
    pub(crate) fn publish(self) -> Result<()> {
        if self.target.symlink_metadata().is_ok() {
            return Err(Fault::Exists.into());
        }
        // The journal of a world that was deleted after a crash would be played back into this one.
        drop(fs::remove_file(journal_of(&self.target)));
        self.finish(|draft, target| draft.persist_noclobber(target))
    }

    /// Puts the file in the place of the one that has its name.
    pub(crate) fn replace(self) -> Result<()> {
        self.finish(|draft, target| draft.persist(target))
    }

    fn finish(
        self,
        rename: impl FnOnce(TempPath, &Path) -> Result<(), tempfile::PathPersistError>,
    ) -> Result<()> {
        self.file().sync_all().map_err(Fault::writing)?;
        rename(self.file.into_temp_path(), &self.target).map_err(|failed| Fault::writing(failed.error))?;
        // The name must survive a power cut too. Not every system can sync a folder.
        drop(self.target.parent().map(|folder| File::open(folder)?.sync_all()));
        Ok(())
    }
}
