use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use super::beside;
use crate::error::{Fault, Result};

/// The right to save to a world. The system takes it back when the process ends, however it ends.
///
/// It locks an empty file beside the world, because on Windows, macOS and NFS a lock on the world itself
/// would collide with SQLite's.
pub(crate) struct WriterLock {
    path: PathBuf,
    _file: File,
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
            if !was_removed(&file) {
                return Ok(Self { path, _file: file });
            }
        }
    }
}

/// Whether the last holder removed the file between its being opened and locked here.
#[cfg(unix)]
fn was_removed(file: &File) -> bool {
    use std::os::unix::fs::MetadataExt;
    file.metadata().is_ok_and(|file| file.nlink() == 0)
}

#[cfg(not(unix))]
fn was_removed(_: &File) -> bool {
    false
}

impl Drop for WriterLock {
    fn drop(&mut self) {
        drop(fs::remove_file(&self.path));
    }
}
