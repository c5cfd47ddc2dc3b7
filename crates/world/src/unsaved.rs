//! Changes that the store does not have yet. They outlive their chunks' time in view.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::Substitution;
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};

use crate::Batch;

/// Counts changes, so that those made during a save are not taken for saved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u64);

#[derive(Default)]
pub(crate) struct Unsaved {
    columns: FxHashMap<ColumnPos, BTreeMap<i32, (Chunk, Revision)>>,
    data: BTreeMap<String, (Option<Vec<u8>>, Revision)>,
    /// When each chunk last changed, saved since or not.
    changed_at: FxHashMap<ChunkPos, Revision>,
    latest: Revision,
}

impl Unsaved {
    pub(crate) fn is_empty(&self) -> bool {
        self.columns.is_empty() && self.data.is_empty()
    }

    pub(crate) fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        Some(&self.columns.get(&position.column())?.get(&position.y)?.0)
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = ColumnPos> {
        self.columns.keys().copied()
    }

    /// The changed chunks, in no order.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.columns().flat_map(|column| self.column(column).map(move |(y, chunk)| (column.chunk(y), chunk)))
    }

    /// The changed chunks of a column, with their heights.
    pub(crate) fn column(&self, column: ColumnPos) -> impl Iterator<Item = (i32, &Chunk)> {
        self.columns.get(&column).into_iter().flatten().map(|(&y, (chunk, _))| (y, chunk))
    }

    pub(crate) fn put_chunk(&mut self, position: ChunkPos, chunk: Chunk) {
        self.latest.0 += 1;
        self.columns.entry(position.column()).or_default().insert(position.y, (chunk, self.latest));
        self.changed_at.insert(position, self.latest);
    }

    pub(crate) fn latest(&self) -> Revision {
        self.latest
    }

    pub(crate) fn has_changed_since(&self, position: ChunkPos, revision: Revision) -> bool {
        self.changed_at.get(&position).is_some_and(|&changed| changed > revision)
    }

    pub(crate) fn substitute(&mut self, substitution: &Substitution) {
        for (chunk, _) in self.columns.values_mut().flat_map(BTreeMap::values_mut) {
            *chunk = substitution.chunk(chunk);
        }
    }

    /// `None` when the key has not changed, and `Some(None)` when it has been removed.
    pub(crate) fn data(&self, key: &str) -> Option<Option<Vec<u8>>> {
        self.data.get(key).map(|(value, _)| value.clone())
    }

    /// The changed keys that start with a prefix, each with whether it has a value now.
    pub(crate) fn data_keys(&self, prefix: &str) -> impl Iterator<Item = (&str, bool)> {
        let found = self.data.range(prefix.to_owned()..).take_while(move |(key, _)| key.starts_with(prefix));
        found.map(|(key, (value, _))| (key.as_str(), value.is_some()))
    }

    pub(crate) fn put_data(&mut self, key: String, value: Option<Vec<u8>>) {
        self.latest.0 += 1;
        self.data.insert(key, (value, self.latest));
    }

    pub(crate) fn batch(&self, materials: Arc<Materials>) -> (Batch, Revision) {
        let mut columns: Vec<ColumnPos> = self.columns.keys().copied().collect();
        columns.sort_unstable();
        let chunks = columns
            .into_iter()
            .flat_map(|column| self.column(column).map(move |(y, chunk)| (column.chunk(y), chunk.clone())))
            .collect();
        let data = self.data.iter().map(|(key, (value, _))| (key.clone(), value.clone())).collect();
        (Batch { materials, chunks, data }, self.latest)
    }

    pub(crate) fn forget_up_to(&mut self, saved: Revision) {
        self.columns.retain(|_, chunks| {
            chunks.retain(|_, (_, revision)| *revision > saved);
            !chunks.is_empty()
        });
        self.data.retain(|_, (_, revision)| *revision > saved);
    }
}
