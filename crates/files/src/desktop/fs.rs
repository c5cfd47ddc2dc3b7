//! The part of `std::fs` that the engine uses. A browser has its own version of each item.

pub use std::env::temp_dir;
pub use std::fs::{File, Metadata, canonicalize, create_dir_all, metadata, read, remove_file, write};
use std::io;
use std::path::{Path, PathBuf};

pub use tempfile::tempfile_in;

/// Whether anything has the name, even a broken link.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Whether it leads to a file.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

/// Whether it leads to a folder.
pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// The paths in a folder, in no order.
///
/// # Errors
/// When it cannot be read.
pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
}

/// A file's device and inode numbers, which tell it from another that has taken its name. Windows has no need of
/// them, since it does not let an open file be removed or replaced.
pub fn inode(_file: &Metadata) -> Option<[u64; 2]> {
    cfg_select! {
        unix => {
            use std::os::unix::fs::MetadataExt;
            Some([_file.dev(), _file.ino()])
        }
        _ => None,
    }
}
