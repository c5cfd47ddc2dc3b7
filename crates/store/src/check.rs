//! The integrity check: it reads every record, both by a table scan and through the index.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use tetravox_chunk::internal::codec::{Message, MessageKind};
use tetravox_chunk::{ChunkPos, ColumnPos, Materials};

use crate::disk::{Reader, locate, tables};
use crate::error::{Failure, Fault, Result, StoreError, tolerate};
use crate::format::chunk::SavedChunk;
use crate::format::key::{Key, Table};
use crate::format::record::Row;
use crate::format::{material, prop, small};
use crate::reading::LOST;

/// The result of [`check`] or [`repair`](crate::repair).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckReport {
    /// How many saved chunks are intact.
    pub chunks: usize,
    /// The damage that was found: none in an intact world.
    pub damage: Vec<Damage>,
    /// The backup that a repair made of the damaged file.
    pub backup: Option<PathBuf>,
}

/// One thing that is not as it was saved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Damage {
    /// What is damaged.
    pub part: FilePart,
    /// A description of the damage.
    pub cause: String,
    /// Whether a repair has to give the part up.
    pub is_lost: bool,
}

/// A part of a world's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FilePart {
    /// A saved chunk.
    Chunk(ChunkPos),
    /// The list of a column's saved chunks.
    Column(ColumnPos),
    /// The material with this name.
    Material(String),
    /// The data under this key.
    Data(String),
    /// The file's own record with this name, such as `generator`.
    Meta(String),
    /// SQLite's pages and indexes.
    Structure,
    /// The prop with this name.
    Prop(String),
}

impl FilePart {
    fn of(key: &Key) -> Self {
        match key.table {
            Table::Meta => prop::name_in(key).map_or_else(|| Self::Meta(key.to_name()), Self::Prop),
            Table::Materials => Self::Material(key.to_name()),
            Table::Data => Self::Data(key.to_name()),
            Table::Columns => key.to_column().map_or(Self::Structure, Self::Column),
            Table::Chunks => key.to_chunk().map_or(Self::Structure, Self::Chunk),
        }
    }
}

impl fmt::Display for FilePart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chunk(position) => write!(f, "chunk {position} (cells {})", position.region()),
            Self::Column(ColumnPos { x, z }) => write!(f, "the list of column {x},{z}"),
            Self::Material(name) => write!(f, "the material {name:?}"),
            Self::Prop(name) => write!(f, "the prop {name:?}"),
            Self::Data(key) => write!(f, "the data {key:?}"),
            Self::Meta(name) => write!(f, "the record {name:?}"),
            Self::Structure => write!(f, "the file's structure"),
        }
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is damaged: {}", self.part, self.cause)
    }
}

/// Reads all of a world and reports its damage, without changing its file.
///
/// # Errors
/// When the file is not a whole world that this version can read.
pub fn check(path: impl AsRef<Path>) -> Result<CheckReport, StoreError> {
    let reader = locate(path.as_ref()).and_then(|located| Reader::open(&located, None));
    let scan =
        reader.and_then(|reader| reader.read(|connection| RecordScan::take(connection, &mut |_| Ok(()))));
    scan.map(|scan| scan.report).map_err(|failure| failure.at(path.as_ref()))
}

#[derive(Default)]
pub(crate) struct RecordScan {
    pub report: CheckReport,
    /// The keys that have a sound record.
    pub sound: BTreeSet<Key>,
    /// The keys that sound records refer to: a column's chunks, a chunk's props, and the materials of both.
    pub expected: BTreeSet<Key>,
}

impl RecordScan {
    /// Scans the whole file, and calls `keep` with each intact row.
    pub(crate) fn take(connection: &Connection, keep: &mut dyn FnMut(&Row) -> Result<()>) -> Result<Self> {
        let mut scan = Self { expected: small::identity_keys().into(), ..Self::default() };
        // Each table comes after those that refer to it.
        for table in [Table::Data, Table::Columns, Table::Chunks, Table::Meta, Table::Materials] {
            scan.read_table(connection, table, keep)?;
        }
        let chunks = Vec::from_iter(scan.sound.iter().filter(|key| key.table == Table::Chunks));
        let unlisted = chunks.iter().filter(|key| !scan.expected.contains(key));
        let columns = BTreeSet::from_iter(unlisted.filter_map(|key| key.to_column()));
        scan.report.chunks = chunks.len();
        for column in columns {
            scan.note(FilePart::Column(column), "it lacks a saved chunk".into(), false);
        }
        if let Some(error) = tolerate(tables::first_integrity_error(connection))?.unwrap_or_else(Some) {
            scan.note(FilePart::Structure, error, false);
        }
        Ok(scan)
    }

    fn note(&mut self, part: FilePart, cause: String, is_lost: bool) {
        self.report.damage.push(Damage { part, cause, is_lost });
    }

    /// A row can be reached by walking the table or through its index, and damage seldom blocks both.
    fn read_table(
        &mut self,
        connection: &Connection,
        table: Table,
        keep: &mut dyn FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let mut suspects = BTreeMap::new();
        let walk = tables::scan_rows(connection, table, |row| {
            let flaw = self.admit(&row, keep)?.err();
            suspects.insert(row.key, flaw);
            Ok(())
        });
        let list = tables::scan_index(connection, table, |key| _ = suspects.entry(key).or_default());
        for cause in [tolerate(walk)?, tolerate(list)?].into_iter().filter_map(Result::err) {
            self.note(FilePart::Structure, format!("in the table {}: {cause}", table.name()), false);
        }
        for key in self.expected.iter().filter(|key| key.table == table) {
            suspects.entry(key.clone()).or_default();
        }
        for (key, flaw) in suspects {
            let outcome = match tolerate(tables::get(connection, &key))? {
                Ok(Some(row)) if self.sound.contains(&key) => tolerate(row.verified().map(drop))?,
                Ok(Some(row)) => self.admit(&row, keep)?,
                Ok(None) => Err(flaw.unwrap_or_else(|| LOST.into())),
                Err(cause) => Err(cause),
            };
            if let Err(cause) = outcome {
                self.note(FilePart::of(&key), cause, !self.sound.contains(&key) && holds_content(&key));
            }
        }
        Ok(())
    }

    fn admit(&mut self, row: &Row, keep: &mut dyn FnMut(&Row) -> Result<()>) -> Result<Result<(), String>> {
        let references = match references(row) {
            // What a newer version wrote is not damage.
            Err(Failure::Fault(Fault::NewerRecord(_))) => Ok(Vec::new()),
            other => tolerate(other)?,
        };
        if references.is_ok() {
            keep(row)?;
            self.sound.insert(row.key.clone());
        }
        Ok(references.map(|keys| self.expected.extend(keys)))
    }
}

/// Whether the record holds something that cannot be worked out again.
fn holds_content(key: &Key) -> bool {
    matches!(key.table, Table::Chunks | Table::Materials | Table::Data) || prop::name_in(key).is_some()
}

/// Decodes a row, and gives the keys that it refers to.
fn references(row: &Row) -> Result<Vec<Key>> {
    let sections = row.unpack()?;
    Ok(match (row.key.table, row.key.to_column()) {
        (Table::Chunks, _) => {
            let SavedChunk { names, props, .. } = SavedChunk::parse(&sections)?;
            // The ridges are in every list, and have no record.
            let props = props.into_iter().filter(|name| Materials::new().find_prop(name).is_none());
            material_keys(names).chain(props.map(prop::key)).collect()
        }
        (Table::Meta, _) if prop::name_in(&row.key).is_some() => match &prop::definition(&sections)?[..] {
            [] => Vec::new(),
            bytes => material_keys(Message::parse(MessageKind::Prop, bytes)?.names).collect(),
        },
        (Table::Columns, Some(column)) => {
            small::decode_heights(&sections)?.into_iter().map(|y| Key::chunk(column.chunk(y))).collect()
        }
        (Table::Materials, _) => material::decode("", &sections).map(|_| Vec::new())?,
        _ => Vec::new(),
    })
}

fn material_keys(names: Vec<&str>) -> impl Iterator<Item = Key> {
    names.into_iter().filter(|&name| name != "air").map(|name| Key::named(Table::Materials, name))
}
