use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::fs::inode;

/// An exclusive lock on an empty file, which goes when it is dropped. The system releases the lock when the process
/// ends, however it ends.
#[derive(Debug)]
pub struct LockFile {
    path: PathBuf,
    file: File,
}

impl LockFile {
    /// Takes it, unless someone holds it. Where the file system has no locks, nobody does.
    ///
    /// # Errors
    /// When the file cannot be made.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        loop {
            // Windows cannot lock a file that is open only for appending.
            let created = File::options().write(true).create(true).truncate(false).open(path);
            let file = created.or_else(|error| File::open(path).map_err(|_| error))?;
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Ok(None);
            }
            // The last holder may have removed the file between its being opened and locked here.
            let lock = Self { path: path.to_owned(), file };
            if lock.is_at_its_path() {
                return Ok(Some(lock));
            }
        }
    }

    fn is_at_its_path(&self) -> bool {
        self.path
            .metadata()
            .is_ok_and(|named| self.file.metadata().is_ok_and(|own| inode(&own) == inode(&named)))
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        // If someone has removed the file, one that has its name now is another holder's.
        if self.is_at_its_path() {
            drop(fs::remove_file(&self.path));
        }
    }
}
