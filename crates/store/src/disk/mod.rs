//! Files, locks and SQL.
//!
//! The file uses SQLite's rollback journal, not a write-ahead log: whatever has been saved is in the one
//! file, and reading it makes no others. While a world may be open, only SQLite opens its file, because
//! closing any descriptor of a file drops all of the process's POSIX locks on it. The exception is
//! the copy of a killed writer's file, when the reader holds no lock.

#[cfg(target_family = "wasm")]
mod browser;
mod connect;
mod fingerprint;
#[cfg(not(target_family = "wasm"))]
mod journal;
mod lock;
mod memory_copy;
mod new_database;
mod reader;
pub(crate) mod tables;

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
