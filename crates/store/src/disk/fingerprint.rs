//! Telling whether the file at a path is still the one that a writer opened.
//!
//! A lock keeps other writers out, but not `rm`, `mv` or `cp`. The first two show in the file's inode. `cp`
//! keeps the inode, so every save also writes a new random token, the [`Mark`], into the file.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::time::Duration;

use rusqlite::{Connection, OpenFlags};
use tetravox_files::fs::{self, Metadata, inode};
use tetravox_platform::SystemTime;
use tetravox_world::Identity;

use super::connect::{connect, pragma};
use super::tables;
use crate::error::{Failure, Fault, Result, tolerate};
use crate::format::key::{Key, Table};
use crate::format::small::encode_value;
use crate::reading;

/// File times advance in ticks, so a file that changed less than this long ago could change again and keep its
/// stamp. Git calls such a file "racily clean".
const CLOCK_TICK: Duration = Duration::from_millis(20);

/// A random token that each save writes into the file, to tell that save from any other. A file that was never
/// saved to may have none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mark(Option<Vec<u8>>);

impl Mark {
    pub(crate) fn random() -> Self {
        Self(Some(RandomState::new().hash_one(()).to_le_bytes().into()))
    }

    pub(crate) fn read(connection: &Connection) -> Result<Self> {
        Ok(Self(tolerate(reading::value(connection, &Self::key()))?.ok().flatten()))
    }

    pub(crate) fn write(&self, connection: &Connection) -> Result<()> {
        self.0.iter().try_for_each(|bytes| tables::put(connection, &encode_value(bytes).pack(Self::key())?))
    }

    fn key() -> Key {
        Key::named(Table::Meta, "writer")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileState {
    Ours,
    /// The path leads to another file or to none. Ours can still be read where it is open.
    Moved,
    /// Another program has written to it.
    Overwritten,
}

/// File metadata from `stat`: a cheap way to see that a file may have changed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    inode: Option<[u64; 2]>,
    length: u64,
    modified: Option<SystemTime>,
    /// `cp -p` sets the time of modification back, but cannot set this.
    status_changed: Option<[i64; 2]>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self {
            inode: inode(&file),
            length: file.len(),
            modified: file.modified().ok(),
            status_changed: status_changed(&file),
        })
    }

    fn is_settled(&self) -> bool {
        !self.modified.is_some_and(|time| time.elapsed().is_ok_and(|age| age < CLOCK_TICK))
    }
}

#[cfg(unix)]
fn status_changed(file: &Metadata) -> Option<[i64; 2]> {
    use std::os::unix::fs::MetadataExt;
    Some([file.ctime(), file.ctime_nsec()])
}

#[cfg(not(unix))]
fn status_changed(_: &Metadata) -> Option<[i64; 2]> {
    None
}

/// The facts by which a writer recognises its own file: the inode, the generator and the latest save's mark.
pub(crate) struct Fingerprint {
    inode: Option<[u64; 2]>,
    generator: Identity,
    /// The mark that the file is known to have had, then those of saves that may have gone through since.
    marks: Vec<Mark>,
    /// SQLite's count of the changes that it has noticed, until this writer makes one. It catches a restored
    /// backup that has the world's own mark, as one from a version that reused marks can.
    data_version: Option<i64>,
    state: FileState,
    /// The stamp for which the state is known to hold.
    checked: Option<Stamp>,
}

impl Fingerprint {
    pub(crate) fn new(path: &Path, connection: &Connection) -> Result<Self> {
        let stamp = Stamp::of(path);
        Ok(Self {
            inode: stamp.and_then(|stamp| stamp.inode),
            generator: reading::identity(connection)?,
            marks: vec![Mark::read(connection)?],
            data_version: Some(pragma(connection, "data_version")?),
            state: FileState::Ours,
            checked: stamp.filter(Stamp::is_settled),
        })
    }

    /// As of the latest check.
    pub(crate) fn state(&self) -> FileState {
        self.state
    }

    /// Makes the next check read the file whatever its stamp, which on some file systems ticks once in 2 s.
    pub(crate) fn distrust_stamp(&mut self) {
        self.checked = None;
    }

    /// Brings the state up to date. It reads the file only if its stamp has changed. `connection` is the one
    /// that the fingerprint was taken with.
    pub(crate) fn check(&mut self, path: &Path, connection: &Connection) {
        let stamp = Stamp::of(path);
        if stamp.is_some() && stamp == self.checked {
            return;
        }
        let settled = stamp.filter(Stamp::is_settled);
        self.state = if stamp.is_none_or(|stamp| stamp.inode != self.inode) {
            FileState::Moved
        } else {
            match self.has_our_contents(path, connection) {
                Ok(true) => FileState::Ours,
                Ok(false) | Err(Failure::Fault(Fault::Damaged(_) | Fault::Foreign)) => FileState::Overwritten,
                // A file that cannot be read just now proves nothing. A save reads the mark again anyway.
                Err(_) => return,
            }
        };
        self.checked = settled;
    }

    fn has_our_contents(&self, path: &Path, connection: &Connection) -> Result<bool> {
        // An old connection trusts its cached pages if the new contents have had as many saves.
        let mut fresh = connect(path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        let fresh = fresh.transaction()?;
        Ok(self.marks.contains(&Mark::read(&fresh)?)
            && reading::identity(&fresh)? == self.generator
            && (self.data_version.is_none()
                || self.data_version == Some(pragma(connection, "data_version")?)))
    }

    /// Records the mark that a save is about to write, and returns the marks that the file may have now.
    pub(crate) fn begin_save(&mut self, mark: &Mark) -> Vec<Mark> {
        self.data_version = None;
        self.marks.push(mark.clone());
        self.marks.clone()
    }

    /// Records that a save has committed, so that a backup from before it no longer passes for the file.
    pub(crate) fn end_save(&mut self, mark: Mark) {
        self.marks = vec![mark];
    }
}
