//! What each player has changed, so that it can be taken back. An entry is a value of the world's data, and so is saved
//! in the same transaction as its blocks.

use std::time::Duration;

use rustc_hash::FxHashMap;
use tetravox_chunk::{ChunkPos, neighbours};
use tetravox_platform::{Instant, SystemTime};
use tetravox_world::internal::ChangeExt;
use tetravox_world::{Change, OnConflict, World};

use super::residency::{Need, Residency};
use crate::error::Result;
use crate::key::PlayerId;
use crate::sync::keys;

/// For this long after an edit, what flows and falls from it counts as its player's.
const CONSEQUENCE_TIME: Duration = Duration::from_secs(120);
/// Consequences come in every tick, so they are merged for this long.
const FLUSH_INTERVAL: Duration = Duration::from_secs(2);

pub(super) struct EditLog {
    /// In microseconds since 1970. No two entries of one server have the same.
    last_time: u64,
    /// The latest edit in or upstream of each chunk.
    causes: FxHashMap<ChunkPos, (Instant, PlayerId)>,
    consequences: FxHashMap<PlayerId, Change>,
    flushed: Instant,
}

impl EditLog {
    pub(super) fn new() -> Self {
        let (last_time, causes, consequences) = Default::default();
        Self { last_time, causes, consequences, flushed: Instant::now() }
    }

    pub(super) fn record(&mut self, world: &mut World, player: PlayerId, change: &Change) {
        self.flush(world, player);
        if change.region().is_some() {
            self.write(world, player, &change.only_blocks());
        }
    }

    fn write(&mut self, world: &mut World, player: PlayerId, change: &Change) {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as u64;
        self.last_time = now.max(self.last_time + 1);
        match world.encode_change(change) {
            Ok(bytes) => world.set_data(format!("{}{:016x}", keys::edits(player), self.last_time), bytes),
            Err(error) => tracing::error!(%error, "an edit cannot be logged"),
        }
    }

    pub(super) fn note_edit(&mut self, position: ChunkPos, player: PlayerId) {
        self.causes.insert(position, (Instant::now(), player));
    }

    /// Puts some motion in a chunk down to the latest edit there, or else in a neighbour, and gives its player.
    pub(super) fn attribute(&mut self, position: ChunkPos, motion: &Change) -> Option<PlayerId> {
        let nearby = || neighbours().filter_map(|step| self.causes.get(&(position + step))).max();
        let (edited, player) = *self.causes.get(&position).or_else(nearby)?;
        self.causes.insert(position, (edited, player));
        let all = self.consequences.entry(player).or_default();
        *all = std::mem::take(all).followed_by(motion);
        Some(player)
    }

    fn flush(&mut self, world: &mut World, player: PlayerId) {
        let Some(all) = self.consequences.remove(&player) else { return };
        for part in all.chunks().filter_map(|position| all.in_chunk(position)) {
            self.write(world, player, &part);
        }
    }

    pub(super) fn flush_all(&mut self, world: &mut World) {
        self.flushed = Instant::now();
        self.causes.retain(|_, (edited, _)| edited.elapsed() < CONSEQUENCE_TIME);
        Vec::from_iter(self.consequences.keys().copied())
            .into_iter()
            .for_each(|player| self.flush(world, player));
    }

    pub(super) fn update(&mut self, world: &mut World) {
        if self.flushed.elapsed() >= FLUSH_INTERVAL {
            self.flush_all(world);
        }
    }

    pub(super) fn begin_rollback(&mut self, world: &mut World, player: PlayerId) -> Result<Rollback> {
        self.flush(world, player);
        self.causes.retain(|_, (_, cause)| *cause != player);
        Ok(Rollback { entries: world.data_keys(&keys::edits(player))?, cells: 0 })
    }
}

/// Taking back one player's entries, the newest first, over as many ticks as it takes.
pub(super) struct Rollback {
    /// Their keys, the oldest first.
    entries: Vec<String>,
    cells: u64,
}

/// The chunks of this many entries are loaded ahead.
const LOOKAHEAD: usize = 32;

impl Rollback {
    /// Goes on until the time is up or a chunk has to be loaded. At its end it gives how many cells it has changed.
    pub(super) fn advance(
        &mut self,
        world: &mut World,
        residency: &mut Residency,
        deadline: Instant,
    ) -> Result<Option<u64>> {
        while let Some(key) = self.entries.last() {
            let change = read(world, key)?;
            let Some(loaded) = residency.request_all(world, change.chunks(), Need::Edit) else {
                for key in self.entries.iter().rev().take(LOOKAHEAD) {
                    let later = read(world, key)?;
                    residency.request_all(world, later.chunks(), Need::Soon);
                }
                return Ok(None);
            };
            loaded?;
            let undo = Change::default().followed_by(&change.reversed()).with_data(key, None);
            self.cells += world.apply_with(&undo, OnConflict::Skip)?.cell_count() as u64;
            self.entries.pop();
            if Instant::now() > deadline {
                return Ok(None);
            }
        }
        Ok(Some(self.cells))
    }
}

/// It is empty if another rollback has taken it.
fn read(world: &mut World, key: &str) -> Result<Change> {
    Ok(world.data(key)?.map(|bytes| world.decode_change(&bytes)).transpose()?.unwrap_or_default())
}
