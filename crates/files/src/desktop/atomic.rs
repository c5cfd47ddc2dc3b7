use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, PathPersistError, TempPath};

use super::{Scratch, fs};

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

    /// Starts one that is to [replace](Self::replace) a file, with that file's permissions if it exists.
    ///
    /// # Errors
    /// As for [`new`](Self::new), and when that file is read-only.
    pub fn replacing(target: &Path) -> io::Result<Self> {
        let permissions = target.metadata().ok().map(|about| about.permissions());
        // Root could write anyway, but the permission says what the owner wants.
        if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let output = Self::new(target)?;
        permissions.map_or(Ok(()), |permissions| output.file().set_permissions(permissions))?;
        Ok(output)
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

    /// Waits until what has been written is on the disk.
    ///
    /// # Errors
    /// When the disk is full or failing.
    pub fn sync(&self) -> io::Result<()> {
        let synced = self.file().sync_all();
        // macOS refuses its full sync on network shares. SQLite falls back on the plain one too.
        #[cfg(target_vendor = "apple")]
        let synced = synced.or_else(|_| Ok(rustix::fs::fsync(self.file())?));
        synced
    }

    /// Gives the file its name, and returns once it would survive a power cut.
    ///
    /// # Errors
    /// When something has the name, or the file cannot be written.
    pub fn publish(self) -> io::Result<()> {
        self.finish(|file, target| match file.persist_noclobber(target) {
            // Some network shares have neither an exclusive rename nor hard links.
            Err(refused) if !fs::is_taken(target) => refused.path.persist(target),
            outcome => outcome,
        })
    }

    /// Like [`publish`](Self::publish), but in the place of a file that has the name.
    ///
    /// # Errors
    /// When the file cannot be written.
    pub fn replace(self) -> io::Result<()> {
        self.finish(|file, target| file.persist(target))
    }

    fn finish(self, rename: impl FnOnce(TempPath, &Path) -> Result<(), PathPersistError>) -> io::Result<()> {
        self.sync()?;
        rename(self.file.into_temp_path(), &self.target).map_err(|failed| failed.error)?;
        drop(self.scratch);
        // The name must survive a power cut too. Not every system can sync a folder.
        drop(self.target.parent().map(|folder| File::open(folder)?.sync_all()));
        Ok(())
    }
}
