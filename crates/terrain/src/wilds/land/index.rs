//! A spatial hash of the things that shape the ground near them.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use crate::arithmetic::{cell_of, tiles, to_segment};

const BUCKET: i32 = 32;

pub(crate) struct SpatialHash<T> {
    items: Vec<T>,
    buckets: FxHashMap<IVec2, Vec<u32>>,
}

impl<T> SpatialHash<T> {
    /// Adds an item that matters within some blocks of a line segment.
    pub(crate) fn add(&mut self, item: T, [from, to]: [DVec2; 2], reach: f64) {
        let (min, max) = (cell_of(from.min(to) - reach), cell_of(from.max(to) + reach));
        for bucket in tiles(min, max, IVec2::splat(BUCKET)) {
            let middle = (bucket * BUCKET + BUCKET / 2).as_dvec2();
            if to_segment(middle, [from, to]).0 < reach + 0.71 * f64::from(BUCKET) {
                self.buckets.entry(bucket).or_default().push(self.items.len() as u32);
            }
        }
        self.items.push(item);
    }

    /// All that matter in the column of chunks that holds a point, in the order that they were added.
    #[inline]
    pub(crate) fn near(&self, point: DVec2) -> impl Iterator<Item = &T> {
        let bucket = self.buckets.get(&(cell_of(point) >> BUCKET.ilog2()));
        bucket.into_iter().flatten().map(|&index| &self.items[index as usize])
    }

    pub(crate) fn all(&self) -> &[T] {
        &self.items
    }
}

impl<T> Default for SpatialHash<T> {
    fn default() -> Self {
        Self { items: Vec::new(), buckets: FxHashMap::default() }
    }
}
