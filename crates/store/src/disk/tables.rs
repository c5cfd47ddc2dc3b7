//! Every SQL statement on the tables.

use rusqlite::types::{Assign, ValueRef};
use rusqlite::{Connection, OptionalExtension, ToSql};

use super::connect::APPLICATION_ID;
use crate::FORMAT_VERSION;
use crate::error::Result;
use crate::format::key::{Key, Table};
use crate::format::record::Row;

/// Several chunks fit on a page of this size, so little of it is wasted.
const PAGE_SIZE: usize = 8192;

impl ToSql for Key {
    fn to_sql(&self, parameter: Assign<'_>) -> rusqlite::Result<()> {
        let as_value = if self.table.is_spatial() { ValueRef::Blob } else { ValueRef::Text };
        as_value(&self.bytes).to_sql(parameter)
    }
}

/// Damage can change a value's type. Its checksum decides whether it is any good.
fn bytes(row: &rusqlite::Row<'_>, column: usize) -> rusqlite::Result<Vec<u8>> {
    Ok(row.get_ref(column)?.as_bytes().unwrap_or_default().to_vec())
}

pub(crate) fn create_all(connection: &Connection) -> Result<()> {
    connection.execute_batch(&format!(
        "PRAGMA page_size = {PAGE_SIZE};
         PRAGMA application_id = {APPLICATION_ID};
         PRAGMA user_version = {FORMAT_VERSION}"
    ))?;
    for table in Table::ALL {
        let (name, key) = (table.name(), if table.is_spatial() { "BLOB" } else { "TEXT" });
        connection.execute_batch(&format!("CREATE TABLE {name} (key {key} PRIMARY KEY, record BLOB)"))?;
    }
    Ok(())
}

pub(super) fn require_all(connection: &Connection) -> Result<()> {
    for table in Table::ALL {
        connection.prepare(&format!("SELECT key, record FROM {}", table.name()))?;
    }
    Ok(())
}

pub(crate) fn get(connection: &Connection, key: &Key) -> Result<Option<Row>> {
    let sql = format!("SELECT record FROM {} WHERE key = ?", key.table.name());
    let record = connection.prepare_cached(&sql)?.query_row([key], |row| bytes(row, 0)).optional()?;
    Ok(record.map(|record| Row { key: key.clone(), record }))
}

pub(crate) fn put(connection: &Connection, Row { key, record }: &Row) -> Result<()> {
    let table = key.table.name();
    let sql = format!("INSERT INTO {table} VALUES (?1, ?2) ON CONFLICT (key) DO UPDATE SET record = ?2");
    connection.prepare_cached(&sql)?.execute((key, record))?;
    Ok(())
}

pub(crate) fn remove(connection: &Connection, key: &Key) -> Result<()> {
    connection.prepare_cached(&format!("DELETE FROM {} WHERE key = ?", key.table.name()))?.execute([key])?;
    Ok(())
}

/// The keys from one to another, both included.
pub(crate) fn keys_between(connection: &Connection, first: &Key, last: &Key) -> Result<Vec<Key>> {
    let table = first.table;
    let sql = format!("SELECT key FROM {} WHERE key BETWEEN ? AND ?", table.name());
    let mut statement = connection.prepare_cached(&sql)?;
    let keys = statement.query_map([first, last], |row| Ok(Key { table, bytes: bytes(row, 0)? }))?;
    Ok(keys.collect::<Result<_, _>>()?)
}

/// Visits the keys of a table as its index has them.
pub(crate) fn scan_index(connection: &Connection, table: Table, mut visit: impl FnMut(Key)) -> Result<()> {
    let mut statement = connection.prepare(&format!("SELECT key FROM {} ORDER BY key", table.name()))?;
    for bytes in statement.query_map([], |row| bytes(row, 0))? {
        visit(Key { table, bytes: bytes? });
    }
    Ok(())
}

/// Visits the rows of a table without its index.
pub(crate) fn scan_rows(
    connection: &Connection,
    table: Table,
    mut visit: impl FnMut(Row) -> Result<()>,
) -> Result<()> {
    let mut statement =
        connection.prepare(&format!("SELECT key, record FROM {} NOT INDEXED", table.name()))?;
    let read = |row: &rusqlite::Row<'_>| {
        Ok(Row { key: Key { table, bytes: bytes(row, 0)? }, record: bytes(row, 1)? })
    };
    statement.query_map([], read)?.try_for_each(|row| visit(row?))
}

/// The first problem that SQLite's `integrity_check` reports.
pub(crate) fn first_integrity_error(connection: &Connection) -> Result<Option<String>> {
    let verdict: String = connection.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?;
    Ok(verdict.lines().last().filter(|&line| line != "ok").map(str::to_owned))
}
