//! One tick: the systems of a simulation in their order, and how each is woken by the others.

use tetravox_chunk::{ChunkPos, Region};
use tetravox_world::{CellChange, Change, Event, Events, Revision, World};

use crate::cell_set::{CellSet, with_neighbours};
use crate::entities::PathSearches;
use crate::liquids::Liquids;
use crate::sand::Sand;
use crate::saved::State;
use crate::scan::{EditScans, changed_in, may_move, scan_all};
use crate::updates::{Rule, Updates};
use crate::{EntityId, SimulationError};

/// What has happened in one or more ticks.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Tick {
    /// How liquids and loose blocks have moved. Give it to a history's `add_consequences`, and an undo takes it back
    /// with its cause.
    pub motion: Change,
    /// How many cells' liquid has moved.
    pub liquid_cells: usize,
    /// The entities that have come into memory with their chunks.
    pub loaded: Vec<EntityId>,
    /// The entities that have left memory, because their chunks are not loaded.
    pub unloaded: Vec<EntityId>,
}

impl Tick {
    fn add_motion(&mut self, change: &Change) {
        self.motion = std::mem::take(&mut self.motion).followed_by(change);
    }
}

/// Whether a tick waits for its jobs. If not, what is not ready happens in a later tick.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pace {
    Exact,
    RealTime,
}

pub(crate) struct Systems {
    pub liquids: Liquids,
    pub sand: Sand,
    pub updates: Updates,
    pub scans: EditScans,
    searches: PathSearches,
    events: Events,
    /// Whether it loads the chunks that it needs, and whether it has scanned the whole world for them.
    pub loads_chunks: bool,
    has_scanned_all: bool,
    /// Whether the loaded chunks have not been looked through for the latest rule.
    has_new_rule: bool,
    /// The last changes that the liquids and the entities' doors have made, which are not edits.
    last_flow: Revision,
    last_doors: Revision,
}

impl Systems {
    pub(crate) fn new(world: &mut World) -> Self {
        let (liquids, sand, scans, searches, last_flow, last_doors) = Default::default();
        let (updates, events) = (Updates::new(), world.subscribe());
        Self {
            liquids,
            sand,
            updates,
            scans,
            searches,
            events,
            loads_chunks: false,
            has_scanned_all: false,
            has_new_rule: false,
            last_flow,
            last_doors,
        }
    }

    pub(crate) fn add_rule(&mut self, rule: Rule) {
        self.updates.rules.push(rule);
        (self.has_new_rule, self.has_scanned_all) = (true, false);
    }

    /// Every part has its turn even if another fails, and the first failure is returned.
    pub(crate) fn tick(
        &mut self,
        world: &mut World,
        state: &mut State,
        pace: Pace,
        report: &mut Tick,
    ) -> Result<(), SimulationError> {
        let _span = tracing::debug_span!("tick").entered();
        let waits = pace == Pace::Exact;
        let outcomes = [
            self.follow_chunks(world, state, waits, report),
            self.follow_edits(world, state),
            self.move_liquids(world, state, waits, report),
            self.sand
                .step(world, self.loads_chunks, state.ticks)
                .map(|fallen| report.add_motion(&fallen))
                .map_err(Into::into),
            self.updates.step(world, &mut state.pending, self.loads_chunks, state.ticks),
            self.move_entities(world, state, waits, report),
            self.follow_edits(world, state),
            self.searches.start(world, &mut state.entities, state.ticks + 1).map_err(Into::into),
        ];
        state.ticks += 1;
        if !self.loads_chunks && (!waits || world.workers().threads() > 0) {
            self.liquids.work_ahead(world, state.flooded);
        }
        // An entity that could not be read is kept for the next tick's report if this one has another.
        outcomes.into_iter().collect::<Result<(), _>>()?;
        state.entities.failure.take().map_or(Ok(()), Err)
    }

    /// Takes in the chunks that have been loaded.
    pub(crate) fn follow_chunks(
        &mut self,
        world: &mut World,
        state: &mut State,
        waits: bool,
        report: &mut Tick,
    ) -> Result<(), SimulationError> {
        let mut edited = if self.loads_chunks && !self.has_scanned_all {
            self.scan_world(world, state)?
        } else {
            CellSet::default()
        };
        let ready = self
            .events
            .drain()
            .filter_map(|event| if let Event::ChunkReady(position) = event { Some(position) } else { None });
        let ready = Vec::from_iter(ready.filter(|&position| world.chunk(position).is_some()));
        if !ready.is_empty() {
            state
                .entities
                .renew_paths(&Vec::from_iter(ready.iter().map(|position| position.region())), false);
        }
        for &position in &ready {
            state.entities.load(world, position, &mut report.loaded);
            self.liquids.note_loaded(world, position);
            self.sand.note_loaded(position);
        }
        report.loaded.sort_unstable();
        if !self.loads_chunks {
            if std::mem::take(&mut self.has_new_rule) {
                world.chunks().for_each(|(position, _)| self.updates.note_chunk(world, position));
            }
            ready.iter().for_each(|&position| self.updates.note_chunk(world, position));
            self.scans.start(world, ready);
        }
        edited.add(&self.scans.take(waits)?);
        self.liquids.wake(world, &edited);
        self.sand.wake(world, &edited);
        Ok(())
    }

    /// For a simulation that acts everywhere: finds the edited cells of the whole world, and loads its entities' chunks.
    fn scan_world(&mut self, world: &mut World, state: &State) -> Result<CellSet, SimulationError> {
        let (edited, random_ticked) = scan_all(world, |chunk| self.updates.takes_random_ticks(world, chunk))?;
        self.updates.random_ticked.extend(random_ticked);
        for position in state.entities.sleeping_chunks() {
            drop(world.load(position.region().grown(1)));
        }
        self.has_scanned_all = true;
        Ok(edited)
    }

    /// Wakes what the edits since the last call have touched.
    fn follow_edits(&mut self, world: &World, state: &mut State) -> Result<(), SimulationError> {
        let (mut touched, mut regions) = (CellSet::default(), Vec::<Region>::new());
        let has_any = |position: ChunkPos| {
            world.chunk(position).is_none_or(|chunk| may_move(world, chunk) || self.updates.listens_in(chunk))
        };
        let changes = state.take_changes();
        let edits = || changes.iter().filter(|change| change.revision() != self.last_flow);
        for change in edits() {
            for position in change.chunks().filter(|&position| with_neighbours(position).any(has_any)) {
                touched.add_grown(position, &changed_in(change, position));
            }
            regions.extend(change.region().filter(|_| change.revision() != self.last_doors));
        }
        edits().flat_map(Change::chunks).for_each(|position| self.updates.note_chunk(world, position));
        if !regions.is_empty() {
            state.entities.renew_paths(&regions, true);
        }
        if self.liquids.wake(world, &touched) {
            state.flooded = 0;
        }
        self.sand.wake(world, &touched);
        self.updates.notify_listeners(world, &touched, &mut state.pending)
    }

    fn move_liquids(
        &mut self,
        world: &mut World,
        state: &mut State,
        waits: bool,
        report: &mut Tick,
    ) -> Result<(), SimulationError> {
        if !waits && !self.loads_chunks && !self.liquids.is_ready() {
            return Ok(());
        }
        let flow = self.liquids.step(world, self.loads_chunks, &mut state.flooded)?;
        if !flow.change.is_empty() {
            self.last_flow = flow.change.revision();
        }
        report.add_motion(&flow.change);
        report.liquid_cells += flow.moved;
        flow.wetted_or_dried.0.keys().for_each(|&position| self.updates.note_chunk(world, position));
        if !self.updates.has_listeners() {
            return Ok(());
        }
        self.updates.notify_listeners(world, &flow.wetted_or_dried.grown(), &mut state.pending)
    }

    fn move_entities(
        &mut self,
        world: &mut World,
        state: &mut State,
        waits: bool,
        report: &mut Tick,
    ) -> Result<(), SimulationError> {
        state.entities.unload(world, &mut report.unloaded)?;
        // A search that is asked for between two ticks takes no longer than one that was saved and loaded.
        self.searches.start(world, &mut state.entities, state.ticks)?;
        self.searches.take_paths(&mut state.entities, waits)?;
        let doors = state.entities.step(world).into_iter();
        let doors = Change::from_iter(
            doors.map(|(cell, open)| CellChange::new(cell, world.block(cell).unwrap_or_default(), open)),
        );
        if !doors.is_empty() {
            world.apply(&doors)?;
            self.last_doors = world.revision();
        }
        Ok(())
    }
}
