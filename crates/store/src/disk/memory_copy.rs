//! An open world's records in memory, from which it is rescued if another program overwrites its file.

use std::collections::BTreeMap;

use rusqlite::Connection;

use super::connect::database_bytes;
use super::tables;
use crate::error::{Result, tolerate};
use crate::format::key::{Key, Table};
use crate::format::record::Row;
use crate::writing::list_in_columns;

/// A file of up to this many bytes, which is some thousands of edited chunks, is read whole when it is opened.
/// Of a larger one, the records are kept as they are read or saved.
const SMALL_FILE: i64 = 4 << 20;
const MOST_BYTES: usize = 32 << 20;
/// The memory that a record takes beyond its own bytes.
const OVERHEAD: usize = 128;

pub(crate) struct MemoryCopy {
    /// Without the columns, which follow from the chunks.
    records: BTreeMap<Key, Vec<u8>>,
    bytes: usize,
    is_whole: bool,
}

impl MemoryCopy {
    pub(crate) fn new(connection: &Connection) -> Result<Self> {
        let is_small = database_bytes(connection)? <= SMALL_FILE;
        let mut copy = Self { records: BTreeMap::new(), bytes: 0, is_whole: is_small };
        let wanted = [Table::Meta, Table::Materials, Table::Data, Table::Chunks];
        for table in wanted.into_iter().filter(|&table| is_small || is_essential(table)) {
            let scan = tables::scan_rows(connection, table, |row| {
                copy.put(&row);
                Ok(())
            });
            copy.is_whole &= tolerate(scan)?.is_ok();
        }
        Ok(copy)
    }

    /// Whether it has every record of the file.
    pub(crate) fn is_whole(&self) -> bool {
        self.is_whole
    }

    /// Keeps a record that has been read, unless a save has put a later one here meanwhile.
    pub(crate) fn offer(&mut self, row: &Row) {
        if !self.is_whole && !self.records.contains_key(&row.key) {
            self.put(row);
        }
    }

    pub(crate) fn put(&mut self, Row { key, record }: &Row) {
        self.remove(key);
        if self.bytes + record.len() > MOST_BYTES && !is_essential(key.table) {
            self.is_whole = false;
            return;
        }
        self.bytes += record.len() + OVERHEAD;
        self.records.insert(key.clone(), record.clone());
    }

    pub(crate) fn remove(&mut self, key: &Key) {
        self.bytes -= self.records.remove(key).map_or(0, |record| record.len() + OVERHEAD);
    }

    /// Builds an in-memory SQLite database from these records.
    pub(crate) fn connect(&self) -> Result<Connection> {
        let connection = Connection::open_in_memory()?;
        tables::create_all(&connection)?;
        for (key, record) in &self.records {
            tables::put(&connection, &Row { key: key.clone(), record: record.clone() })?;
        }
        let chunks = self.records.keys().filter(|key| key.table == Table::Chunks);
        list_in_columns(&connection, chunks.filter_map(Key::to_chunk))?;
        Ok(connection)
    }
}

/// Whether no chunk makes sense without the table.
fn is_essential(table: Table) -> bool {
    matches!(table, Table::Meta | Table::Materials)
}
