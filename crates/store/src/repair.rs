//! Building a sound file from what is left of a damaged one.

use std::path::Path;

use rusqlite::Connection;

use crate::check::{CheckReport, RecordScan};
use crate::disk::{Mark, NewDatabase, Reader, WriterLock, locate, tables};
use crate::error::{Result, StoreError};
use crate::format::key::{Key, Table};
use crate::format::prop;
use crate::format::record::Sections;
use crate::format::small::identity_rows;
use crate::{reading, writing};

/// Checks a world and, if it is damaged, keeps a copy of the file beside it and then rebuilds it from its
/// sound records. A chunk that is [lost](crate::Damage::is_lost) goes back to what the generator makes.
///
/// # Errors
/// When the file is not a whole world that this version can read, a writer has it, or it cannot be
/// written. It is then as it was.
pub fn repair(path: impl AsRef<Path>) -> Result<CheckReport, StoreError> {
    locate(path.as_ref()).and_then(|located| rebuild(&located)).map_err(|failure| failure.at(path.as_ref()))
}

fn rebuild(path: &Path) -> Result<CheckReport> {
    let lock = WriterLock::take(path)?;
    let reader = Reader::open(path, Some(&lock))?;
    let report = reader.read(|connection| RecordScan::take(connection, &mut |_| Ok(())))?.report;
    if report.damage.is_empty() {
        return Ok(report);
    }
    let database = NewDatabase::replacing(path)?;
    database.write(|fresh| reader.read(|damaged| salvage(damaged, fresh)))?;
    drop(reader);
    let backup = database.replace(".damaged")?;
    Ok(CheckReport { backup: Some(backup), ..report })
}

fn salvage(damaged: &Connection, fresh: &mut Connection) -> Result<()> {
    tables::create_all(fresh)?;
    let fresh = fresh.transaction()?;
    let RecordScan { sound, expected, .. } = RecordScan::take(damaged, &mut |row| match row.key.table {
        Table::Columns => Ok(()),
        _ => tables::put(&fresh, row),
    })?;
    let chunks = sound.iter().filter(|key| key.table == Table::Chunks);
    writing::list_in_columns(&fresh, chunks.filter_map(Key::to_chunk))?;
    // A name alone keeps the blocks, and is all that a colour, or a built-in material or prop, needs.
    for key in expected
        .difference(&sound)
        .filter(|key| key.table == Table::Materials || prop::name_in(key).is_some())
    {
        tables::put(&fresh, &Sections::default().pack(key.clone())?)?;
    }
    identity_rows(&reading::identity(&fresh)?)?.iter().try_for_each(|row| tables::put(&fresh, row))?;
    Mark::random().write(&fresh)?;
    Ok(fresh.commit()?)
}
