//! The world's two caches of light, and what makes them out of date: each column's sky, and the light of the
//! chunks that have been asked about.

use std::sync::Mutex;

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{CellPos, Chunk, ChunkPos, ColumnPos, Materials, Region};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, SkyMap};

use super::sky::Sky;
use crate::jobs::{Workers, lock};

/// How many chunks' light is cached for queries, at 77 KiB each.
const MAX_CACHED_CHUNKS: usize = 64;

#[derive(Default)]
pub(crate) struct Lighting {
    skies: FxHashMap<ColumnPos, Sky>,
    /// Columns that have been edited since their sky was found.
    edited: FxHashSet<ColumnPos>,
    /// Those whose new sky depends on a chunk that is not in memory.
    unread: FxHashSet<ColumnPos>,
    skies_found: u64,
    cached_light: Mutex<FxHashMap<ChunkPos, ChunkLight>>,
}

impl Lighting {
    /// It may be out of date.
    pub(crate) fn sky(&self, column: ColumnPos) -> Option<&SkyMap> {
        self.skies.get(&column).map(Sky::map)
    }

    /// A column's sky, unless an edit may have changed it.
    pub(crate) fn current_sky(&self, column: ColumnPos) -> Option<&SkyMap> {
        self.sky(column).filter(|_| !self.edited.contains(&column) && !self.unread.contains(&column))
    }

    pub(crate) fn skies_found(&self) -> u64 {
        self.skies_found
    }

    /// The columns whose sky has to be [read](Sky::read) again.
    pub(crate) fn unread(&self) -> &FxHashSet<ColumnPos> {
        &self.unread
    }

    /// Takes in a column's sky, with the heights of the chunks that have been edited since it was read.
    /// Returns the cells that have come under open sky or left it.
    pub(crate) fn insert_sky(
        &mut self,
        column: ColumnPos,
        mut sky: Sky,
        edited_since: &[i32],
    ) -> Option<Region> {
        edited_since.iter().for_each(|&y| sky.note_edit(y));
        self.edited.extend(edited_since.first().map(|_| column));
        self.unread.remove(&column);
        self.skies_found += 1;
        let new = sky.map().clone();
        self.skies.insert(column, sky)?.map().difference(&new, column)
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(ColumnPos) -> bool) {
        self.skies.retain(|&column, _| keep(column));
        self.edited.retain(|&column| keep(column));
        self.unread.retain(|&column| keep(column));
    }

    /// Notes that blocks changed in a region within one chunk.
    pub(crate) fn note_edit(&mut self, changed: Region) {
        lock(&self.cached_light).clear();
        let column = changed.min().chunk().column();
        let Some(sky) = self.skies.get_mut(&column) else { return };
        sky.note_edit(changed.min().chunk().y);
        if changed.max().y + 1 >= sky.lowest {
            self.edited.insert(column);
        }
    }

    /// Brings the edited columns up to date, as far as the chunks in memory allow. Returns what has changed.
    pub(crate) fn refresh(
        &mut self,
        workers: &Workers,
        materials: &Materials,
        known: impl Fn(ChunkPos) -> Option<Chunk> + Sync,
    ) -> Vec<Region> {
        let (columns, mut changed) = (Vec::from_iter(self.edited.drain()), Vec::new());
        for (column, sky) in
            workers.map(columns, |column| (column, self.skies[&column].rescan(column, materials, &known)))
        {
            match sky {
                Some(sky) => changed.extend(self.insert_sky(column, sky, &[])),
                None => _ = self.unread.insert(column),
            }
        }
        changed
    }

    pub(crate) fn cached_light(&self, cell: CellPos) -> Option<Light> {
        Some(lock(&self.cached_light).get(&cell.chunk())?.get(cell.local().to_ivec3()))
    }

    /// Keeps the light of a cell's chunk, and gives the cell's.
    pub(crate) fn cache_light(&self, cell: CellPos, light: ChunkLight) -> Light {
        let mut cached_light = lock(&self.cached_light);
        if cached_light.len() >= MAX_CACHED_CHUNKS {
            cached_light.clear();
        }
        cached_light.entry(cell.chunk()).or_insert(light).get(cell.local().to_ivec3())
    }
}
