//! Working out an order's plan and ghost: only when the order changes, and on another thread if it is large.

use std::thread::JoinHandle;

use anyhow::{Result, anyhow};
use tetravox::edit::Plan;
use tetravox::glam::Vec4;
use tetravox::light::Light;
use tetravox::prelude::*;
use tetravox::render::{Instance, Model};
use tetravox::world::Change;

use super::order::Order;

/// An order of up to this many cells is worked out within the frame.
const SMALL: u128 = 1 << 14;
/// Mirror images farther than this from the draft are not shown, in blocks.
const SEEN: u16 = 2048;
/// Brighter and bluer than anything built, so that it stands out in a town.
const ADDED_TINT: Vec4 = Vec4::new(1.3, 1.5, 2.0, 0.8);
const REMOVED_TINT: Vec4 = Vec4::new(2.4, 0.35, 0.25, 0.75);

#[derive(Default)]
pub(super) struct Preview {
    done: Option<(Order, Result<Ghost>)>,
    job: Option<(Order, JoinHandle<Result<Ghost>>)>,
}

pub(super) struct Ghost {
    plan: Plan,
    /// What a large plan did to a fork of the world, which is far quicker to repeat.
    rehearsal: Option<Change>,
    corner: CellPos,
    added: Model,
    removed: Model,
}

impl Preview {
    pub(super) fn update(&mut self, world: &World, order: &Order) {
        if let Some((order, thread)) = self.job.take_if(|(_, thread)| thread.is_finished()) {
            let ghost = thread.join().unwrap_or_else(|_| Err(anyhow!("The tool broke off.")));
            self.done = Some((order, ghost));
        }
        if self.ghost(order).is_some() {
            return;
        }
        if order.bounds().volume() <= SMALL {
            self.done = Some((order.clone(), Ghost::new(order, world)));
        } else if self.job.is_none() {
            let (copy, fork) = (order.clone(), world.fork());
            self.job = Some((order.clone(), std::thread::spawn(move || Ghost::rehearsed(&copy, fork?))));
        }
    }

    /// The order's ghost, or why it has none, once that is known.
    pub(super) fn ghost(&self, order: &Order) -> Option<Result<&Ghost, &anyhow::Error>> {
        self.done.as_ref().filter(|(done, _)| done == order).map(|(_, ghost)| ghost.as_ref())
    }

    /// Until its own ghost is ready, an order shows the last one, which follows it if it has only moved.
    pub(super) fn show(&self, context: &mut Context, order: &Order) {
        let Some((old, Ok(ghost))) = &self.done else { return };
        if old.tool != order.tool {
            return;
        }
        let (was, is) = (old.draft.region, order.draft.region);
        let shift = if was.size() == is.size() { is.min() - was.min() } else { IVec3::ZERO };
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
        self.plan.len()
    }

    pub(super) fn build(&self, world: &mut World) -> Result<Change> {
        let Some(change) = &self.rehearsal else { return Ok(self.plan.apply(world)?) };
        world.apply(change)?;
        Ok(change.clone())
    }

    fn rehearsed(order: &Order, mut fork: World) -> Result<Self> {
        let ghost = Self::new(order, &fork)?;
        Ok(Self { rehearsal: Some(ghost.plan.apply(&mut fork)?), ..ghost })
    }

    fn new(order: &Order, world: &World) -> Result<Self> {
        let plan = order.plan(world)?;
        let seen = plan.region().and_then(|all| all.intersection(order.draft.region.grown(SEEN)));
        let seen = seen.unwrap_or(order.draft.region);
        let [mut added, mut removed] = [(); 2].map(|()| Grid::new(seen.size().as_uvec3()));
        for (cell, new) in plan.blocks().filter(|&(cell, _)| seen.contains(cell)) {
            let (old, place) = (world.block(cell).unwrap_or_default(), cell - seen.min());
            let solid = |block: Block| block.shape_where(Material::is_solid);
            let is_cut = || new.material() == old.material() && solid(new).volume() < solid(old).volume();
            match () {
                () if new == old => None,
                () if new.is_air() => removed.set(place, old),
                () if is_cut() => removed.set(place, Block::new(solid(new).inverted(), old.material())),
                () => added.set(place, new),
            };
        }
        let (added, removed) = (Model::new(&added), Model::new(&removed));
        Ok(Self { plan, rehearsal: None, corner: seen.min(), added, removed })
    }
}
