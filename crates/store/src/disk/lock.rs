use std::path::Path;

use tetravox_files::LockFile;

use super::beside;
use crate::error::{Fault, Result};

/// The exclusive lock that a world's writer holds. Where the file system has no locks, saves still notice another
/// writer's.
///
/// It locks an empty file beside the world, because on Windows, macOS and NFS a lock on the world itself
/// would collide with SQLite's.
pub(crate) struct WriterLock {
    _file: LockFile,
}

impl WriterLock {
    pub(crate) fn take(world: &Path) -> Result<Self> {
        let taken = LockFile::take(&beside(world, "-lock")).map_err(Fault::writing)?;
        Ok(Self { _file: taken.ok_or(Fault::InUse)? })
    }
}
