//! Keeping the chunks' meshes within a number of bytes, nearest first.
//!
//! Chunks are ranked by distance, and their latest sizes are summed in that order. The first that overflows the
//! budget is the cutoff. A size is remembered after its mesh is dropped, so no chunk is meshed again only to be
//! refused again.

use glam::DVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::{CHUNK_SIZE, ChunkPos};

/// The ranking follows the eye once that has moved this many blocks, so pacing about swaps no meshes.
const HYSTERESIS: f64 = 16.0;

/// A chunk's squared distance, and its position to break ties.
type Rank = (u64, ChunkPos);

pub(crate) struct Budget {
    limit: usize,
    /// The bytes of each loaded chunk's latest mesh, kept or not. Empty ones are not listed.
    sizes: FxHashMap<ChunkPos, usize>,
    total: usize,
    /// Where distances are measured from.
    center: DVec3,
    /// The nearest chunk that does not fit.
    cutoff: Option<Rank>,
    is_stale: bool,
}

impl Budget {
    pub(crate) fn new(limit: usize) -> Self {
        let sizes = FxHashMap::default();
        Self { limit, sizes, total: 0, center: DVec3::INFINITY, cutoff: None, is_stale: false }
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit
    }

    pub(crate) fn set_limit(&mut self, limit: usize) {
        self.is_stale |= std::mem::replace(&mut self.limit, limit) != limit;
    }

    /// Notes the size of a chunk's mesh: 0 if it has none.
    pub(crate) fn record(&mut self, position: ChunkPos, bytes: usize) {
        let old = if bytes == 0 { self.sizes.remove(&position) } else { self.sizes.insert(position, bytes) };
        self.total = self.total - old.unwrap_or(0) + bytes;
        self.is_stale |= old.unwrap_or(0) != bytes;
    }

    /// Finds the cutoff again, and returns whether other chunks may fit than before.
    pub(crate) fn update(&mut self, eye: DVec3) -> bool {
        let has_moved = eye.distance(self.center) > HYSTERESIS;
        if has_moved {
            self.center = eye;
        }
        if !std::mem::take(&mut self.is_stale) && !has_moved {
            return false;
        }
        let cutoff = self.find_cutoff();
        std::mem::replace(&mut self.cutoff, cutoff) != cutoff || has_moved && cutoff.is_some()
    }

    pub(crate) fn fits(&self, position: ChunkPos) -> bool {
        self.cutoff.is_none_or(|cutoff| self.rank(position) < cutoff)
    }

    /// The chunk at the cutoff is worth meshing too, since an edit may have made it small enough.
    pub(crate) fn might_fit(&self, position: ChunkPos) -> bool {
        self.cutoff.is_none_or(|cutoff| self.rank(position) <= cutoff)
    }

    /// In blocks.
    pub(crate) fn cutoff_distance(&self) -> Option<u32> {
        self.cutoff.map(|(squared, _)| squared.isqrt() as u32)
    }

    fn find_cutoff(&self) -> Option<Rank> {
        if self.total <= self.limit {
            return None;
        }
        let mut ranked = Vec::from_iter(self.sizes.iter().map(|(&at, &bytes)| (self.rank(at), bytes)));
        ranked.sort_unstable();
        let mut sum = 0;
        ranked.into_iter().find_map(|(rank, bytes)| {
            sum += bytes;
            (sum > self.limit).then_some(rank)
        })
    }

    fn rank(&self, position: ChunkPos) -> Rank {
        let middle = position.origin().corner() + f64::from(CHUNK_SIZE / 2);
        (middle.distance_squared(self.center) as u64, position)
    }
}
