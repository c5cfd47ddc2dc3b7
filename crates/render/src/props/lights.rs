//! The light of the chunks that models are in, kept current on the workers so that looking it up is cheap.

use std::sync::mpsc::{Receiver, Sender, channel};

use glam::IVec3;
use rustc_hash::FxHashMap;
use tetravox_chunk::{CellPos, ChunkPos, Materials};
use tetravox_light::Light;
use tetravox_light::internal::{ChunkLight, Surroundings};
use tetravox_world::{Event, Events, World};

/// A chunk's light takes 77 KiB, and is forgotten once nothing has asked for it in this many frames.
const KEPT_FRAMES: u64 = 120;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Outdated,
    /// Its neighbours were not loaded in this frame.
    Unready(u64),
    /// A worker has had it since this frame.
    Running(u64),
    Current,
}

struct Entry {
    /// `None` is open sky, which it is for most things that fly. While it is outdated, the old light is a
    /// better guess than any other.
    light: Option<ChunkLight>,
    state: State,
    last_asked: u64,
}

type Computed = (ChunkPos, State, Option<ChunkLight>);

fn compute(surroundings: &Surroundings, materials: &Materials) -> Option<ChunkLight> {
    let light = ChunkLight::compute(surroundings, materials);
    light.cells().iter().any(|&cell| cell != Light::OPEN_SKY).then_some(light)
}

pub(crate) struct Lights {
    events: Events,
    entries: FxHashMap<ChunkPos, Entry>,
    frame: u64,
    /// How many more chunks may be lit without the workers in this frame.
    at_once: usize,
    results: (Sender<Computed>, Receiver<Computed>),
}

impl Lights {
    pub(crate) fn new(world: &mut World) -> Self {
        Self {
            events: world.subscribe(),
            entries: FxHashMap::default(),
            frame: 0,
            at_once: 0,
            results: channel(),
        }
    }

    pub(crate) fn update(&mut self) {
        self.frame += 1;
        self.at_once = 1;
        self.entries.retain(|_, entry| entry.last_asked + KEPT_FRAMES > self.frame);
        for (position, job, light) in self.results.1.try_iter() {
            if let Some(entry) = self.entries.get_mut(&position).filter(|entry| entry.state == job) {
                (entry.light, entry.state) = (light, State::Current);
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
    pub(crate) fn be_patient(&mut self) {
        self.at_once = usize::MAX;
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
            State::Unready(tried) => tried != frame,
            State::Running(_) => self.at_once > 0,
        };
        if is_due {
            entry.refresh(world, position, frame, &mut self.at_once, &self.results.0);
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
        at_once: &mut usize,
        results: &Sender<Computed>,
    ) {
        self.state = match world.surroundings(position) {
            None => State::Unready(frame),
            Some(surroundings) if *at_once > 0 => {
                *at_once -= 1;
                self.light = compute(&surroundings, world.materials());
                State::Current
            }
            Some(surroundings) => {
                let (job, materials, results) =
                    (State::Running(frame), world.materials().clone(), results.clone());
                world.workers().spawn(move || {
                    drop(results.send((position, job, compute(&surroundings, &materials))));
                });
                job
            }
        };
    }
}
