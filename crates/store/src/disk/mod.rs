//! Files, locks and SQL.
//!
//! The file uses SQLite's rollback journal, not a write-ahead log: whatever has been saved is in the one
//! file, and reading it makes no others. While a world may be open, only SQLite opens its file, because
//! closing any descriptor of a file drops all of the process's POSIX locks on it. The exception is
//! the copy of a killed writer's file, when the reader holds no lock.

mod connect;
mod fingerprint;
mod lock;
mod memory_copy;
mod new_database;
mod reader;
pub(crate) mod tables;

use std::fs::Metadata;
use std::path::{Path, PathBuf};

pub(crate) use connect::{connect_for_saving, locate};
pub(crate) use fingerprint::Mark;
pub(crate) use lock::WriterLock;
pub(crate) use new_database::{NewDatabase, copy_pages, unused_path};
pub(crate) use reader::Reader;

/// The path with a suffix added to its file name.
pub(crate) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

pub(crate) fn journal_of(path: &Path) -> PathBuf {
    beside(path, "-journal")
}

/// A file's device and inode numbers, which tell it from another that has taken its name.
#[cfg(unix)]
fn inode(file: &Metadata) -> Option<[u64; 2]> {
    use std::os::unix::fs::MetadataExt;
    Some([file.dev(), file.ino()])
}

/// Windows does not let a file that SQLite has open be removed or replaced.
#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<[u64; 2]> {
    None
}
