//! Following a world with near and distant meshes together.

use std::fmt;

use glam::DVec3;
use tetravox_chunk::CellPos;
use tetravox_scene::View;
use tetravox_world::{Area, Event, Events, World};

use crate::distant::{DistantMeshes, VisibleNodes};
use crate::mesh::MeshEvent;
use crate::near::NearMeshes;

/// Follows one world, and reports its meshes as they come and go: those of the chunks that its viewers keep
/// loaded, and the levels of detail around one camera. The world's workers make them.
pub struct WorldMeshes {
    world_events: Events,
    near: NearMeshes,
    distant: DistantMeshes,
    events: Vec<MeshEvent>,
}

impl WorldMeshes {
    /// The [budget](Self::set_budget) at first: 384 MiB.
    pub const DEFAULT_BUDGET: usize = 384 << 20;

    /// Starts following a world.
    pub fn new(world: &mut World) -> Self {
        let near = NearMeshes::new(world.workers(), Self::DEFAULT_BUDGET);
        let distant = DistantMeshes::new(world.workers());
        Self { world_events: world.subscribe(), near, distant, events: Vec::new() }
    }

    /// Limits the bytes of the chunks' meshes, from the next update on. The chunks nearest the camera keep theirs.
    /// The others' are [gone](MeshEvent::Gone) until there is room again. Levels of detail do not count.
    pub fn set_budget(&mut self, bytes: usize) {
        self.near.budget.set_limit(bytes);
    }

    /// About how many blocks from the camera the [budget](Self::set_budget) runs out. `None` while all meshes fit.
    pub fn budget_cutoff(&self) -> Option<u32> {
        self.near.budget.cutoff_distance()
    }

    /// Follows the world's changes, and never waits. A small edit is meshed at once; the rest is left to the
    /// workers, nearest the camera first. Call it every frame, after [`World::update`].
    pub fn update(&mut self, world: &World, view: &View) {
        let _span = tracing::debug_span!("WorldMeshes::update").entered();
        for event in self.world_events.drain() {
            self.near.follow(world, &event, &mut self.events);
            if let Event::BlocksChanged(region) = event {
                self.distant.note_edit(region);
            }
        }
        let view = within_limits(world, view);
        self.near.update(world, view.camera.position, &mut self.events);
        self.distant.update(world, &view, &mut self.events);
    }

    /// Waits until the world's viewers have all their chunks, and every mesh that fits the budget is current.
    pub fn finish(&mut self, world: &mut World, view: &View) {
        self.finish_with(world, view, |_| ());
    }

    /// Takes the events since the last call, oldest first.
    pub fn drain(&mut self) -> impl Iterator<Item = MeshEvent> {
        self.events.drain(..)
    }

    /// Which of the meshes to draw in this frame. Several levels of detail cover one place, and this picks one.
    pub fn visible(&self, world: &World, view: &View) -> VisibleNodes {
        self.distant.visible(world, &within_limits(world, view), |position| self.near.is_ready(position))
    }

    /// The number of its meshing jobs whose results have not been taken in yet.
    pub fn pending(&self) -> usize {
        self.near.jobs.len() + self.distant.jobs.len()
    }
}

/// The engine's own methods of [`WorldMeshes`].
#[easy_ext::ext(WorldMeshesExt)]
#[doc(hidden)]
pub impl WorldMeshes {
    /// Like [`finish`](WorldMeshes::finish). `between` can drain the meshes as they come, so that they do not pile up.
    fn finish_with(&mut self, world: &mut World, view: &View, mut between: impl FnMut(&mut WorldMeshes)) {
        world.finish_loading();
        self.update(world, view);
        while self.pending() > 0 {
            between(self);
            if self.near.jobs.is_empty() {
                self.distant.jobs.wait()
            } else {
                self.near.jobs.wait()
            }
            self.update(world, view);
        }
    }
}

/// A view that is no longer than the world can show, from an eye inside it.
pub fn within_limits(world: &World, view: &View) -> View {
    let mut view = *view;
    let farthest = if world.has_overview() { World::FARTHEST } else { Area::MAX_RADIUS };
    view.distance = if view.distance > 1.0 { view.distance.min(farthest) } else { 1.0 };
    let limit = DVec3::splat(CellPos::LIMIT.into());
    view.camera.position = view.camera.position.max(-limit).min(limit);
    view
}

impl fmt::Debug for WorldMeshes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("WorldMeshes").field("pending", &self.pending()).finish_non_exhaustive()
    }
}
