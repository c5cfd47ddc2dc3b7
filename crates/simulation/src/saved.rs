//! What a simulation keeps beside the blocks. The world shares it, and writes it in every save.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use serde::{Deserialize, Serialize};
use tetravox_chunk::CellPos;
use tetravox_shape::Face;
use tetravox_world::internal::{DataChanges, SavedWithBlocks};
use tetravox_world::{BoxError, Change, ChangeFeed, World};

use crate::updates::UpdateQueue;
use crate::{Entities, SimulationError};

const KEY: &str = "tetravox.simulation";
/// Of the edits since the last tick, the neighbours of no more cells than this are saved.
const MOST_UNSEEN: usize = 1 << 15;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    ticks: u64,
    flooded: i64,
    last_entity: u64,
    scheduled: Vec<(u64, [i32; 3])>,
    nudged: Vec<[i32; 3]>,
}

pub(crate) struct State {
    pub ticks: u64,
    /// How many cells springs and the sea have wetted since the last edit beside a liquid.
    pub flooded: i64,
    pub pending: UpdateQueue,
    pub entities: Entities,
    /// Whether any block listens to its neighbours.
    pub has_listeners: bool,
    /// `None` once its simulation has gone, since nothing would read it.
    feed: Option<ChangeFeed>,
    /// What a save has taken from the feed.
    unseen: Vec<Change>,
    /// The record that the world has.
    stored: Vec<u8>,
}

impl State {
    /// The world's changes since the last call.
    pub(crate) fn take_changes(&mut self) -> Vec<Change> {
        self.unseen.drain(..).chain(self.feed.iter().flat_map(ChangeFeed::drain)).collect()
    }

    /// Stops following the world. What has changed until now is still saved.
    pub(crate) fn close(&mut self) {
        self.unseen = self.take_changes();
        self.unseen.retain(|_| self.has_listeners);
        self.feed = None;
    }

    fn record(&mut self) -> serde_json::Result<Vec<u8>> {
        self.unseen
            .extend(self.feed.iter().flat_map(ChangeFeed::drain).filter(|change| change.region().is_some()));
        let unseen =
            self.unseen.iter().filter(|_| self.has_listeners).flat_map(Change::cells).take(MOST_UNSEEN);
        let nudged = unseen.flat_map(|change| {
            Face::ALL.map(|face| change.cell + face.normal()).into_iter().chain([change.cell])
        });
        serde_json::to_vec(&Record {
            ticks: self.ticks,
            flooded: self.flooded,
            last_entity: self.entities.last_id,
            scheduled: self.pending.scheduled().map(|(tick, cell)| (tick, cell.to_array())).collect(),
            nudged: BTreeSet::from_iter(nudged.chain(self.pending.nudged.iter().copied()))
                .into_iter()
                .map(CellPos::to_array)
                .collect(),
        })
    }
}

pub(crate) struct Shared {
    state: Mutex<State>,
    /// Time alone is not worth a write to the disk.
    has_changed: AtomicBool,
}

impl Shared {
    pub(crate) fn of(world: &mut World) -> Result<Self, SimulationError> {
        let stored = world.data(KEY)?;
        let record = stored.as_deref().map(serde_json::from_slice::<Record>).transpose();
        let record =
            record.map_err(|cause| SimulationError::unreadable("simulation", cause))?.unwrap_or_default();
        let mut pending = UpdateQueue::default();
        record.scheduled.into_iter().try_for_each(|(tick, cell)| pending.schedule(cell.into(), tick))?;
        pending.nudged.extend(record.nudged.into_iter().map(CellPos::from).filter(|cell| cell.is_in_world()));
        let state = State {
            ticks: record.ticks.min(u64::MAX / 2),
            flooded: record.flooded.clamp(0, i32::MAX.into()),
            pending,
            entities: Entities::of(world, record.last_entity.min(u64::MAX / 2))?,
            has_listeners: false,
            feed: Some(world.subscribe_changes()),
            unseen: Vec::new(),
            stored: stored.unwrap_or_default(),
        };
        Ok(Self { state: state.into(), has_changed: false.into() })
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn note_change(&self) {
        self.has_changed.store(true, Ordering::Relaxed);
    }
}

impl SavedWithBlocks for Shared {
    fn has_changed(&self) -> bool {
        self.has_changed.load(Ordering::Relaxed)
    }

    fn changes(&self, taken: bool) -> Result<DataChanges, BoxError> {
        let mut state = match self.state.try_lock() {
            Ok(state) => state,
            Err(TryLockError::Poisoned(state)) => state.into_inner(),
            Err(TryLockError::WouldBlock) => {
                return Err("the entities are borrowed: let go of them before saving".into());
            }
        };
        let (record, mut changes) = (state.record()?, state.entities.changes(taken)?);
        changes.extend((record != state.stored).then(|| (KEY.to_owned(), Some(record.clone()))));
        if taken {
            state.stored = record;
            self.has_changed.store(false, Ordering::Relaxed);
        }
        Ok(changes)
    }
}
