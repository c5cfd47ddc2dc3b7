//! The levels of detail beyond the loaded chunks.
//!
//! They form an octree: a node of level `n` is a chunk of cells `2^n` blocks wide, and level 0 is the world's
//! own. A node gives way to its eight children only when it is near and they are all ready, and is kept
//! meanwhile, so there is never a hole. Each is meshed as a closed solid, whose sides hide the steps between
//! levels.

use std::sync::mpsc::{Receiver, Sender, channel};

use glam::{DVec3, IVec3};
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{CHUNK_SIZE, CellPos, Chunk, ChunkPos, ColumnPos, Neighbourhood, Region};
use tetravox_mesh::Mesher;
use tetravox_mesh::internal::Sight;
use tetravox_scene::View;
use tetravox_world::{Event, Events, World};

use crate::meshes::{FinishedMesh, StoredMesh};
use crate::pool::Pool;

/// A node of level 1 splits within this many blocks, where all its children are loaded. Each level doubles it.
const SPLIT: f64 = 136.0;
/// Within this, nothing coarse is drawn even while the chunks are not ready: it would bury the player.
const NEVER_COARSE: f64 = 48.0;
/// Children are made a little before they are needed, and dropped well after.
const EARLY: f64 = 1.1;
const LATE: f64 = 1.3;
const JOBS_PER_WORKER: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Node {
    pub level: u8,
    pub position: ChunkPos,
}

type Key = (u8, ColumnPos);

impl Node {
    pub(crate) fn side(self) -> f64 {
        f64::from(CHUNK_SIZE << self.level)
    }

    pub(crate) fn corner(self) -> DVec3 {
        self.position.to_ivec3().as_dvec3() * self.side()
    }

    fn of(cell: CellPos, level: u8) -> Self {
        Self { level, position: (cell.chunk().to_ivec3() >> level).into() }
    }

    pub(crate) fn parent(self) -> Self {
        Self { level: self.level + 1, position: (self.position.to_ivec3() >> 1u8).into() }
    }

    fn children(self) -> impl Iterator<Item = ChunkPos> {
        let first = self.position.to_ivec3() * 2;
        Region::new(first, first + 1).cells().map(|cell| cell.to_ivec3().into())
    }

    fn gap(self, eye: DVec3) -> DVec3 {
        eye.clamp(self.corner(), self.corner() + self.side()) - eye
    }

    fn split_distance(self) -> f64 {
        SPLIT * f64::from(1 << self.level) / 2.0
    }
}

#[derive(Default)]
struct Column {
    meshes: Vec<(i32, StoredMesh)>,
    is_outdated: bool,
}

/// What to draw for one view.
#[derive(Default)]
pub(crate) struct Selection<'a> {
    /// Nearest first.
    pub nodes: Vec<(Node, &'a StoredMesh)>,
    /// The nodes of level 1 among them. `None` when the view has no levels at all.
    coarse: Option<FxHashSet<ChunkPos>>,
    eye: DVec3,
}

impl Selection<'_> {
    /// Whether one of the world's own chunks is drawn.
    #[inline]
    pub(crate) fn shows(&self, position: ChunkPos) -> bool {
        let parent = Node { level: 0, position }.parent();
        self.coarse
            .as_ref()
            .is_none_or(|coarse| parent.gap(self.eye).length() < SPLIT && !coarse.contains(&parent.position))
    }
}

pub(crate) struct Distant {
    events: Events,
    columns: FxHashMap<Key, Column>,
    /// The columns being made, and whether they have been edited since.
    running: FxHashMap<Key, bool>,
    /// The columns to make, the most urgent last, and the eye's cell of 16 blocks and distance they are for.
    queue: Vec<Key>,
    planned_for: Option<(IVec3, f64)>,
    sender: Sender<(Key, Vec<(i32, FinishedMesh)>)>,
    results: Receiver<(Key, Vec<(i32, FinishedMesh)>)>,
}

/// The coarsest level that a view needs, or 0 when it is all loaded.
fn top_level(world: &World, view: &View) -> u8 {
    let reaches = |level: &u8| SPLIT * f64::from(1 << level) >= view.distance;
    let is_needed = world.has_overview() && world.detail_distance(view.distance) < view.distance;
    if is_needed { (1..World::COARSEST).find(reaches).unwrap_or(World::COARSEST) } else { 0 }
}

/// How far a column is along the ground, unless it is of no use within some slack.
fn remoteness((level, column): Key, view: &View, top: u8, slack: f64) -> Option<f64> {
    let node = Node { level, position: column.chunk(0) };
    let along_ground = |node: Node| node.gap(view.camera.position).with_y(0.0).length();
    let has_use =
        level == top || level < top && along_ground(node.parent()) < node.parent().split_distance() * slack;
    Some(along_ground(node)).filter(|&far| has_use && far < view.distance * slack)
}

impl Distant {
    pub(crate) fn new(world: &mut World) -> Self {
        let (sender, results) = channel();
        let (columns, running, queue) = Default::default();
        Self { events: world.subscribe(), columns, running, queue, planned_for: None, sender, results }
    }

    pub(crate) fn running(&self) -> usize {
        self.running.len()
    }

    pub(crate) fn update(&mut self, world: &World, view: &View, pool: &mut Pool) {
        self.follow_edits();
        while let Ok(finished) = self.results.try_recv() {
            self.accept(finished, pool);
        }
        let place = (CellPos::containing(view.camera.position).to_ivec3() >> 4u8, view.distance);
        if self.planned_for.replace(place) != Some(place) {
            self.plan(view, top_level(world, view), pool);
        }
        // What is near comes first, unless it is streaming without end.
        let limit =
            if world.pending_columns() > 64 { 1 } else { JOBS_PER_WORKER * world.workers().threads() };
        while self.running.len() < limit
            && let Some(key) = self.queue.pop()
        {
            self.start(world, key);
        }
    }

    /// Waits for one of the running jobs.
    pub(crate) fn wait(&mut self, pool: &mut Pool) {
        if let Some(finished) = (!self.running.is_empty()).then(|| self.results.recv().ok()).flatten() {
            self.accept(finished, pool);
        }
    }

    /// An edited column is made again when the eye next moves on, so building in one place costs nothing.
    fn follow_edits(&mut self) {
        for event in self.events.drain() {
            let Event::BlocksChanged(region) = event else { continue };
            for level in 1..=World::COARSEST {
                let node = Node::of(region.min(), level);
                let key = (level, node.position.column());
                self.columns.entry(key).and_modify(|column| column.is_outdated = true);
                self.running.entry(key).and_modify(|is_outdated| *is_outdated = true);
                // Unless the edit is so far away that it shows at this level already.
                let eye = self.planned_for.map(|(cell, _)| (cell << 4u8).as_dvec3());
                self.planned_for.take_if(|_| {
                    eye.is_some_and(|eye| node.gap(eye).length() > node.split_distance() / LATE)
                });
            }
        }
    }

    fn plan(&mut self, view: &View, top: u8, pool: &mut Pool) {
        for (_, column) in self.columns.extract_if(|&key, _| remoteness(key, view, top, LATE).is_none()) {
            column.meshes.into_iter().for_each(|(_, mesh)| mesh.free(pool));
        }
        let mut wanted = Vec::new();
        for level in 1..=top {
            let home = Node::of(CellPos::containing(view.camera.position), level);
            let reach = if level == top { (view.distance * EARLY / home.side()) as i32 + 1 } else { 8 };
            for step in Region::new([-reach, 0, -reach], [reach, 0, reach]).cells() {
                let key = (level, (home.position + step.to_ivec3()).column());
                let far = remoteness(key, view, top, EARLY);
                wanted.extend(
                    far.filter(|_| self.columns.get(&key).is_none_or(|column| column.is_outdated))
                        .map(|far| (far, key)),
                );
            }
        }
        // The coarsest level first gives a whole horizon soonest.
        wanted.sort_unstable_by(|(far_a, a), (far_b, b)| a.0.cmp(&b.0).then(far_b.total_cmp(far_a)));
        self.queue = wanted.into_iter().map(|(_, key)| key).collect();
    }

    fn start(&mut self, world: &World, key: Key) {
        let is_needed = !self.running.contains_key(&key)
            && self.columns.get(&key).is_none_or(|column| column.is_outdated);
        let Some(overview) = is_needed.then(|| world.overview(key.0, key.1)).flatten() else { return };
        self.running.insert(key, false);
        let sender = self.sender.clone();
        world.workers().spawn(move || {
            let mut mesher = Mesher::new();
            let mesh = |(y, chunk): (i32, Chunk)| {
                let alone =
                    Neighbourhood::from_fn(
                        |step| if step == IVec3::ZERO { chunk.clone() } else { Chunk::AIR },
                    );
                (y, FinishedMesh::new(mesher.mesh(&alone), Sight::CLEAR))
            };
            drop(sender.send((key, overview.run().into_iter().map(mesh).collect())));
        });
    }

    fn accept(&mut self, (key, meshes): (Key, Vec<(i32, FinishedMesh)>), pool: &mut Pool) {
        let is_outdated = self.running.remove(&key).unwrap_or_default();
        let meshes = meshes.into_iter().map(|(y, mesh)| (y, mesh.store(pool))).collect();
        let old = self.columns.insert(key, Column { meshes, is_outdated }).unwrap_or_default();
        old.meshes.into_iter().for_each(|(_, mesh)| mesh.free(pool));
        self.queue.extend(is_outdated.then_some(key));
    }

    /// `is_meshed` says whether one of the world's own chunks is ready to be drawn.
    pub(crate) fn select(
        &self,
        world: &World,
        view: &View,
        is_meshed: impl Fn(ChunkPos) -> bool,
    ) -> Selection<'_> {
        let (eye, top) = (view.camera.position, top_level(world, view));
        if top == 0 {
            return Selection::default();
        }
        let splits = |node: Node| {
            let far = node.gap(eye).length();
            let is_ready = |child: ChunkPos| match node.level - 1 {
                0 => is_meshed(child),
                level => {
                    self.columns.contains_key(&(level, child.column()))
                        || remoteness((level, child.column()), view, top, 1.0).is_none()
                }
            };
            let must = far < if node.level == 1 { NEVER_COARSE } else { SPLIT };
            must || far < node.split_distance() && node.children().all(is_ready)
        };
        let mut verdicts = FxHashMap::default();
        let mut nodes = Vec::new();
        for (&(level, column), Column { meshes, .. }) in
            self.columns.iter().filter(|((level, _), _)| *level <= top)
        {
            for (y, mesh) in meshes {
                let node = Node { level, position: column.chunk(*y) };
                let mut ancestors = std::iter::successors(Some(node.parent()), |node| Some(node.parent()))
                    .take(usize::from(top - level));
                let is_reached =
                    ancestors.all(|ancestor| *verdicts.entry(ancestor).or_insert_with(|| splits(ancestor)));
                if is_reached && node.gap(eye).length() < view.distance && !splits(node) {
                    nodes.push((node, mesh));
                }
            }
        }
        nodes.sort_by_cached_key(|(node, _)| node.gap(eye).length_squared() as u64);
        let coarse =
            nodes.iter().filter(|(node, _)| node.level == 1).map(|(node, _)| node.position).collect();
        Selection { nodes, coarse: Some(coarse), eye }
    }
}
