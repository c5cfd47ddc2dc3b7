//! Following daylight down one column.

use std::collections::BTreeSet;
use std::convert::Infallible;

use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_light::internal::{SkyMap, SkyScan};

use crate::source::BackgroundReader;

/// A skyline longer than this many chunks is cut off below, so that an empty column takes bounded time.
const LONGEST_SKYLINE: i32 = 256;

pub(crate) struct Sky {
    map: SkyMap,
    pub(super) lowest: i32,
    /// The heights of the chunks that may stop daylight. Keeping them spares a frame from asking the generator
    /// and the store.
    heights: BTreeSet<i32>,
}

/// A shaft that is dug through an edited chunk may end on the untouched one below.
fn with_the_one_below(y: i32) -> [i32; 2] {
    [y, y.saturating_sub(1)]
}

impl Sky {
    /// Reads the chunks that `known` does not give. One that is unavailable counts as air.
    pub(crate) fn read(
        column: ColumnPos,
        reader: &BackgroundReader,
        known: impl Fn(ChunkPos) -> Option<Chunk>,
    ) -> Self {
        let mut heights = BTreeSet::from_iter(reader.edited_in(column).flat_map(with_the_one_below));
        if let Some(skyline) = reader.skyline(column) {
            let [bottom, top] = [*skyline.start(), *skyline.end()].map(|y| CellPos::new(0, y, 0).chunk().y);
            heights.extend(bottom.max(top - LONGEST_SKYLINE)..=top);
        }
        let Ok(sky) = Self::scan::<Infallible>(&heights, reader.materials(), |y| {
            Ok(known(column.chunk(y)).or_else(|| reader.chunk(column.chunk(y)).ok()).unwrap_or_default())
        });
        sky
    }

    /// The column's sky after some edits. `None` when daylight now reaches a chunk that `known` does not give.
    pub(super) fn rescan(
        &self,
        column: ColumnPos,
        materials: &Materials,
        known: impl Fn(ChunkPos) -> Option<Chunk>,
    ) -> Option<Self> {
        Self::scan(&self.heights, materials, |y| known(column.chunk(y)).ok_or(())).ok()
    }

    pub(crate) fn map(&self) -> &SkyMap {
        &self.map
    }

    pub(super) fn note_edit(&mut self, y: i32) {
        self.heights.extend(with_the_one_below(y));
    }

    fn scan<E>(
        heights: &BTreeSet<i32>,
        materials: &Materials,
        chunk_at: impl Fn(i32) -> Result<Chunk, E>,
    ) -> Result<Self, E> {
        let (mut scan, mut kept) = (SkyScan::new(), heights.clone());
        for &y in heights.iter().rev() {
            if scan.is_done() {
                break;
            }
            let chunk = chunk_at(y)?.unpacked();
            if chunk.as_uniform() == Some(Block::AIR) {
                kept.remove(&y);
            }
            scan.descend(y, &chunk, materials);
        }
        let map = scan.finish();
        Ok(Self { lowest: map.lowest(), map, heights: kept })
    }
}
