//! Making the columns that a view needs, and dropping those that it has left.

use glam::IVec3;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{CellPos, ColumnPos, Region};
use tetravox_scene::View;
use tetravox_world::internal::WorldExt;
use tetravox_world::{JobSet, Priority, Workers, World};

use super::meshing::mesh_column;
use super::ranges::{COARSEST, ColumnKey, SPLIT, distance_if_needed, split_distance, top_level};
use crate::mesh::{LitMesh, MeshEvent};
use crate::node::Node;

/// Children are made a little before they are needed, and dropped well after.
const EARLY: f64 = 1.1;
const LATE: f64 = 1.3;
const JOBS_PER_WORKER: usize = 12;
/// With more columns than this to load, the world counts as busy.
const BUSY_COLUMNS: usize = 64;

pub(crate) struct DistantMeshes {
    /// The nodes of each column that has been made.
    pub(super) columns: FxHashMap<ColumnKey, Vec<Node>>,
    /// The columns that have been edited since their latest job began.
    outdated: FxHashSet<ColumnKey>,
    /// The columns to make, the most urgent last.
    queue: Vec<ColumnKey>,
    /// The eye's cell of 16 blocks and the view distance that the queue was made for.
    planned_for: Option<(IVec3, f64)>,
    pub jobs: JobSet<ColumnKey, Vec<LitMesh>>,
}

impl DistantMeshes {
    pub(crate) fn new(workers: &Workers) -> Self {
        let (columns, outdated, queue) = Default::default();
        Self { columns, outdated, queue, planned_for: None, jobs: JobSet::new(workers) }
    }

    /// An edited column is made again when the eye next moves on, so building in one place costs nothing.
    pub(crate) fn note_edit(&mut self, region: Region) {
        for level in 1..=COARSEST {
            let node = Node::containing(region.min(), level);
            let key = (level, node.position.column());
            if self.columns.contains_key(&key) || self.jobs.contains(&key) {
                self.outdated.insert(key);
            }
            // An edit so far away that it shows at this level cannot wait for that.
            let eye = self.planned_for.map(|(cell, _)| (cell << 4u8).as_dvec3());
            self.planned_for
                .take_if(|_| eye.is_some_and(|eye| node.gap(eye).length() > split_distance(node) / LATE));
        }
    }

    pub(crate) fn update(&mut self, world: &World, view: &View, events: &mut Vec<MeshEvent>) {
        self.receive_columns(events);
        let place = (CellPos::containing(view.camera.position).to_ivec3() >> 4u8, view.distance);
        if self.planned_for.replace(place) != Some(place) {
            self.plan(view, top_level(world, view), events);
        }
        // Near chunks come before the far view, but a long flight must not starve it. So while the world is
        // busy, one job at a time goes ahead of the farthest chunks.
        let is_busy = world.pending_columns() > BUSY_COLUMNS;
        let limit = if is_busy { 1 } else { JOBS_PER_WORKER * world.workers().threads().max(1) };
        while self.jobs.len() < limit
            && let Some(key @ (level, column)) = self.queue.pop()
        {
            if self.needs_making(key) && !self.jobs.contains(&key) {
                self.outdated.remove(&key);
                let reader =
                    world.background_reader(|at| ColumnPos::new(at.x >> level, at.z >> level) == column);
                let priority = Priority::at_distance(if is_busy { SPLIT } else { view.distance });
                self.jobs.spawn(key, priority, move |progress| mesh_column(&reader, key, progress));
            }
        }
    }

    fn needs_making(&self, key: ColumnKey) -> bool {
        !self.columns.contains_key(&key) || self.outdated.contains(&key)
    }

    fn receive_columns(&mut self, events: &mut Vec<MeshEvent>) {
        for (key, meshes) in self.jobs.take_finished() {
            let meshes = meshes.inspect_err(|error| tracing::error!(%error)).unwrap_or_default();
            let nodes = Vec::from_iter(meshes.iter().map(LitMesh::node));
            let old = self.columns.remove(&key).unwrap_or_default();
            events.extend(old.into_iter().filter(|node| !nodes.contains(node)).map(MeshEvent::Gone));
            events.extend(meshes.into_iter().map(MeshEvent::Ready));
            self.columns.insert(key, nodes);
            self.queue.extend(self.outdated.get(&key));
        }
    }

    fn plan(&mut self, view: &View, top: u8, events: &mut Vec<MeshEvent>) {
        let is_kept = |key: &ColumnKey| distance_if_needed(*key, view, top, LATE).is_some();
        events.extend(
            self.columns.extract_if(|key, _| !is_kept(key)).flat_map(|(_, nodes)| nodes).map(MeshEvent::Gone),
        );
        self.jobs.retain(is_kept);
        self.outdated.retain(is_kept);
        let mut wanted = Vec::new();
        for level in 1..=top {
            let home = Node::containing(CellPos::containing(view.camera.position), level);
            let reach = if level == top { (view.distance * EARLY / home.side()) as i32 + 1 } else { 8 };
            for step in Region::new([-reach, 0, -reach], [reach, 0, reach]).cells() {
                let key = (level, (home.position + step.to_ivec3()).column());
                let far = distance_if_needed(key, view, top, EARLY).filter(|_| self.needs_making(key));
                wanted.extend(far.map(|far| (far, key)));
            }
        }
        // The coarsest level first gives a whole horizon soonest.
        wanted.sort_unstable_by(|(far_a, a), (far_b, b)| a.0.cmp(&b.0).then(far_b.total_cmp(far_a)));
        self.queue = wanted.into_iter().map(|(_, key)| key).collect();
    }
}
