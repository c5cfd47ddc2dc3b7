//! Loading single chunks on the workers for as long as they are needed, so that the tick never waits for one.
//! A viewer for each player would also light their columns, which a server has no use for.

use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, ChunkPos};
use tetravox_world::internal::{WorldExt, WorldReplicaExt};
use tetravox_world::{JobSet, Priority, Revision, World, WorldError};

use crate::error::{NetError, Result};

/// With this many, only bodies get more.
const MOST_CHUNKS: usize = 8192;
/// A chunk can fail once because another server has only just named one of its colours.
const TRIES: u8 = 3;
const SWEEP_INTERVAL: Duration = Duration::from_millis(200);

/// What a chunk is needed for, the most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Need {
    Body,
    Edit,
    /// A body or a liquid is coming near.
    Soon,
    Fetch,
}

impl Need {
    fn lasts(self) -> Duration {
        Duration::from_millis(if self == Self::Fetch { 300 } else { 4000 })
    }
}

struct Wanted {
    until: Instant,
    failures: u8,
}

pub(super) struct Residency {
    wanted: FxHashMap<ChunkPos, Wanted>,
    jobs: JobSet<ChunkPos, (Revision, Result<Chunk, WorldError>)>,
    now: Instant,
    swept: Instant,
}

impl Residency {
    pub(super) fn new(world: &World) -> Self {
        let (jobs, now) = (JobSet::new(world.workers()), Instant::now());
        Self { wanted: FxHashMap::default(), jobs, now, swept: now }
    }

    /// Keeps a chunk loaded for a while. It gives `None` until the chunk is there or has failed.
    pub(super) fn request(&mut self, world: &mut World, position: ChunkPos, need: Need) -> Option<Result> {
        let (is_loaded, until) = (world.chunk(position).is_some(), self.now + need.lasts());
        if !self.wanted.contains_key(&position) {
            // What the game has loaded is the game's to unload.
            if is_loaded || need != Need::Body && self.wanted.len() >= MOST_CHUNKS {
                return is_loaded.then_some(Ok(()));
            }
            world.pin(position);
        }
        let wanted = self.wanted.entry(position).or_insert(Wanted { until, failures: 0 });
        if wanted.failures >= TRIES && !is_loaded {
            // The cause is only for the log, since it may name the server's files.
            return Some(Err(NetError::Refused(format!("the server cannot read chunk {position}"))));
        }
        wanted.until = wanted.until.max(until);
        if let Some(unsaved) = world.chunk_in_memory(position).filter(|_| !is_loaded) {
            world.add_read(position, unsaved.clone(), world.revision());
        } else if !is_loaded && !self.jobs.contains(&position) {
            let (reader, revision) = (world.background_reader(|_| false), world.revision());
            let priority = Priority::at_distance(f64::from(need as u8) * 64.0);
            self.jobs.spawn(position, priority, move |_| {
                (revision, reader.chunk(position).map(|read| read.unpacked()))
            });
        }
        world.chunk(position).map(|_| Ok(()))
    }

    /// The same for several. It gives the first failure, once none is still coming.
    pub(super) fn request_all(
        &mut self,
        world: &mut World,
        positions: impl Iterator<Item = ChunkPos>,
        need: Need,
    ) -> Option<Result> {
        let outcomes = Vec::from_iter(positions.map(|position| self.request(world, position, need)));
        outcomes.into_iter().try_fold(Ok(()), |all, next| Some(all.and(next?)))
    }

    pub(super) fn release_all(&mut self, world: &mut World) {
        self.wanted.drain().for_each(|(position, _)| world.unpin(position));
    }

    /// Takes in what has been read, and lets go of what is no longer needed.
    pub(super) fn update(&mut self, world: &mut World) {
        self.now = Instant::now();
        for (position, finished) in self.jobs.take_finished() {
            let Some(wanted) = self.wanted.get_mut(&position) else { continue };
            match finished.and_then(|(revision, chunk)| Ok((revision, chunk?))) {
                Ok((revision, chunk)) => world.add_read(position, chunk, revision),
                Err(error) => {
                    wanted.failures += 1;
                    if wanted.failures == TRIES {
                        tracing::warn!(%error);
                    }
                }
            }
        }
        if self.now - self.swept >= SWEEP_INTERVAL {
            self.swept = self.now;
            for (position, _) in self.wanted.extract_if(|_, wanted| wanted.until < self.now) {
                self.jobs.cancel(&position);
                world.unpin(position);
            }
        }
    }
}
