//! The part of `std::fs` that the engine uses. A folder exists while it holds a file.
#![expect(missing_docs, reason = "the items are those of the desktop's module")]

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tetravox_platform::browser::page;

use super::atomic::AtomicFile;
pub use super::file::File;
pub use super::storage::Metadata;
use super::storage::{self, key};

/// An open file answers from memory, since the store asks before every read.
pub fn metadata(path: impl AsRef<Path>) -> io::Result<Metadata> {
    let path = key(path.as_ref());
    File::if_open(&path).map_or_else(|| storage::metadata(&path), |file| Ok(file.metadata()))
}

pub fn is_taken(path: &Path) -> bool {
    metadata(path).is_ok()
}

pub fn is_file(path: &Path) -> bool {
    metadata(path).is_ok_and(|found| !found.folder)
}

pub fn is_dir(path: &Path) -> bool {
    metadata(path).is_ok_and(|found| found.folder)
}

pub fn canonicalize(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    metadata(&path).map(|_| key(path.as_ref()).into())
}

pub fn list(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let names: Vec<String> = page::ask("list", &key(folder))?;
    Ok(names.into_iter().map(|name| folder.join(name)).collect())
}

pub fn create_dir_all(_: impl AsRef<Path>) -> io::Result<()> {
    Ok(())
}

pub fn read(path: impl AsRef<Path>) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.read_to_end(&mut bytes).map(|_| bytes)
}

pub fn write(path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let output = AtomicFile::new(path.as_ref())?;
    output.file().write_all(bytes.as_ref())?;
    output.replace()
}

pub fn remove_file(path: impl AsRef<Path>) -> io::Result<()> {
    let path = key(path.as_ref());
    page::ask("remove", &path).map(|()| File::forget(&path))
}

pub fn temp_dir() -> PathBuf {
    super::file::TEMPORARY_FOLDER.into()
}

pub fn tempfile_in(_: impl AsRef<Path>) -> io::Result<File> {
    Ok(File::temporary())
}

pub fn inode(_: &Metadata) -> Option<[u64; 2]> {
    None
}
