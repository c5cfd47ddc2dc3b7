use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::{beside, inode};
use crate::error::{Fault, Result};

/// The exclusive lock that a world's writer holds. The system releases it when the process ends, however it
/// ends.
///
/// It locks an empty file beside the world, because on Windows, macOS and NFS a lock on the world itself
/// would collide with SQLite's.
pub(crate) struct WriterLock {
    path: PathBuf,
    file: File,
}

impl WriterLock {
    pub(crate) fn take(world: &Path) -> Result<Self> {
        let path = beside(world, "-lock");
        loop {
            // Windows cannot lock a file that is open only for appending.
            let created = File::options().write(true).create(true).truncate(false).open(&path);
            let file = created.or_else(|error| File::open(&path).map_err(|_| Fault::writing(error)))?;
            // Where the file system has no locks, saves still notice another writer's.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(Fault::InUse.into());
            }
            // The last holder may have removed the file between its being opened and locked here.
            let lock = Self { path: path.clone(), file };
            if lock.is_at_its_path() {
                return Ok(lock);
            }
        }
    }

    fn is_at_its_path(&self) -> bool {
        self.path
            .metadata()
            .is_ok_and(|named| self.file.metadata().is_ok_and(|own| inode(&own) == inode(&named)))
    }
}

impl Drop for WriterLock {
    fn drop(&mut self) {
        // If someone has removed the file, one that has its name now is another writer's.
        if self.is_at_its_path() {
            drop(fs::remove_file(&self.path));
        }
    }
}
