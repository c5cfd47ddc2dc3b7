use std::io;
use std::path::{Path, PathBuf};

use super::contents::Contents;
use super::file::{File, TEMPORARY_FOLDER};
use super::storage::{self, Expected};

/// A file that appears under its name whole or not at all.
#[derive(Debug)]
pub struct AtomicFile {
    file: File,
    target: PathBuf,
}

#[expect(missing_docs, reason = "they are those of the desktop's type")]
impl AtomicFile {
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = PathBuf::from(storage::key(target));
        if target.starts_with(TEMPORARY_FOLDER) {
            return Err(io::ErrorKind::ReadOnlyFilesystem.into());
        }
        Ok(Self { file: File::temporary(), target })
    }

    pub fn replacing(target: &Path) -> io::Result<Self> {
        Self::new(target)
    }

    pub fn file(&self) -> &File {
        &self.file
    }

    pub fn path(&self) -> &Path {
        self.file.path()
    }

    pub fn target(&self) -> &Path {
        &self.target
    }

    /// The file is in memory until it gets its name.
    pub fn sync(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn publish(self) -> io::Result<()> {
        self.store(Expected::Nothing)
    }

    pub fn replace(self) -> io::Result<()> {
        self.store(Expected::Anything)
    }

    fn store(self, expected: Expected) -> io::Result<()> {
        let path = storage::key(&self.target);
        storage::write(&path, &self.file.snapshot().0, &Contents::default(), expected)?;
        File::forget(&path);
        Ok(())
    }
}
