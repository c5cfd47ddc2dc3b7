//! The areas that are wanted in memory.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use tetravox_chunk::{ChunkPos, ColumnPos};

use super::area::Area;
use crate::jobs::Priority;

/// Names one of a world's viewers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ViewerId(u64);

#[derive(Default)]
pub(crate) struct Viewers {
    areas: BTreeMap<ViewerId, Area>,
    added: u64,
    pub have_changed: bool,
    /// Chunks that stay loaded though no area holds them.
    pub pinned: FxHashSet<ChunkPos>,
}

impl Viewers {
    pub(crate) fn add(&mut self, area: Area) -> ViewerId {
        self.added += 1;
        self.areas.insert(ViewerId(self.added), area);
        self.have_changed = true;
        ViewerId(self.added)
    }

    pub(crate) fn set(&mut self, viewer: ViewerId, area: Area) {
        if let Some(old) = self.areas.get_mut(&viewer) {
            self.have_changed |= std::mem::replace(old, area) != area;
        }
    }

    pub(crate) fn remove(&mut self, viewer: ViewerId) {
        self.have_changed |= self.areas.remove(&viewer).is_some();
    }

    /// Whether they have changed since the last call.
    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.have_changed)
    }

    /// Whether a chunk that is loaded should stay so.
    pub(crate) fn keep(&self, chunk: ChunkPos) -> bool {
        self.areas.values().any(|area| area.with_slack().holds(chunk)) || self.pinned.contains(&chunk)
    }

    pub(crate) fn keep_column(&self, column: ColumnPos) -> bool {
        self.areas.values().any(|area| area.with_slack().touches(column))
    }

    /// The columns that they want, the nearest last.
    pub(crate) fn columns(&self) -> Vec<ColumnPos> {
        let with_distance = |area: &Area| {
            let area = *area;
            area.columns().map(move |column| (Reverse(area.distance_squared(column)), column))
        };
        let mut columns = Vec::from_iter(self.areas.values().flat_map(with_distance));
        columns.sort_unstable();
        columns.into_iter().map(|(_, column)| column).collect()
    }

    /// The chunks that they want of a column, each once.
    pub(crate) fn chunks_in(&self, column: ColumnPos) -> Vec<ChunkPos> {
        let mut chunks = Vec::from_iter(self.areas.values().flat_map(|area| area.chunks_in(column)));
        chunks.sort_unstable();
        chunks.dedup();
        chunks
    }

    pub(crate) fn priority(&self, column: ColumnPos) -> Priority {
        let nearest = self.areas.values().map(|area| area.distance_squared(column)).min();
        nearest.map_or(Priority::IDLE, |squared| Priority::at_distance((squared as f64).sqrt()))
    }
}
