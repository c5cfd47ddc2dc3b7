//! Previewing a build request: it runs on a fork of the world, and the difference is shown as a ghost.
//!
//! That happens only when the request changes, and in a job if it is large. Confirming the request then only
//! has to copy the fork's change into the world.

use anyhow::{Result, ensure};
use tetravox::edit::Editor;
use tetravox::glam::Vec4;
use tetravox::light::Light;
use tetravox::prelude::*;
use tetravox::render::{Instance, Model};
use tetravox::world::{CellChange, Job};

use super::request::BuildRequest;
use super::tool::Tool;

/// A request of up to this many loaded cells is worked out within the frame.
const SMALL: u128 = 1 << 14;
/// Mirror images farther than this from the draft are not shown, in blocks.
const SEEN: u16 = 2048;
/// Brighter and bluer than anything built, so that it stands out in a town.
const ADDED_TINT: Vec4 = Vec4::new(1.3, 1.5, 2.0, 0.8);
const REMOVED_TINT: Vec4 = Vec4::new(2.4, 0.35, 0.25, 0.75);

#[derive(Default)]
pub(super) struct Preview {
    done: Option<(BuildRequest, Result<Ghost>)>,
    job: Option<(BuildRequest, Job<Result<Ghost>>)>,
}

pub(super) struct Ghost {
    fork: World,
    editor: Editor,
    cells: usize,
    corner: CellPos,
    added: Model,
    removed: Model,
}

impl Preview {
    pub(super) fn update(&mut self, world: &World, editor: &Editor, request: &BuildRequest) -> Result<()> {
        if self.job.as_ref().is_some_and(|(_, job)| job.is_finished()) {
            self.wait();
        }
        let regions = || request.draft.source.into_iter().chain([request.bounds()]);
        let images = |region| request.mirror.iter().flat_map(move |mirror| mirror.images(region));
        let is_quick = regions()
            .chain(regions().flat_map(images))
            .all(|region| region.volume() <= SMALL && world.is_loaded(region));
        if self.ghost(request).is_some() || !is_quick && self.job.is_some() {
            return Ok(());
        }
        let (copy, fork, editor) = (request.clone(), world.fork()?, editor.fork());
        if is_quick {
            self.done = Some((copy, Ghost::new(request, fork, editor)));
        } else {
            let job = world.workers().spawn_blocking(move |_| Ghost::new(&copy, fork, editor));
            self.job = Some((request.clone(), job));
        }
        Ok(())
    }

    /// Waits for the ghost that is in a job, and says whether there was one.
    pub(super) fn wait(&mut self) -> bool {
        let Some((request, job)) = self.job.take() else { return false };
        self.done = Some((request, job.wait().unwrap_or_else(|error| Err(error.into()))));
        true
    }

    /// The request's ghost, or why it has none, once that is known.
    pub(super) fn ghost(&self, request: &BuildRequest) -> Option<Result<&Ghost, &anyhow::Error>> {
        self.done.as_ref().filter(|(done, _)| done == request).map(|(_, ghost)| ghost.as_ref())
    }

    /// The same, even if the world has changed since. While water flows it changes faster than a large ghost is made.
    pub(super) fn recent_ghost(&self, request: &BuildRequest) -> Option<Result<&Ghost, &anyhow::Error>> {
        let (done, _) = self.done.as_ref()?;
        self.ghost(&BuildRequest { revision: done.revision, ..request.clone() })
    }

    /// Until its own ghost is ready, a request shows the last one, which follows it if it has only moved.
    pub(super) fn show(&self, context: &mut Context, request: &BuildRequest) {
        let Some((old, Ok(ghost))) = &self.done else { return };
        if old.tool != request.tool {
            return;
        }
        let (was, is) = (old.draft.region, request.draft.region);
        let shift = if was.size() == is.size() && request.tool.has_box() {
            is.min() - was.min()
        } else {
            IVec3::ZERO
        };
        let parts =
            [(&ghost.added, ghost.corner + shift, ADDED_TINT), (&ghost.removed, ghost.corner, REMOVED_TINT)];
        for (model, corner, tint) in parts {
            let mut instance = Instance::at(corner.corner());
            (instance.tint, instance.light) = (tint, Some(Light::OPEN_SKY));
            context.extras.model(model, instance);
        }
    }
}

impl Ghost {
    pub(super) fn cells(&self) -> usize {
        self.cells
    }

    pub(super) fn build(&self, world: &mut World, editor: &mut Editor) -> Result<()> {
        Ok(editor.adopt(world, &self.editor, &self.fork).map(drop)?)
    }

    fn new(request: &BuildRequest, mut fork: World, mut editor: Editor) -> Result<Self> {
        let cells = fork.materials().prop_cells(CellPos::default(), request.block).len();
        ensure!(
            cells == 1 || request.tool == Tool::Fence,
            "A prop of several cells is put with the Place tool."
        );
        let change = editor.perform(&mut fork, &request.action()?)?;
        // The ghost may be kept for long, and needs only the change.
        fork.unload_unwanted();
        let seen = change.region().and_then(|all| all.intersection(request.draft.region.grown(SEEN)));
        let seen = seen.unwrap_or(request.draft.region);
        let [mut added, mut removed] = [(); 2].map(|()| Grid::new(seen.size().as_uvec3()));
        for CellChange { cell, before, after, .. } in
            change.cells().filter(|change| seen.contains(change.cell))
        {
            let (place, solid) = (cell - seen.min(), |block: Block| block.solid_where(Material::is_solid));
            let is_cut = || {
                after.prop().is_none()
                    && after.material() == before.material()
                    && solid(after).volume() < solid(before).volume()
            };
            match () {
                () if after.is_air() => removed.set(place, before),
                () if is_cut() => removed
                    .set(place, Block::from_solid(solid(after).inverted(), before.material(), Material::AIR)),
                () => added.set(place, after),
            };
        }
        let (added, removed) = (Model::new(&added), Model::new(&removed));
        Ok(Self { fork, editor, cells: change.cell_count(), corner: seen.min(), added, removed })
    }
}
