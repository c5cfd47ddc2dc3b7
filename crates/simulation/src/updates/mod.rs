//! Block updates: which of a game's callbacks are due in a tick, and what comes of them.

mod calls;
mod crops;
mod queue;
mod rule;
mod update;

use std::collections::BTreeSet;
use std::time::Duration;

use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Chunk, ChunkPos, LocalPos};
use tetravox_world::{CellChange, Change, World};

pub(crate) use queue::UpdateQueue;
pub(crate) use rule::Rule;
pub use rule::{Subject, Trigger};
pub use update::Update;

use crate::SimulationError;
use crate::cell_set::CellSet;
use crate::seed::random_at;
use calls::{Call, Outcome};

/// How many cells of a chunk get a random tick in each tick.
const RANDOM_TICKS: usize = LocalPos::COUNT / 1024;
/// How many cells get a scheduled tick, and how many hear of a neighbour, in one tick. The others wait.
const MOST_CALLS: usize = 8192;
/// Past this many cells that wait to hear of a neighbour, further ones are not told.
const MOST_NUDGED: usize = 1 << 18;

pub(crate) struct Updates {
    pub rules: Vec<Rule>,
    pub time_limit: Duration,
    /// The chunks that may hold something that takes random ticks.
    pub random_ticked: BTreeSet<ChunkPos>,
}

impl Updates {
    pub(crate) fn new() -> Self {
        Self { rules: Vec::new(), time_limit: Duration::from_secs(5), random_ticked: BTreeSet::new() }
    }

    fn subjects(&self, trigger: Trigger) -> impl Iterator<Item = Subject> {
        self.rules.iter().filter(move |rule| rule.trigger == trigger).map(|rule| rule.subject)
    }

    pub(crate) fn takes_random_ticks(&self, world: &World, chunk: &Chunk) -> bool {
        chunk.may_have_prop(|placed| crops::is_growing(world.materials(), placed))
            || self.subjects(Trigger::Random).any(|subject| subject.may_be_in(chunk))
    }

    /// Looks at a chunk that is new, or has changed.
    pub(crate) fn note_chunk(&mut self, world: &World, position: ChunkPos) {
        if world.chunk(position).is_some_and(|chunk| self.takes_random_ticks(world, chunk)) {
            self.random_ticked.insert(position);
        }
    }

    /// Whether a chunk may hold a block that listens to its neighbours.
    pub(crate) fn listens_in(&self, chunk: &Chunk) -> bool {
        self.subjects(Trigger::Neighbour).any(|subject| subject.may_be_in(chunk))
    }

    fn listens(&self, block: Block) -> bool {
        self.subjects(Trigger::Neighbour).any(|subject| subject.is_in(block))
    }

    pub(crate) fn has_listeners(&self) -> bool {
        self.subjects(Trigger::Neighbour).next().is_some()
    }

    /// Notes the listeners among some cells that have changed, or touch one that has.
    pub(crate) fn notify_listeners(
        &self,
        world: &World,
        cells: &CellSet,
        pending: &mut UpdateQueue,
    ) -> Result<(), SimulationError> {
        for (&position, mask) in &cells.0 {
            let Some(chunk) = world.chunk(position).filter(|chunk| self.listens_in(chunk)) else { continue };
            if pending.nudged.len() >= MOST_NUDGED {
                return Err(SimulationError::OverLimit(
                    "over 262,144 blocks wait to hear of a neighbour, so the rest are not told",
                ));
            }
            pending.nudged.extend(
                mask.cells().filter(|&cell| self.listens(chunk.get(cell))).map(|cell| position.cell(cell)),
            );
        }
        Ok(())
    }

    /// Runs the updates that are due. With `loads_chunks`, it loads the chunks that have one waiting.
    pub(crate) fn step(
        &mut self,
        world: &mut World,
        pending: &mut UpdateQueue,
        loads_chunks: bool,
        tick: u64,
    ) -> Result<(), SimulationError> {
        pending.nudged.retain(|&cell| world.block(cell).is_none_or(|block| self.listens(block)));
        let mut is_ready = |cell: CellPos| {
            world.chunk(cell.chunk()).is_some() || loads_chunks && world.load(cell.into()).is_ok()
        };
        let scheduled = pending.take_due(tick, MOST_CALLS, &mut is_ready);
        let nudged = Vec::from_iter(pending.nudged.extract_if(.., |&cell| is_ready(cell)).take(MOST_CALLS));
        self.random_ticked.retain(|position| is_ready(position.origin()));

        let (mut calls, mut growth) = (Vec::new(), Vec::new());
        for (trigger, cells) in [(Trigger::Scheduled, &scheduled), (Trigger::Neighbour, &nudged)] {
            cells.iter().for_each(|&cell| {
                _ = self.add_calls(trigger, cell, world.block(cell).unwrap_or_default(), &mut calls)
            });
        }
        for (cell, block) in self.random_cells(world, tick) {
            if !self.add_calls(Trigger::Random, cell, block, &mut calls) {
                let parts = crops::grown(world.materials(), block)
                    .map(|grown| world.materials().prop_cells(cell, grown));
                growth.extend(
                    parts
                        .into_iter()
                        .flatten()
                        .map(|(cell, new)| CellChange::new(cell, world.block(cell).unwrap_or_default(), new)),
                );
            }
        }
        if !growth.is_empty() {
            world.apply(&Change::from_iter(growth))?;
        }
        if calls.is_empty() {
            return Ok(());
        }
        match calls::run(world, &self.rules, calls, tick, self.time_limit)? {
            Outcome::Done(effects, failure) => {
                world.apply(&Change::from_iter(effects.cells))?;
                effects
                    .scheduled
                    .into_iter()
                    .try_for_each(|(cell, delay)| pending.schedule(cell, tick + u64::from(delay.max(1))))?;
                failure.map_or(Ok(()), Err)
            }
            Outcome::TimedOut((rule, cell)) => {
                self.rules.remove(rule);
                pending.nudged.extend(nudged);
                scheduled.into_iter().try_for_each(|cell| pending.schedule(cell, tick))?;
                Err(SimulationError::TimedOut(cell))
            }
        }
    }

    /// Adds a call for each rule that matches, and says whether any did.
    fn add_calls(&self, trigger: Trigger, cell: CellPos, block: Block, calls: &mut Vec<Call>) -> bool {
        let due = self
            .rules
            .iter()
            .enumerate()
            .filter(|(_, rule)| rule.trigger == trigger && rule.subject.is_in(block));
        let before = calls.len();
        calls.extend(due.map(|(rule, _)| (rule, cell)));
        calls.len() > before
    }

    fn random_cells(&self, world: &World, tick: u64) -> impl Iterator<Item = (CellPos, Block)> {
        let chunks =
            self.random_ticked.iter().filter_map(|&position| Some((position, world.chunk(position)?)));
        chunks.flat_map(move |(position, chunk)| {
            let mut random = random_at(position.to_ivec3(), !tick);
            let cells = (0..RANDOM_TICKS).map(move |_| LocalPos::from_index(random.u16(..).into()));
            cells.map(move |cell| (position.cell(cell), chunk.get(cell)))
        })
    }
}
