//! The rollback journal that a killed writer has left.

use std::io;
use std::path::{Path, PathBuf};

use tetravox_files::{Scratch, fs};

use super::{connect_for_saving, journal_of};
use crate::error::{Fault, Result};

/// Clears it, if there is one. SQLite rolls back a half-made save by itself, but leaves the journal of one that had
/// only just begun.
pub(super) fn clear(path: &Path) -> Result<()> {
    if !fs::is_file(&journal_of(path)) {
        return Ok(());
    }
    let connection = connect_for_saving(path)?;
    connection.execute_batch("BEGIN IMMEDIATE")?;
    Ok(fs::remove_file(journal_of(path)).map_err(Fault::Io)?)
}

/// A copy of a file with its journal, which can be rolled back in its place.
pub(super) struct PrivateCopy(Scratch);

impl PrivateCopy {
    /// `None` means that a new writer got there meanwhile.
    pub(super) fn of(path: &Path) -> Result<Option<Self>> {
        let stamp =
            || fs::metadata(journal_of(path)).and_then(|file| Ok((file.len(), file.modified()?))).ok();
        let (before, folder) = (stamp(), Scratch::new_in(&fs::temp_dir()).map_err(Fault::writing)?);
        // Not `fs::copy`, which would make the copy of a read-only file read-only.
        let copy = |from: &Path, to: &Path| io::copy(&mut fs::File::open(from)?, &mut fs::File::create(to)?);
        let own = Self(folder);
        let copied = copy(&journal_of(path), &journal_of(&own.path())).and_then(|_| copy(path, &own.path()));
        if before.is_none() || stamp() != before {
            return Ok(None);
        }
        copied.map_err(Fault::writing)?;
        Ok(Some(own))
    }

    pub(super) fn path(&self) -> PathBuf {
        self.0.path().join("world")
    }
}
