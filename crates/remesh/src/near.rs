//! The meshes of the loaded chunks: deciding which need a new one, and making them nearest first.

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CHUNK_SIZE, CellPos, ChunkPos, Materials, Region};
use tetravox_light::Light;
use tetravox_light::internal::Surroundings;
use tetravox_mesh::internal::{Connectivity, MesherExt, PackedMesh, Scale};
use tetravox_world::internal::WorldExt;
use tetravox_world::{Event, JobSet, Priority, Workers, World};

use crate::backlog::{Backlog, FinishedMesh};
use crate::budget::Budget;
use crate::mesh::{LitMesh, MESHER, MeshEvent};

/// Enough to keep a worker busy through a slow frame.
const JOBS_PER_WORKER: usize = 96;
/// An edit that touches no more chunks than this is meshed before the frame is drawn.
const SMALL_EDIT: usize = 12;
/// An update stops handing over meshes once it has passed this many faces, to bound the cost of uploading them.
const FACES_PER_UPDATE: usize = 150_000;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// It has not been meshed yet.
    New,
    /// It is all air.
    NeedsNoMesh,
    /// Its mesh has been handed over, and may be out of date.
    Meshed,
    /// Its mesh was dropped for lack of room in the budget.
    LeftOut,
}

pub(crate) struct NearMeshes {
    /// Every loaded chunk.
    states: FxHashMap<ChunkPos, State>,
    /// The chunks that need a job.
    outdated: FxHashSet<ChunkPos>,
    /// The chunks whose faces have been edited since the last update. Of a large edit, only some.
    edited: FxHashSet<ChunkPos>,
    /// The chunks in which liquid has moved. Each waits for its last job, or a long flow would cancel them all.
    flowed: FxHashSet<ChunkPos>,
    /// Whether an outdated chunk might have got the neighbours, the sky or the job that it waits for.
    is_worth_trying: bool,
    /// The world's count at the last update.
    skies_found: u64,
    /// Whether blocks or light have changed since jobs were last started.
    has_edits: bool,
    pub budget: Budget,
    backlog: Backlog,
    /// A job gives nothing if the backlog is full when its turn comes.
    pub jobs: JobSet<ChunkPos, Option<FinishedMesh>>,
}

fn mesh(position: ChunkPos, surroundings: &Surroundings, materials: &Materials) -> PackedMesh {
    let _span = tracing::debug_span!("mesh", %position).entered();
    let connectivity = Connectivity::of(surroundings.chunks().center());
    MESHER.with_borrow_mut(|(mesher, smoother)| {
        let mut mesh = PackedMesh::new(mesher.mesh_lit(surroundings, materials), connectivity);
        smoother.smooth(&mut mesh, surroundings.chunks(), materials, Scale::Blocks);
        mesh
    })
}

impl NearMeshes {
    pub(crate) fn new(workers: &Workers, budget: usize) -> Self {
        let (states, outdated, edited, flowed) = Default::default();
        Self {
            states,
            outdated,
            edited,
            flowed,
            is_worth_trying: false,
            skies_found: 0,
            has_edits: false,
            budget: Budget::new(budget),
            backlog: Backlog::default(),
            jobs: JobSet::new(workers),
        }
    }

    /// Whether a chunk has a mesh, current or not, or needs none.
    pub(crate) fn is_ready(&self, position: ChunkPos) -> bool {
        self.states.get(&position).is_some_and(|state| matches!(state, State::NeedsNoMesh | State::Meshed))
    }

    pub(crate) fn follow(&mut self, world: &World, event: &Event, events: &mut Vec<MeshEvent>) {
        self.is_worth_trying = true;
        match *event {
            Event::ChunkReady(position) => {
                self.states.insert(position, State::New);
                self.outdated.insert(position);
            }
            Event::ChunkGone(position) => {
                self.remove_mesh(position, events);
                self.states.remove(&position);
            }
            Event::BlocksChanged(region) if world.has_flowed(region.min().chunk()) => {
                let glows = world.chunk(region.min().chunk()).is_some_and(|chunk| {
                    chunk.may_have_material(|material| material.is_liquid() && material.glows())
                });
                self.flowed.extend(region.grown(if glows { Light::REACH + 2 } else { 2 }).chunks());
            }
            Event::SkyChanged(region)
                if region.chunk_count() <= 2 && region.chunks().all(|at| world.has_flowed(at)) =>
            {
                self.flowed.extend(region.grown(Light::REACH + 2).chunks());
            }
            Event::BlocksChanged(region) => {
                if self.edited.len() <= SMALL_EDIT {
                    self.edited.extend(region.grown(1).chunks());
                }
                self.outdate_light(region);
            }
            Event::SkyChanged(region) => self.outdate_light(region),
            _ => {}
        }
    }

    pub(crate) fn update(&mut self, world: &World, eye: DVec3, events: &mut Vec<MeshEvent>) {
        let mut meshes = Vec::new();
        let edited = std::mem::take(&mut self.edited);
        for &position in edited.iter().filter(|_| edited.len() <= SMALL_EDIT) {
            if let Some(surroundings) = self.begin(world, position) {
                let packed = mesh(position, &surroundings, world.materials());
                meshes.push((position, self.backlog.add(position, packed, world.materials())));
            }
        }
        let mut faces = 0;
        for (position, mesh) in self.jobs.take_finished() {
            let Ok(mesh) = mesh.inspect_err(|error| tracing::error!(%position, %error)) else { continue };
            let Some(mesh) = mesh else {
                self.outdated.insert(position);
                self.is_worth_trying = true;
                continue;
            };
            faces += mesh.packed.size();
            meshes.push((position, mesh));
            if faces >= FACES_PER_UPDATE {
                break;
            }
        }
        self.hand_over(meshes, eye, events);
        for position in self.flowed.extract_if(|position| !self.jobs.contains(position)) {
            self.has_edits |= self.states.contains_key(&position) && self.outdated.insert(position);
        }
        self.start_jobs(world, eye, events);
        // Chunks that have turned out to be air may have made room.
        while self.follow_budget(eye, events) {
            self.start_jobs(world, eye, events);
        }
    }

    /// Hands over the meshes that fit in the budget, after dropping those that give way to them.
    fn hand_over(&mut self, meshes: Vec<(ChunkPos, FinishedMesh)>, eye: DVec3, events: &mut Vec<MeshEvent>) {
        meshes.iter().for_each(|(position, mesh)| self.budget.record(*position, mesh.charge.bytes));
        self.follow_budget(eye, events);
        for (position, FinishedMesh { packed, .. }) in meshes {
            let fits = self.budget.fits(position);
            self.states.insert(position, if fits { State::Meshed } else { State::LeftOut });
            events.extend(fits.then(|| MeshEvent::Ready(LitMesh { node: position.into(), packed })));
        }
    }

    /// Drops the meshes and jobs that no longer fit, and asks again for what does. Returns whether the cutoff moved.
    fn follow_budget(&mut self, eye: DVec3, events: &mut Vec<MeshEvent>) -> bool {
        if !self.budget.update(eye) {
            return false;
        }
        for (&position, state) in &mut self.states {
            match (*state, self.budget.fits(position)) {
                (State::Meshed, false) => {
                    *state = State::LeftOut;
                    events.push(MeshEvent::Gone(position.into()));
                }
                (State::LeftOut, true) => {
                    *state = State::New;
                    self.outdated.insert(position);
                }
                _ => {}
            }
            if self.jobs.contains(&position) && !self.budget.might_fit(position) {
                self.jobs.cancel(&position);
                self.outdated.insert(position);
            }
        }
        self.is_worth_trying = true;
        true
    }

    fn outdate_light(&mut self, changed: Region) {
        // Opening a way for light can lengthen its reach by one, and faces take light from the next cell.
        let reach = changed.grown(Light::REACH + 2);
        if reach.chunk_count() < self.states.len() as u128 {
            self.outdated.extend(reach.chunks().filter(|position| self.states.contains_key(position)));
        } else {
            let loaded = self.states.keys();
            self.outdated.extend(loaded.filter(|position| position.region().intersection(reach).is_some()));
        }
        self.has_edits = true;
    }

    /// What meshing a chunk takes, if all of that is loaded and there may be room. The chunk then counts as up to date.
    fn begin(&mut self, world: &World, position: ChunkPos) -> Option<Surroundings> {
        let surroundings = self.budget.might_fit(position).then(|| world.surroundings(position))??;
        self.jobs.cancel(&position);
        self.outdated.remove(&position);
        Some(surroundings)
    }

    fn remove_mesh(&mut self, position: ChunkPos, events: &mut Vec<MeshEvent>) {
        self.jobs.cancel(&position);
        self.outdated.remove(&position);
        self.budget.record(position, 0);
        if self.states.insert(position, State::NeedsNoMesh) == Some(State::Meshed) {
            events.push(MeshEvent::Gone(position.into()));
        }
    }

    /// A chunk that shows an old mesh is urgent, and has room for its job however many new chunks wait.
    fn start_jobs(&mut self, world: &World, eye: DVec3, events: &mut Vec<MeshEvent>) {
        let limit = JOBS_PER_WORKER * world.workers().threads().max(1);
        let budget = self.budget.limit();
        if self.backlog.is_full(budget) && !self.jobs.is_empty() {
            return;
        }
        self.is_worth_trying |=
            std::mem::replace(&mut self.skies_found, world.skies_found()) != world.skies_found();
        if !std::mem::take(&mut self.has_edits) && (!self.is_worth_trying || self.jobs.len() > limit / 2) {
            return;
        }
        let here = CellPos::containing(eye).chunk();
        let order = |&at: &ChunkPos| (!self.is_ready(at), (at - here).as_i64vec3().length_squared(), at);
        let mut waiting = Vec::from_iter(self.outdated.iter().map(order));
        waiting.sort_unstable();
        for (is_new, distance_squared, position) in waiting {
            if self.jobs.len() >= if is_new { limit } else { 2 * limit } {
                return;
            }
            if world.chunk(position).is_some_and(|chunk| chunk.as_uniform() == Some(Block::AIR)) {
                self.remove_mesh(position, events);
            } else if let Some(surroundings) = self.begin(world, position) {
                let blocks = (distance_squared as f64).sqrt() * f64::from(CHUNK_SIZE);
                let priority = if is_new || world.has_flowed(position) {
                    Priority::at_distance(blocks)
                } else {
                    Priority::URGENT
                };
                let (materials, backlog) = (world.materials().clone(), self.backlog.clone());
                self.jobs.spawn(position, priority, move |_| {
                    let packed =
                        (!backlog.is_full(budget)).then(|| mesh(position, &surroundings, &materials))?;
                    Some(backlog.add(position, packed, &materials))
                });
            }
        }
        self.is_worth_trying = false;
    }
}
