//! Turning a batch of changes into rows.

use std::collections::{BTreeMap, BTreeSet};

use rusqlite::Connection;
use tetravox_chunk::{ChunkPos, ColumnPos};
use tetravox_world::Batch;

use crate::catalog::{Additions, Catalog};
use crate::disk::tables;
use crate::error::{Result, tolerate};
use crate::format::chunk::Used;
use crate::format::key::{Key, Table};
use crate::format::record::Row;
use crate::format::{chunk, small};
use crate::reading;

/// A batch that is encoded and compressed before its transaction begins, since that locks readers out.
pub(crate) struct EncodedBatch {
    pub additions: Additions,
    pub rows: Vec<Row>,
    pub removed: Vec<Key>,
    chunks: Vec<ChunkPos>,
}

impl EncodedBatch {
    pub(crate) fn new(batch: &Batch, catalog: &Catalog) -> Result<Self> {
        let (mut rows, mut removed, mut used) = (Vec::new(), Vec::new(), Used::default());
        for (position, chunk) in &batch.chunks {
            rows.push(chunk::encode(chunk, &batch.materials, &mut used).pack(Key::chunk(*position))?);
        }
        for (name, value) in &batch.data {
            let key = Key::named(Table::Data, name);
            match value {
                Some(value) => rows.push(small::encode_value(value).pack(key)?),
                None => removed.push(key),
            }
        }
        rows.sort_unstable_by(|a, b| a.key.cmp(&b.key));
        let (additions, definitions) = catalog.additions(&batch.materials, used)?;
        rows.extend(definitions);
        if !rows.is_empty() {
            removed.extend(catalog.dropped_colors(&batch.materials));
        }
        Ok(Self { additions, rows, removed, chunks: batch.chunks.iter().map(|&(at, _)| at).collect() })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.removed.is_empty()
    }

    pub(crate) fn write(&self, connection: &Connection) -> Result<()> {
        list_in_columns(connection, self.chunks.iter().copied())?;
        self.rows.iter().try_for_each(|row| tables::put(connection, row))?;
        self.removed.iter().try_for_each(|key| tables::remove(connection, key))
    }
}

pub(crate) fn list_in_columns(connection: &Connection, chunks: impl Iterator<Item = ChunkPos>) -> Result<()> {
    let mut columns: BTreeMap<ColumnPos, BTreeSet<i32>> = BTreeMap::new();
    chunks.for_each(|position| _ = columns.entry(position.column()).or_default().insert(position.y));
    for (column, mut heights) in columns {
        heights.extend(tolerate(reading::heights(connection, column))?.unwrap_or_default());
        tables::put(connection, &small::encode_heights(&heights).pack(Key::column(column))?)?;
    }
    Ok(())
}
