//! Keeping each column's sky up to date, and gathering what a chunk's light depends on.

use std::collections::BTreeSet;
use std::convert::Infallible;

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::Packer;
use tetravox_chunk::{CellPos, ChunkPos, ColumnPos, Neighbourhood, Region, neighbours};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, SkyMap, Surroundings};

use crate::{Event, World, WorldError};

/// How many chunks' light is remembered for queries, at 77 KiB each.
const REMEMBERED: usize = 64;

/// What is known of one column's sky.
pub(crate) struct Sky {
    map: SkyMap,
    lowest: i32,
    /// The heights of its edited chunks, so that a frame need not ask a store that is busy saving.
    edited: BTreeSet<i32>,
}

impl Sky {
    pub(crate) fn new(map: SkyMap, edited: BTreeSet<i32>) -> Self {
        Self { lowest: map.lowest(), map, edited }
    }
}

#[derive(Default)]
pub(crate) struct Lighting {
    sky: FxHashMap<ColumnPos, Sky>,
    outdated_sky: FxHashSet<ColumnPos>,
    remembered: FxHashMap<ChunkPos, ChunkLight>,
}

impl Lighting {
    pub(crate) fn knows_sky(&self, column: ColumnPos) -> bool {
        self.sky.contains_key(&column)
    }

    /// Returns the map that was known before.
    pub(crate) fn learn_sky(&mut self, column: ColumnPos, sky: Sky) -> Option<SkyMap> {
        self.sky.insert(column, sky).map(|old| old.map)
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(ColumnPos) -> bool) {
        self.sky.retain(|&column, _| keep(column));
        self.outdated_sky.retain(|&column| keep(column));
    }

    /// Notes that blocks changed in a region within one chunk.
    pub(crate) fn outdate(&mut self, changed: Region) {
        self.remembered.clear();
        let column = changed.min().chunk().column();
        let Some(sky) = self.sky.get_mut(&column) else { return };
        sky.edited.insert(changed.min().chunk().y);
        if changed.max().y + 1 >= sky.lowest {
            self.outdated_sky.insert(column);
        }
    }
}

impl World {
    /// What lighting and meshing a chunk takes, once it and its neighbours are loaded for a viewer.
    /// Unavailable neighbours count as air. The sky is that of the last [`update`](Self::update).
    #[doc(hidden)]
    pub fn surroundings(&self, position: ChunkPos) -> Option<Surroundings> {
        self.chunk(position)?;
        // The chunks at the edge of a view are asked about again and again, so nothing is copied for them.
        let is_known = |step| {
            self.chunks.contains_key(&(position + step)) || self.failed.contains_key(&(position + step))
        };
        if !neighbours().all(is_known) {
            return None;
        }
        let chunks = Neighbourhood::from_fn(|step| self.chunk(position + step).cloned().unwrap_or_default());
        let sky_of = |column| self.lighting.sky.get(&column).map(|sky| sky.map.clone()).ok_or(());
        Surroundings::new(position, chunks, sky_of).ok()
    }

    /// The light in a cell. It loads what the answer depends on, and waits for that.
    ///
    /// # Errors
    /// When the cell is outside the world or unavailable.
    pub fn light(&mut self, cell: impl Into<CellPos>) -> Result<Light, WorldError> {
        let cell = cell.into();
        self.load(cell.into())?;
        let (position, local) = (cell.chunk(), cell.local().to_ivec3());
        if let Some(light) = self.lighting.remembered.get(&position) {
            return Ok(light.get(local));
        }
        self.refresh_sky();
        // As in a picture, an unavailable neighbour counts as air.
        drop(self.load_chunks(position.region().grown(1).chunks(), &Packer::default()));
        let chunks = Neighbourhood::from_fn(|step| self.chunk(position + step).cloned().unwrap_or_default());
        let Ok(surroundings) = Surroundings::new::<Infallible>(position, chunks, |column| {
            if !self.lighting.knows_sky(column) {
                self.lighting.learn_sky(column, self.scan_sky(column));
            }
            Ok(self.lighting.sky[&column].map.clone())
        });
        if self.lighting.remembered.len() >= REMEMBERED {
            self.lighting.remembered.clear();
        }
        let light = ChunkLight::compute(&surroundings, &self.materials);
        Ok(self.lighting.remembered.entry(position).or_insert(light).get(local))
    }

    pub(crate) fn refresh_sky(&mut self) {
        let columns: Vec<ColumnPos> = self.lighting.outdated_sky.drain().collect();
        for (column, sky) in self.workers.map(columns, |column| (column, self.scan_sky(column))) {
            let new = sky.map.clone();
            let old = self.lighting.learn_sky(column, sky);
            if let Some(region) = old.and_then(|old| old.difference(&new, column)) {
                self.subscribers.send(&Event::SkyChanged(region));
            }
        }
    }

    fn scan_sky(&self, column: ColumnPos) -> Sky {
        let known = self.lighting.sky.get(&column).map(|sky| sky.edited.clone());
        let mut edited = known.unwrap_or_else(|| self.source.saved_in(column));
        edited.extend(self.unsaved.column(column).map(|(y, _)| y));
        self.source.sky(column, edited, |position| self.read_chunk(position).ok())
    }
}
