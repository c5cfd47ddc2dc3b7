//! Deciding which chunks need a new mesh, and making them on the workers, nearest first.

use std::cell::RefCell;
use std::sync::mpsc::{Receiver, Sender, channel};

use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{Block, CellPos, ChunkPos, Materials, Region};
use tetravox_light::Light;
use tetravox_light::internal::Surroundings;
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::{MesherExt, Sight};
use tetravox_world::{Event, Events, World};

use crate::meshes::FinishedMesh;

/// Enough to keep a worker busy through a slow frame.
const JOBS_PER_WORKER: usize = 96;
/// An edit that touches no more chunks than this is meshed before the frame is drawn.
const SMALL_EDIT: usize = 12;
/// Uploading stops for the frame once it has passed this many faces.
const FACES_PER_FRAME: usize = 150_000;

/// Numbers the jobs, so that only the latest for a chunk is used.
type Ticket = u64;

struct Meshed {
    position: ChunkPos,
    ticket: Ticket,
    mesh: FinishedMesh,
}

pub(crate) struct Remeshing {
    events: Events,
    /// Every loaded chunk, with its latest job.
    tickets: FxHashMap<ChunkPos, Ticket>,
    last_ticket: Ticket,
    /// The loaded chunks that have had no mesh yet.
    bare: FxHashSet<ChunkPos>,
    outdated: FxHashSet<ChunkPos>,
    /// Whether an outdated chunk might have got the neighbours or the worker that it waits for.
    worth_trying: bool,
    running: usize,
    sender: Sender<Meshed>,
    results: Receiver<Meshed>,
}

/// What is to become of a chunk's mesh. `None` removes it.
pub(crate) type Delivery = (ChunkPos, Option<FinishedMesh>);

fn mesh(surroundings: &Surroundings, materials: &Materials) -> FinishedMesh {
    thread_local! {
        static MESHER: RefCell<Mesher> = RefCell::default();
    }
    let sight = Sight::through(surroundings.chunks().center());
    MESHER.with_borrow_mut(|mesher| FinishedMesh::new(mesher.mesh_lit(surroundings, materials), sight))
}

impl Remeshing {
    pub(crate) fn new(world: &mut World) -> Self {
        let (sender, results) = channel();
        Self {
            events: world.subscribe(),
            tickets: FxHashMap::default(),
            last_ticket: 0,
            bare: FxHashSet::default(),
            outdated: FxHashSet::default(),
            worth_trying: false,
            running: 0,
            sender,
            results,
        }
    }

    /// How many meshes are being made.
    pub(crate) fn running(&self) -> usize {
        self.running
    }

    /// Whether a chunk has a mesh, current or not, or needs none.
    pub(crate) fn is_meshed(&self, position: ChunkPos) -> bool {
        self.tickets.contains_key(&position) && !self.bare.contains(&position)
    }

    pub(crate) fn update(&mut self, world: &World, eye: DVec3, mut deliver: impl FnMut(Delivery)) {
        let edited = self.follow_events(&mut deliver);
        if edited.len() <= SMALL_EDIT {
            for position in edited {
                if let Some((surroundings, _)) = self.begin(world, position) {
                    self.bare.remove(&position);
                    deliver((position, Some(mesh(&surroundings, world.materials()))));
                }
            }
        }
        let mut faces = 0;
        while faces < FACES_PER_FRAME
            && let Ok(meshed) = self.results.try_recv()
        {
            faces += meshed.mesh.face_count();
            self.accept(meshed, &mut deliver);
        }
        self.dispatch(world, eye, &mut deliver);
    }

    /// Waits for one of the running jobs.
    pub(crate) fn wait(&mut self, mut deliver: impl FnMut(Delivery)) {
        if self.running > 0
            && let Ok(meshed) = self.results.recv()
        {
            self.accept(meshed, &mut deliver);
        }
    }

    fn accept(&mut self, Meshed { position, ticket, mesh }: Meshed, deliver: &mut impl FnMut(Delivery)) {
        self.running -= 1;
        if self.tickets.get(&position) == Some(&ticket) {
            self.bare.remove(&position);
            deliver((position, Some(mesh)));
        }
    }

    /// Returns the chunks whose faces an edit has changed, unless there are many: then only some.
    fn follow_events(&mut self, deliver: &mut impl FnMut(Delivery)) -> FxHashSet<ChunkPos> {
        let mut edited = FxHashSet::default();
        for event in Vec::from_iter(self.events.drain()) {
            self.worth_trying = true;
            match event {
                Event::ChunkReady(position) => {
                    self.tickets.insert(position, 0);
                    self.outdated.insert(position);
                    self.bare.insert(position);
                }
                Event::ChunkGone(position) => {
                    self.tickets.remove(&position);
                    self.bare.remove(&position);
                    self.outdated.remove(&position);
                    deliver((position, None));
                }
                Event::BlocksChanged(region) => {
                    if edited.len() <= SMALL_EDIT {
                        edited.extend(region.grown(1).chunks());
                    }
                    self.outdate_light(region);
                }
                Event::SkyChanged(region) => self.outdate_light(region),
                _ => {}
            }
        }
        edited
    }

    fn outdate_light(&mut self, changed: Region) {
        // Opening a way for light can lengthen its reach by one, and faces take light from the next cell.
        let reach = changed.grown(Light::REACH + 2);
        if reach.chunk_count() < self.tickets.len() as u128 {
            self.outdated.extend(reach.chunks().filter(|position| self.tickets.contains_key(position)));
        } else {
            let loaded = self.tickets.keys();
            self.outdated.extend(loaded.filter(|position| position.region().intersection(reach).is_some()));
        }
    }

    /// Starts a job for a chunk, if all that it needs is loaded.
    fn begin(&mut self, world: &World, position: ChunkPos) -> Option<(Surroundings, Ticket)> {
        let ticket = self.tickets.get_mut(&position)?;
        let surroundings = world.surroundings(position)?;
        self.last_ticket += 1;
        *ticket = self.last_ticket;
        self.outdated.remove(&position);
        Some((surroundings, self.last_ticket))
    }

    fn dispatch(&mut self, world: &World, eye: DVec3, deliver: &mut impl FnMut(Delivery)) {
        let limit = JOBS_PER_WORKER * world.workers().threads();
        // A column's sky may arrive without any event.
        self.worth_trying |= world.pending_columns() > 0;
        if !self.worth_trying || self.running > limit / 2 {
            return;
        }
        let here = CellPos::containing(eye).chunk();
        let mut waiting =
            Vec::from_iter(self.outdated.iter().map(|&at| ((at - here).as_i64vec3().length_squared(), at)));
        waiting.sort_unstable();
        for (_, position) in waiting {
            if self.running >= limit {
                return;
            }
            if world.chunk(position).is_some_and(|chunk| chunk.as_uniform() == Some(Block::AIR)) {
                self.outdated.remove(&position);
                self.tickets.insert(position, 0);
                self.bare.remove(&position);
                deliver((position, None));
            } else if let Some((surroundings, ticket)) = self.begin(world, position) {
                let (materials, sender) = (world.materials().clone(), self.sender.clone());
                self.running += 1;
                world.workers().spawn(move || {
                    drop(sender.send(Meshed { position, ticket, mesh: mesh(&surroundings, &materials) }));
                });
            }
        }
        self.worth_trying = world.pending_columns() > 0;
    }
}

#[cfg(test)]
mod tests {
    use tetravox_chunk::Chunk;
    use tetravox_world::Area;

    use super::*;

    /// A void with all its meshes made, and a stone to put in it.
    fn settled() -> (World, Remeshing, Block) {
        let mut world = World::new(|_| Chunk::AIR).unwrap();
        let stone = world.material("stone").unwrap().into();
        world.add_viewer(Area::sphere(DVec3::ZERO, 64.0));
        world.finish_loading();
        let mut remeshing = Remeshing::new(&mut world);
        remeshing.update(&world, DVec3::ZERO, drop);
        (world, remeshing, stone)
    }

    #[test]
    fn an_edit_at_a_corner_refreshes_all_eight_chunks_in_one_frame() {
        let (mut world, mut remeshing, stone) = settled();
        world.set([0, 0, 0], stone).unwrap();
        world.update();
        let mut meshed = Vec::new();
        remeshing.update(&world, DVec3::ZERO, |(at, mesh)| {
            meshed.extend(mesh.map(|mesh| (at, mesh.face_count())))
        });
        meshed.sort_unstable();
        let expected = Region::new([-1; 3], [0; 3])
            .chunks()
            .map(|at| (at, if at == ChunkPos::default() { 6 } else { 0 }));
        let mut expected = Vec::from_iter(expected);
        expected.sort_unstable();
        assert_eq!(meshed, expected);
    }

    #[test]
    fn jobs_that_finish_in_reverse_order_leave_the_newest_mesh() {
        let (mut world, mut remeshing, stone) = settled();
        let position = ChunkPos::default();
        let jobs = [5, 9].map(|x| {
            world.set([x, 5, 5], stone).unwrap();
            let (surroundings, ticket) = remeshing.begin(&world, position).unwrap();
            remeshing.running += 1;
            Meshed { position, ticket, mesh: mesh(&surroundings, world.materials()) }
        });
        let mut delivered = Vec::new();
        for job in jobs.into_iter().rev() {
            remeshing.accept(job, &mut |(_, mesh)| delivered.extend(mesh.map(|mesh| mesh.face_count())));
        }
        assert_eq!(delivered, [12]);
    }
}
