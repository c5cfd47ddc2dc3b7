//! Working out an order's plan and ghost: only when the order changes, and on another thread if it is large.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use tetravox::edit::Plan;
use tetravox::glam::Vec4;
use tetravox::prelude::*;
use tetravox::render::{Instance, Model};
use tetravox::world::{Snapshot, Workers};

use super::order::Order;
use crate::game::hands::GHOST_TINT;

/// An order of up to this many cells is worked out within the frame.
const SMALL: u128 = 1 << 14;
/// Mirror images farther than this from the draft are not shown, in blocks.
const SEEN: u16 = 2048;
const REMOVED_TINT: Vec4 = Vec4::new(2.4, 0.35, 0.25, 0.75);

#[derive(Default)]
pub(super) struct Preview {
    done: Option<(Request, Result<Ghost>)>,
    job: Option<(Request, JoinHandle<Result<Ghost>>)>,
}

#[derive(PartialEq)]
struct Request {
    order: Order,
    /// Whether all that the order reads was at hand. A large one takes the rest to be air until it has loaded.
    is_exact: bool,
}

struct Ghost {
    plan: Plan,
    corner: CellPos,
    added: Model,
    removed: Model,
}

impl Preview {
    pub(super) fn update(&mut self, world: &World, order: &Order) {
        if let Some((request, thread)) = self.job.take_if(|(_, thread)| thread.is_finished()) {
            let ghost = thread.join().unwrap_or_else(|_| Err(anyhow!("The tool broke off.")));
            self.done = Some((request, ghost));
        }
        let bounds = order.bounds();
        let is_small = bounds.volume() <= SMALL;
        let is_exact = is_small || World::check_region(bounds).is_err() || world.is_loaded(bounds);
        let request = Request { order: order.clone(), is_exact };
        if self.done.as_ref().is_some_and(|(done, _)| *done == request) {
            return;
        }
        if is_small {
            self.done = Some((request, Ghost::new(order, world, |cell| world.block(cell))));
        } else if self.job.is_none() {
            let (order, chunks) = (order.clone(), world.snapshot());
            let (materials, workers) = (Materials::clone(world.materials()), world.workers().clone());
            let job = move || {
                let world = scratch_world(Some(chunks.clone()), materials, workers)?;
                Ghost::new(&order, &world, |cell| chunks.block(cell))
            };
            self.job = Some((request, std::thread::spawn(job)));
        }
    }

    /// The order's plan, or why it has none, once that is known for certain.
    pub(super) fn plan(&self, order: &Order) -> Option<Result<&Plan, &anyhow::Error>> {
        let (request, ghost) = self.done.as_ref().filter(|(request, _)| request.order == *order)?;
        (request.is_exact || ghost.is_err()).then(|| ghost.as_ref().map(|ghost| &ghost.plan))
    }

    /// Until its own ghost is ready, an order shows the last one, which follows it if it has only moved.
    pub(super) fn show(&self, context: &mut Context, order: &Order) {
        let Some((Request { order: old, .. }, Ok(ghost))) = &self.done else { return };
        if old.tool != order.tool {
            return;
        }
        let (was, is) = (old.draft.region, order.draft.region);
        let shift = if was.size() == is.size() { is.min() - was.min() } else { IVec3::ZERO };
        let parts =
            [(&ghost.added, ghost.corner + shift, GHOST_TINT), (&ghost.removed, ghost.corner, REMOVED_TINT)];
        for (model, corner, tint) in parts {
            let mut instance = Instance::at(corner.corner());
            instance.tint = tint;
            context.extras.model(model, instance);
        }
    }
}

impl Ghost {
    fn new(order: &Order, world: &World, present: impl Fn(CellPos) -> Option<Block>) -> Result<Self> {
        let plan = order.plan(world)?;
        let seen = plan.region().and_then(|all| all.intersection(order.draft.region.grown(SEEN)));
        let seen = seen.unwrap_or(order.draft.region);
        let [mut added, mut removed] = [(); 2].map(|()| Grid::new(seen.size().as_uvec3()));
        for (cell, new) in plan.blocks().filter(|&(cell, _)| seen.contains(cell)) {
            let (old, place) = (present(cell).unwrap_or_default(), cell - seen.min());
            let solid = |block: Block| block.shape_where(Material::is_solid);
            let is_cut = new.material() == old.material() && solid(new).volume() < solid(old).volume();
            match () {
                () if new == old => None,
                () if new.is_air() => removed.set(place, old),
                () if is_cut => removed.set(place, Block::new(solid(new).inverted(), old.material())),
                () => added.set(place, new),
            };
        }
        Ok(Self { plan, corner: seen.min(), added: Model::new(&added), removed: Model::new(&removed) })
    }
}

/// A world that holds some chunks of another, and air everywhere else.
pub(crate) fn scratch_world(
    chunks: Option<Snapshot>,
    materials: Materials,
    workers: Workers,
) -> Result<World> {
    let chunk = move |position: ChunkPos| {
        chunks.as_ref().and_then(|chunks| chunks.chunk(position)).cloned().unwrap_or(Chunk::AIR)
    };
    Ok(World::builder(chunk).materials(materials).workers(workers).build()?)
}
