//! Flowing liquids. The next step is computed speculatively in a job, and used if nothing that it has read has
//! changed.

mod body;
mod flow;
mod graph;
mod level;
mod node;
mod step;
mod terrain;

use rustc_hash::FxHashSet;
use tetravox_chunk::ChunkPos;
use tetravox_chunk::internal::ChunkExt;
use tetravox_world::internal::WorldExt;
use tetravox_world::{Change, Job, Priority, World, WorldError};

use crate::cell_set::CellSet;
use step::{Outcome, Request, step};
use terrain::{GeneratedCache, LiveTerrain, SnapshotTerrain};

/// After an edit beside a liquid, springs and the sea wet at most this many more cells.
const MOST_FLOODED: i64 = 1 << 16;

#[derive(Default)]
pub(crate) struct Liquids {
    awake: CellSet,
    first: Option<ChunkPos>,
    /// The chunks at which liquid has stopped because they were not loaded.
    awaited: FxHashSet<ChunkPos>,
    generated: GeneratedCache,
    /// The next step, and whether that has started from all the cells that are awake.
    ahead: Option<(Job<Outcome>, bool)>,
    /// The last two changes. A job drops the older, since freeing a worker's memory can wait on that worker's lock.
    retired: [Change; 2],
}

/// What a step has done.
#[derive(Default)]
pub(crate) struct StepReport {
    pub change: Change,
    pub wetted_or_dried: CellSet,
    pub moved: usize,
}

impl Liquids {
    pub(crate) fn is_at_rest(&self) -> bool {
        self.awake.is_empty()
    }

    /// Wakes those of some cells that may hold a liquid, and says whether there were any.
    pub(crate) fn wake(&mut self, world: &World, cells: &CellSet) -> bool {
        let may_be_wet = |position| {
            world.chunk(position).is_none_or(|chunk| chunk.may_have_material(|material| material.is_liquid()))
        };
        // A film runs to a hole that it touches only at an edge, so the next cells wake too.
        let cells = cells.grown();
        let mut wet = cells.0.iter().filter(|&(&position, _)| may_be_wet(position)).peekable();
        let has_any = wet.peek().is_some();
        wet.for_each(|(&position, mask)| self.awake.add_mask(position, mask));
        self.ahead.iter_mut().for_each(|(_, is_current)| *is_current &= !has_any);
        has_any
    }

    pub(crate) fn note_loaded(&mut self, world: &World, position: ChunkPos) {
        if self.awaited.remove(&position) {
            let mut border = CellSet::default();
            border.add_border(position);
            self.wake(world, &border);
        }
    }

    /// Whether [`step`](Self::step) would not have to wait for a job or for the generator.
    pub(crate) fn is_ready(&self) -> bool {
        self.ahead.as_ref().is_some_and(|(job, _)| job.is_finished())
    }

    /// Makes a step. With `loads_chunks`, it loads the chunks that the liquids come to. `flooded` counts the cells
    /// that have been wetted since the last edit.
    pub(crate) fn step(
        &mut self,
        world: &mut World,
        loads_chunks: bool,
        flooded: &mut i64,
    ) -> Result<StepReport, WorldError> {
        if self.is_at_rest() {
            return Ok(StepReport::default());
        }
        let ahead =
            self.ahead.take().filter(|&(_, is_current)| is_current).map(|(job, _)| job.wait()).transpose()?;
        let outcome = ahead.filter(|outcome| is_still_valid(outcome, world)).unwrap_or_else(|| {
            step(
                &self.request(*flooded),
                &LiveTerrain { world, generated: &self.generated, loads_chunks },
                world.materials(),
            )
        });
        if loads_chunks {
            outcome.read.iter().try_for_each(|(position, _)| world.load(position.origin().into()))?;
        }
        (self.awake, self.first) = (outcome.awake, outcome.first);
        self.awaited.extend(outcome.missing);
        *flooded = (*flooded + outcome.wetted).max(0);
        let change = world.commit_flow(outcome.chunks);
        self.retired = [std::mem::take(&mut self.retired[1]), change.clone()];
        Ok(StepReport { change, wetted_or_dried: outcome.wetted_or_dried, moved: outcome.moved })
    }

    /// Starts the next step on another thread, if there is one.
    pub(crate) fn work_ahead(&mut self, world: &World, flooded: i64) {
        if self.is_at_rest() || self.ahead.is_some() {
            return;
        }
        let reader = world.background_reader(|_| false);
        let terrain =
            SnapshotTerrain { snapshot: world.snapshot(), reader, generated: self.generated.clone() };
        let (request, materials) = (self.request(flooded), world.materials().clone());
        let retired = std::mem::take(&mut self.retired[0]);
        let job = world.workers().spawn(Priority::at_distance(0.0), move |_| {
            drop(retired);
            step(&request, &terrain, &materials)
        });
        self.ahead = Some((job, true));
    }

    fn request(&self, flooded: i64) -> Request {
        Request { awake: self.awake.clone(), first: self.first, sources_give: flooded < MOST_FLOODED }
    }
}

/// Whether a world still has what a step has read of it.
fn is_still_valid(outcome: &Outcome, world: &World) -> bool {
    let is_unchanged =
        |(position, read): &(ChunkPos, _)| world.chunk(*position).is_some_and(|now| now.is_clone_of(read));
    outcome.read.iter().all(is_unchanged)
        && outcome.missing.iter().all(|&position| world.chunk(position).is_none())
}
