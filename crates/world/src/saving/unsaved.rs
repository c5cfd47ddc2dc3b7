//! Changes that the store does not have yet. They outlive their chunks' time in view.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::Substitution;
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};

use crate::changes::Revision;
use crate::source::Batch;

/// Each has the revision that made it, so that what is changed during a save is not taken for saved.
#[derive(Default)]
pub(crate) struct Unsaved {
    columns: FxHashMap<ColumnPos, BTreeMap<i32, (Chunk, Revision)>>,
    data: BTreeMap<String, (Option<Vec<u8>>, Revision)>,
    /// When a prop was last defined, if that has not been saved.
    props: Option<Revision>,
    latest: Revision,
    /// The store has every change up to this one.
    saved: Revision,
}

impl Unsaved {
    pub(crate) fn is_empty(&self) -> bool {
        self.columns.is_empty() && self.data.is_empty() && self.props.is_none()
    }

    /// The revisions of the latest change that has been saved, and of the latest that needs saving.
    pub(crate) fn revisions(&self) -> [Revision; 2] {
        [self.saved, self.latest]
    }

    pub(crate) fn chunk(&self, position: ChunkPos) -> Option<&Chunk> {
        Some(&self.columns.get(&position.column())?.get(&position.y)?.0)
    }

    pub(crate) fn columns(&self) -> impl Iterator<Item = ColumnPos> {
        self.columns.keys().copied()
    }

    /// The changed chunks, in no order.
    pub(crate) fn chunks(&self) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.columns().flat_map(|column| self.column(column))
    }

    /// The changed chunks of a column.
    pub(crate) fn column(&self, column: ColumnPos) -> impl Iterator<Item = (ChunkPos, &Chunk)> {
        self.columns.get(&column).into_iter().flatten().map(move |(&y, (chunk, _))| (column.chunk(y), chunk))
    }

    pub(crate) fn put_chunk(&mut self, position: ChunkPos, chunk: Chunk, revision: Revision) {
        self.columns.entry(position.column()).or_default().insert(position.y, (chunk, revision));
        self.latest = revision;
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

    pub(crate) fn put_data(&mut self, key: String, value: Option<Vec<u8>>, revision: Revision) {
        self.data.insert(key, (value, revision));
        self.latest = revision;
    }

    pub(crate) fn note_prop(&mut self, revision: Revision) {
        (self.props, self.latest) = (Some(revision), revision);
    }

    pub(crate) fn batch(&self, materials: &Arc<Materials>) -> Batch {
        let mut columns: Vec<ColumnPos> = self.columns.keys().copied().collect();
        columns.sort_unstable();
        let chunks = columns
            .into_iter()
            .flat_map(|column| self.column(column).map(|(position, chunk)| (position, chunk.clone())))
            .collect();
        let data = self.data.iter().map(|(key, (value, _))| (key.clone(), value.clone())).collect();
        Batch { materials: materials.clone(), chunks, data, revision: self.latest }
    }

    /// Forgets what has been saved, and returns the data among it.
    pub(super) fn take_up_to(&mut self, saved: Revision) -> Vec<(String, Option<Vec<u8>>)> {
        self.saved = saved;
        self.props.take_if(|revision| *revision <= saved);
        self.columns.retain(|_, chunks| {
            chunks.retain(|_, (_, revision)| *revision > saved);
            !chunks.is_empty()
        });
        self.data
            .extract_if(.., |_, (_, revision)| *revision <= saved)
            .map(|(key, (value, _))| (key, value))
            .collect()
    }
}
