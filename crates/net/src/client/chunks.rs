//! The server's chunks as a client has them: which differ from the generator's, copies of some, and requests for more.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bytes::Bytes;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos};

use crate::protocol::{CHUNKS_PER_REQUEST, ChunkAt, ToServer};

/// The most chunks that are asked for and have not come.
const MOST_IN_FLIGHT: usize = 2048;
/// A miss also asks for the edited chunks within this many columns, which saves a round trip for each.
const NEIGHBOUR_COLUMNS: i32 = 2;
/// With more copies than this, those that the world is not using are dropped.
const MOST_COPIES: usize = 16_384;

#[derive(Default)]
pub(super) struct Chunks {
    /// Whether a chunk that has not been edited can be made here.
    pub generates: bool,
    /// The heights of each column's edited chunks.
    edited: BTreeMap<ColumnPos, BTreeSet<i32>>,
    pub edited_count: usize,
    /// Each is the server's, with this client's changes, as of the last save of the world or later.
    pub copies: FxHashMap<ChunkPos, Chunk>,
    /// How many copies the last trim has left.
    kept: usize,
    /// Until the world has taken them in.
    requested: FxHashSet<ChunkPos>,
    unsent: VecDeque<ChunkPos>,
    in_flight: FxHashSet<ChunkPos>,
    /// Those that have come, so that a thread that waits for one need not wait for the world's next update.
    pub arrived: FxHashMap<ChunkPos, Result<Bytes, String>>,
    /// `None` while it has been asked for.
    pub skylines: FxHashMap<ColumnPos, Option<[i32; 2]>>,
}

impl Chunks {
    pub(super) fn note_edited(&mut self, position: ChunkPos) {
        self.edited_count +=
            usize::from(self.edited.entry(position.column()).or_default().insert(position.y));
    }

    pub(super) fn edited_between(&self, first: ColumnPos, last: ColumnPos) -> impl Iterator<Item = ChunkPos> {
        let columns =
            self.edited.range(first..=last).filter(move |(column, _)| (first.z..=last.z).contains(&column.z));
        columns.flat_map(|(column, heights)| heights.iter().map(|&y| column.chunk(y)))
    }

    pub(super) fn all_edited(&self) -> Vec<ChunkPos> {
        self.edited_between(ColumnPos::new(i32::MIN, i32::MIN), ColumnPos::new(i32::MAX, i32::MAX)).collect()
    }

    pub(super) fn is_generated(&self, position: ChunkPos) -> bool {
        self.generates
            && !self.edited.get(&position.column()).is_some_and(|heights| heights.contains(&position.y))
    }

    pub(super) fn is_requested(&self, position: ChunkPos) -> bool {
        self.requested.contains(&position)
    }

    pub(super) fn request(&mut self, position: ChunkPos) {
        self.unsent.extend(self.requested.insert(position).then_some(position));
    }

    /// Asks for a chunk that a thread waits for, and for those that it is likely to want next.
    pub(super) fn request_around(&mut self, position: ChunkPos) {
        if !self.requested.insert(position) {
            return;
        }
        self.unsent.push_front(position);
        let near = match self.generates {
            true => {
                let [first, last] = [-NEIGHBOUR_COLUMNS, NEIGHBOUR_COLUMNS]
                    .map(|step| ColumnPos::new(position.x + step, position.z + step));
                Vec::from_iter(
                    self.edited_between(first, last).filter(|other| other.y.abs_diff(position.y) <= 8),
                )
            }
            false => Vec::from_iter(position.region().grown(64).chunks()),
        };
        for other in near.into_iter().filter(|other| other.origin().is_in_world()) {
            if !self.copies.contains_key(&other) {
                self.request(other);
            }
        }
    }

    pub(super) fn next_request(&mut self) -> Option<ToServer> {
        let count = self.unsent.len().min(CHUNKS_PER_REQUEST).min(MOST_IN_FLIGHT - self.in_flight.len());
        self.in_flight.extend(self.unsent.range(..count));
        (count > 0).then(|| ToServer::Fetch(self.unsent.drain(..count).map(ChunkAt).collect()))
    }

    /// Says whether it was asked for.
    pub(super) fn note_arrival(&mut self, position: ChunkPos, body: &Result<Bytes, String>) -> bool {
        let was_asked_for = self.in_flight.remove(&position);
        self.arrived.extend(was_asked_for.then(|| (position, body.clone())));
        was_asked_for
    }

    /// Notes that the world has taken one in.
    pub(super) fn finish_request(&mut self, position: ChunkPos) {
        self.requested.remove(&position);
        self.arrived.remove(&position);
    }

    /// Asks again for what the last connection did not bring.
    pub(super) fn resume(&mut self) {
        self.unsent.extend(self.in_flight.drain());
        self.skylines.retain(|_, skyline| skyline.is_some());
    }

    pub(super) fn trim(&mut self, is_in_use: impl Fn(ChunkPos) -> bool) {
        if self.copies.len() > MOST_COPIES.max(2 * self.kept) {
            self.copies.retain(|&position, _| is_in_use(position));
            self.kept = self.copies.len();
        }
    }
}
