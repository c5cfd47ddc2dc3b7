//! The page's requests for files.

use std::io;
use std::path::{Component, Path};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetravox_platform::browser::page;
use tetravox_platform::{SystemTime, block_on};

use super::contents::Contents;

/// A path in the one spelling that the page knows. The current folder is the root.
pub(super) fn key(path: &Path) -> String {
    let mut names = Vec::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => names.push(name.to_string_lossy()),
            Component::ParentDir => drop(names.pop()),
            _ => {}
        }
    }
    format!("/{}", names.join("/"))
}

/// What is known of a file or a folder.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub struct Metadata {
    pub(super) length: u64,
    /// In milliseconds since 1970. Every write makes it larger, so it is also the file's version.
    pub(super) modified: u64,
    #[serde(default)]
    pub(super) folder: bool,
}

#[expect(missing_docs, clippy::len_without_is_empty, reason = "they are those of `std::fs::Metadata`")]
impl Metadata {
    pub fn len(&self) -> u64 {
        self.length
    }

    pub fn is_file(&self) -> bool {
        !self.folder
    }

    pub fn modified(&self) -> io::Result<SystemTime> {
        Ok(SystemTime::UNIX_EPOCH + Duration::from_millis(self.modified))
    }
}

pub(super) fn metadata(path: &str) -> io::Result<Metadata> {
    page::ask("metadata", &path)
}

pub(super) fn read(path: &str) -> io::Result<(Contents, u64)> {
    let (metadata, bytes) = block_on(page::start::<Metadata>("read", &path, &[]))?;
    let mut contents = Contents::default();
    contents.write_at(0, &bytes);
    Ok((contents, metadata.modified))
}

/// What a write must find under the file's name.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Expected {
    Anything,
    Nothing,
    #[serde(untagged)]
    Version(u64),
}

/// Stores the blocks that differ from `stored` in one transaction, and gives the new version.
pub(super) fn write(
    path: &str,
    contents: &Contents,
    stored: &Contents,
    expected: Expected,
) -> io::Result<u64> {
    let (numbers, blocks): (Vec<usize>, Vec<&[u8]>) = contents.changed_since(stored).unzip();
    let arguments = serde_json::json!({ "path": path, "length": contents.length(), "blocks": numbers, "expected": expected });
    Ok(block_on(page::start("write", &arguments, &blocks.concat()))?.0)
}
