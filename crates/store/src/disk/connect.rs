//! Telling a world from any other file, and connecting to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::config::DbConfig;
use rusqlite::{Connection, OpenFlags};
use tetravox_files::fs;
use tetravox_platform::IS_BROWSER;

use crate::FORMAT_VERSION;
use crate::error::{Fault, Result, tolerate};

/// "TVOX", in the header field that SQLite keeps for file types.
pub(super) const APPLICATION_ID: i32 = i32::from_be_bytes(*b"TVOX");
/// How many milliseconds, at least, to wait for another connection.
const BUSY_TIMEOUT_MS: i32 = 30_000;
/// In a browser it is the sync that stores a transaction, and it does so atomically.
pub(super) const BROWSER_WRITES: &str = "PRAGMA journal_mode = MEMORY; PRAGMA synchronous = FULL";

pub(super) fn pragma(connection: &Connection, name: &str) -> Result<i64> {
    Ok(connection.pragma_query_value(None, name, |row| row.get(0))?)
}

/// The size that the database has by its header.
pub(super) fn database_bytes(connection: &Connection) -> Result<i64> {
    Ok(pragma(connection, "page_count")? * pragma(connection, "page_size")?)
}

/// The canonical path of a world that this version can read. It writes nothing and takes no lock, so it leaves
/// the databases of other programs alone.
pub(crate) fn locate(path: &Path) -> Result<PathBuf> {
    let path = fs::canonicalize(path).map_err(Fault::reading)?;
    let metadata = fs::metadata(&path).map_err(Fault::reading)?;
    if !metadata.is_file() {
        return Err(Fault::Foreign.into());
    }
    if metadata.len() == 0 {
        return Err(Fault::Empty.into());
    }
    #[cfg(target_family = "wasm")]
    super::browser::set_up()?;
    let escaped: String =
        path.as_os_str().as_encoded_bytes().iter().map(|byte| format!("%{byte:02x}")).collect();
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI;
    let header = Connection::open_with_flags(format!("file:{escaped}?immutable=1"), flags)
        .map_err(|_| Fault::Io(std::io::Error::other("the file cannot be read: check its permissions")))?;
    // With this, SQLite reads the header of a file that is cut short or halfway through a save.
    header.set_db_config(DbConfig::SQLITE_DBCONFIG_WRITABLE_SCHEMA, true)?;
    let field = |name| -> Result<i64> { Ok(tolerate(pragma(&header, name))?.map_err(|_| Fault::Truncated)?) };
    match (field("application_id")? == i64::from(APPLICATION_ID), u32::try_from(field("user_version")?)) {
        (true, Ok(1..=FORMAT_VERSION)) => Ok(path),
        (true, Ok(newer @ 1..)) => Err(Fault::Newer(newer).into()),
        _ => Err(Fault::Foreign.into()),
    }
}

pub(super) fn connect(path: &Path, access: OpenFlags) -> Result<Connection> {
    #[cfg(target_family = "wasm")]
    super::browser::set_up()?;
    let mut connection = Connection::open_with_flags(path, access | OpenFlags::SQLITE_OPEN_NO_MUTEX)?;
    // SQLite's own handler backs off to 100 ms, and so misses the gaps between frequent saves.
    connection.busy_handler(Some(|tries| {
        tetravox_platform::sleep(Duration::from_millis(1));
        tries < BUSY_TIMEOUT_MS
    }))?;
    // A world's file is untrusted, so its triggers and views must not run.
    for feature in [DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER, DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW] {
        connection.set_db_config(feature, false)?;
    }
    Ok(connection)
}

/// Each save connects anew, and so sees whether the file has become writable or stopped being so.
pub(crate) fn connect_for_saving(path: &Path) -> Result<Connection> {
    // Root could write anyway, but the read-only permission says what the owner wants.
    #[cfg(not(target_family = "wasm"))]
    if path.metadata().map_err(Fault::reading)?.permissions().readonly() {
        return Err(Fault::ReadOnly.into());
    }
    let connection = connect(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.execute_batch(match IS_BROWSER {
        true => BROWSER_WRITES,
        // EXTRA also syncs the removal of the journal, which is the moment of commit.
        false => "PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON",
    })?;
    connection.execute_batch("PRAGMA cell_size_check = ON; PRAGMA cache_size = -65536")?;
    Ok(connection)
}
