//! Turning the engine's meshes into Bevy's in jobs, a batch at a time.
//!
//! A batch is shown whole, with the choice of levels of detail that was made for it. So no hole opens between two
//! chunks of one edit, or where one level gives way to another.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tetravox::remesh::{MeshEvent, Node, VisibleNodes, WorldMeshes};
use tetravox::scene::View;
use tetravox::world::{JobSet, Priority, World};

use super::mesh::{NodeMeshes, convert};

pub(super) struct Batch {
    /// A node that has no meshes any more has an empty list.
    pub meshes: BTreeMap<Node, NodeMeshes>,
    pub visible: VisibleNodes,
}

pub(super) struct MeshBatches {
    source: WorldMeshes,
    jobs: JobSet<Node, NodeMeshes>,
    under_way: Option<Batch>,
}

impl MeshBatches {
    pub(super) fn new(world: &mut World) -> Self {
        Self { source: WorldMeshes::new(world), jobs: JobSet::new(world.workers()), under_way: None }
    }

    pub(super) fn set_budget(&mut self, bytes: usize) {
        self.source.set_budget(bytes);
    }

    /// Returns the batch that was under way once it is complete, and starts the next.
    pub(super) fn update(&mut self, world: &World, view: &View) -> Option<Batch> {
        self.source.update(world, view);
        if let Some(batch) = &mut self.under_way {
            for (node, meshes) in self.jobs.take_finished() {
                let meshes = meshes.inspect_err(|error| error!("{node:?} has no mesh: {error}"));
                batch.meshes.insert(node, meshes.unwrap_or_default());
            }
        }
        if !self.jobs.is_empty() {
            return None;
        }
        let next = self.start(world, view);
        self.under_way.replace(next)
    }

    pub(super) fn pending(&self) -> usize {
        self.source.pending() + self.under_way.as_ref().map_or(0, |batch| batch.meshes.len())
    }

    fn start(&mut self, world: &World, view: &View) -> Batch {
        let newest = BTreeMap::from_iter(self.source.drain().filter_map(|event| match event {
            MeshEvent::Ready(mesh) => Some((mesh.node(), Some(mesh).filter(|mesh| !mesh.is_empty()))),
            MeshEvent::Gone(node) => Some((node, None)),
            _ => None,
        }));
        let meshes = newest.keys().map(|&node| (node, NodeMeshes::new())).collect();
        for mesh in newest.into_values().flatten() {
            let materials = world.materials().clone();
            self.jobs.spawn(mesh.node(), Priority::URGENT, move |_| convert(&mesh, &materials));
        }
        Batch { meshes, visible: self.source.visible(world, view) }
    }
}
