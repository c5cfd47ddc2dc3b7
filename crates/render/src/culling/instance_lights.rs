//! The light of the chunks that models are in, kept current on the workers so that looking it up is cheap.

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::{CellPos, ChunkPos, Materials};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, Surroundings};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Event, Events, JobSet, Priority, World};

/// A chunk's light takes 77 KiB, and is forgotten once nothing has asked for it in this many frames.
const KEPT_FRAMES: u64 = 120;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outdated,
    /// Its neighbours were not loaded in this frame.
    MissingNeighbours(u64),
    /// It has a job.
    Running,
    Current,
}

struct Entry {
    /// `None` is open sky, which it is for most things that fly. While it is outdated, the old light is a
    /// better guess than any other.
    light: Option<ChunkLight>,
    state: State,
    last_asked: u64,
}

type Jobs = JobSet<ChunkPos, Option<ChunkLight>>;

fn compute(surroundings: &Surroundings, materials: &Materials) -> Option<ChunkLight> {
    let light = ChunkLight::compute(surroundings, materials);
    light.cells().iter().any(|&cell| cell != Light::OPEN_SKY).then_some(light)
}

pub(crate) struct InstanceLights {
    events: Events,
    entries: FxHashMap<ChunkPos, Entry>,
    frame: u64,
    /// How many more chunks may be lit without the workers in this frame.
    inline_budget: usize,
    jobs: Jobs,
}

impl InstanceLights {
    pub(crate) fn new(world: &mut World) -> Self {
        let jobs = JobSet::new(world.workers());
        Self { events: world.subscribe(), entries: FxHashMap::default(), frame: 0, inline_budget: 0, jobs }
    }

    pub(crate) fn update(&mut self) {
        self.frame += 1;
        self.inline_budget = 1;
        self.entries.retain(|_, entry| entry.last_asked + KEPT_FRAMES > self.frame);
        for (position, light) in self.jobs.take_finished() {
            if let Some(entry) = self.entries.get_mut(&position).filter(|entry| entry.state == State::Running)
            {
                (entry.light, entry.state) = (light.ok().flatten(), State::Current);
            }
        }
        for event in self.events.drain() {
            if let Event::BlocksChanged(changed) | Event::SkyChanged(changed) = event {
                let reach = changed.grown(Light::REACH + 2);
                let reached =
                    self.entries.iter_mut().filter(|(at, _)| at.region().intersection(reach).is_some());
                reached.for_each(|(_, entry)| entry.state = State::Outdated);
            }
        }
    }

    /// Makes every look-up exact until the next update, however long that takes.
    pub(crate) fn wait_for_light(&mut self) {
        self.inline_budget = usize::MAX;
    }

    /// The light in a cell, or above it if it is dark, as it is inside a block. What is not known yet is
    /// under open sky.
    #[inline]
    pub(crate) fn get(&mut self, world: &World, cell: CellPos) -> Light {
        let (position, local, frame) = (cell.chunk(), cell.local().to_ivec3(), self.frame);
        let entry = self.entries.entry(position).or_insert(Entry {
            light: None,
            state: State::Outdated,
            last_asked: 0,
        });
        entry.last_asked = frame;
        let is_due = match entry.state {
            State::Current => false,
            State::Outdated => true,
            State::MissingNeighbours(tried) => tried != frame,
            State::Running => self.inline_budget > 0,
        };
        if is_due {
            entry.refresh(world, position, frame, &mut self.inline_budget, &mut self.jobs);
        }
        let Some(light) = &entry.light else { return Light::OPEN_SKY };
        Some(light.get(local))
            .filter(|&own| own != Light::DARK)
            .unwrap_or_else(|| light.get(local + IVec3::Y))
    }
}

impl Entry {
    #[cold]
    fn refresh(
        &mut self,
        world: &World,
        position: ChunkPos,
        frame: u64,
        inline_budget: &mut usize,
        jobs: &mut Jobs,
    ) {
        self.state = match world.surroundings(position) {
            None => State::MissingNeighbours(frame),
            Some(surroundings) if *inline_budget > 0 => {
                *inline_budget -= 1;
                self.light = compute(&surroundings, world.materials());
                State::Current
            }
            Some(surroundings) => {
                let materials = world.materials().clone();
                jobs.spawn(position, Priority::URGENT, move |_| compute(&surroundings, &materials));
                State::Running
            }
        };
    }
}
