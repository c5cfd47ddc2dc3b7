//! One tick: the parts of a simulation in their order, and what each hears of the others.

use tetravox_chunk::{ChunkPos, Region};
use tetravox_world::{CellChange, Change, Event, Events, Revision, World};

use crate::cell_set::{CellSet, with_neighbours};
use crate::entities::Journeys;
use crate::liquids::Liquids;
use crate::sand::Sand;
use crate::saved::State;
use crate::survey::{Surveys, changed_in, may_move, survey_all};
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
    /// Those that have left it.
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

pub(crate) struct Parts {
    pub liquids: Liquids,
    pub sand: Sand,
    pub updates: Updates,
    pub surveys: Surveys,
    journeys: Journeys,
    events: Events,
    /// Whether it loads what it needs, and whether it has looked through all of the world for that.
    pub reads: bool,
    has_surveyed_all: bool,
    /// Whether the loaded chunks have not been looked through for the latest rule.
    has_new_rule: bool,
    /// The last changes that the liquids and the entities' doors have made, which are not edits.
    last_flow: Revision,
    last_doors: Revision,
}

impl Parts {
    pub(crate) fn new(world: &mut World) -> Self {
        let (liquids, sand, surveys, journeys, last_flow, last_doors) = Default::default();
        let (updates, events) = (Updates::new(), world.subscribe());
        Self {
            liquids,
            sand,
            updates,
            surveys,
            journeys,
            events,
            reads: false,
            has_surveyed_all: false,
            has_new_rule: false,
            last_flow,
            last_doors,
        }
    }

    pub(crate) fn add_rule(&mut self, rule: Rule) {
        self.updates.rules.push(rule);
        (self.has_new_rule, self.has_surveyed_all) = (true, false);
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
                .step(world, self.reads, state.ticks)
                .map(|fallen| report.add_motion(&fallen))
                .map_err(Into::into),
            self.updates.step(world, &mut state.agenda, self.reads, state.ticks),
            self.move_entities(world, state, waits, report),
            self.follow_edits(world, state),
            self.journeys.start(world, &mut state.entities, state.ticks + 1).map_err(Into::into),
        ];
        state.ticks += 1;
        if !self.reads && (!waits || world.workers().threads() > 0) {
            self.liquids.work_ahead(world, state.flooded);
        }
        outcomes.into_iter().chain(state.entities.failure.take().map(Err)).collect()
    }

    /// Takes in the chunks that have been loaded.
    pub(crate) fn follow_chunks(
        &mut self,
        world: &mut World,
        state: &mut State,
        waits: bool,
        report: &mut Tick,
    ) -> Result<(), SimulationError> {
        let mut edited = CellSet::default();
        if self.reads && !self.has_surveyed_all {
            let (cells, lively) = survey_all(world, |chunk| self.updates.is_lively(world, chunk))?;
            self.updates.lively.extend(lively);
            state
                .entities
                .sleeping_chunks()
                .into_iter()
                .for_each(|position| drop(world.load(position.region().grown(1))));
            (edited, self.has_surveyed_all) = (cells, true);
        }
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
        if !self.reads {
            if std::mem::take(&mut self.has_new_rule) {
                world.chunks().for_each(|(position, _)| self.updates.note_chunk(world, position));
            }
            ready.iter().for_each(|&position| self.updates.note_chunk(world, position));
            self.surveys.start(world, ready);
        }
        edited.add(&self.surveys.take(waits)?);
        self.liquids.wake(world, &edited);
        self.sand.wake(world, &edited);
        Ok(())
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
        self.updates.nudge(world, &touched, &mut state.agenda)
    }

    fn move_liquids(
        &mut self,
        world: &mut World,
        state: &mut State,
        waits: bool,
        report: &mut Tick,
    ) -> Result<(), SimulationError> {
        if !waits && !self.reads && !self.liquids.is_ready() {
            return Ok(());
        }
        let flow = self.liquids.step(world, self.reads, &mut state.flooded)?;
        if !flow.change.is_empty() {
            self.last_flow = flow.change.revision();
        }
        report.add_motion(&flow.change);
        report.liquid_cells += flow.moved;
        flow.wetted_or_dried.0.keys().for_each(|&position| self.updates.note_chunk(world, position));
        if !self.updates.has_listeners() {
            return Ok(());
        }
        self.updates.nudge(world, &flow.wetted_or_dried.grown(), &mut state.agenda)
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
        self.journeys.start(world, &mut state.entities, state.ticks)?;
        self.journeys.take_paths(&mut state.entities, waits)?;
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
