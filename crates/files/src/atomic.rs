use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PathPersistError, TempPath};

use crate::Scratch;

/// A file that appears under its name whole or not at all.
#[derive(Debug)]
pub struct AtomicFile {
    file: NamedTempFile,
    scratch: Scratch,
    target: PathBuf,
}

impl AtomicFile {
    /// Starts an empty file in the folder of `target`.
    ///
    /// # Errors
    /// When that folder is missing or cannot be written.
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = std::path::absolute(target)?;
        let scratch = Scratch::new_in(target.parent().ok_or(io::ErrorKind::AlreadyExists)?)?;
        // Made here, so that it has a usual file's permissions and not a temporary file's.
        let file = tempfile::Builder::new().make_in(scratch.path(), |path| File::create_new(path))?;
        Ok(Self { file, scratch, target })
    }

    /// The file to write to.
    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    /// Where the file is for now.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The name that it is to get.
    pub fn target(&self) -> &Path {
        &self.target
    }

    /// Gives the file its name, and returns once it would survive a power cut.
    ///
    /// # Errors
    /// When something has the name, or the file cannot be written.
    pub fn publish(self) -> io::Result<()> {
        self.finish(|file, target| file.persist_noclobber(target))
    }

    /// Like [`publish`](Self::publish), but in the place of a file that has the name.
    ///
    /// # Errors
    /// When the file cannot be written.
    pub fn replace(self) -> io::Result<()> {
        self.finish(|file, target| file.persist(target))
    }

    fn finish(self, rename: impl FnOnce(TempPath, &Path) -> Result<(), PathPersistError>) -> io::Result<()> {
        self.file().sync_all()?;
        rename(self.file.into_temp_path(), &self.target).map_err(|failed| failed.error)?;
        drop(self.scratch);
        // The name must survive a power cut too. Not every system can sync a folder.
        drop(self.target.parent().map(|folder| File::open(folder)?.sync_all()));
        Ok(())
    }
}
