//! Aiming at single blocks, and placing, removing, picking, sculpting and painting them.

use anyhow::{Context as _, Result, ensure};
use tetravox::console::Console;
use tetravox::edit::{Aim, Family, Placement, Plan, Sculpt, matching_shapes};
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use crate::game::avatar::Avatar;
use crate::game::hotbar::Slot;
use crate::game::row::Row;
use crate::game::symmetry::repeated;

/// In blocks.
pub(crate) const REACH: f64 = 64.0;
pub(crate) const BUILD_MODE_REACH: f64 = 256.0;
/// How far ahead a block goes in a world with nothing to put it against.
const MID_AIR: f64 = 5.0;
const OFFERS: usize = 6;

const OUTLINE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.75);
const GHOST_OUTLINE: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.8);
const GHOST_TINT: Vec4 = Vec4::new(1.15, 1.15, 1.15, 0.6);

/// The actions that make a [`Hand`]'s three strokes.
pub(crate) const STROKE_ACTIONS: [&str; 3] = ["remove", "place", "pick"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Hand {
    #[default]
    Place,
    Sculpt,
    Paint,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stroke {
    Remove,
    Place,
    Pick,
    Sculpt(Sculpt),
    Paint,
    Fill,
}

impl Hand {
    pub(crate) fn strokes(self) -> [(Stroke, &'static str); 3] {
        match self {
            Self::Place => [(Stroke::Remove, "Remove"), (Stroke::Place, "Place"), (Stroke::Pick, "Pick")],
            Self::Sculpt => [(Sculpt::Push, "Push"), (Sculpt::Pull, "Pull"), (Sculpt::Bevel, "Bevel")]
                .map(|(stroke, name)| (Stroke::Sculpt(stroke), name)),
            Self::Paint => [(Stroke::Paint, "Paint"), (Stroke::Fill, "Fill"), (Stroke::Pick, "Pick")],
        }
    }

    pub(crate) fn next(self) -> Self {
        match self {
            Self::Place => Self::Sculpt,
            Self::Sculpt => Self::Paint,
            Self::Paint => Self::Place,
        }
    }
}

/// Who is building.
#[derive(Clone, Copy)]
pub(crate) enum Builder<'a> {
    InPerson(&'a Avatar),
    /// In build mode, where a click makes this stroke.
    Cursor(Stroke),
}

/// The shapes that would continue the neighbours of a cell, best first.
pub(crate) struct Offers {
    cell: CellPos,
    pub shapes: Vec<Shape>,
    pub chosen: usize,
}

#[derive(Default)]
pub(crate) struct Hands {
    pub hand: Hand,
    pub offers: Option<Offers>,
    aim: Option<Aim>,
    placement: Option<Placement>,
    /// What a click would place.
    next: Option<(CellPos, Block)>,
    row: Option<Row>,
    ghosts: Vec<(Block, Model)>,
}

impl Hands {
    pub(crate) fn aim(&self) -> Option<&Aim> {
        self.aim.as_ref()
    }

    /// Lets go of all that was aimed at, while another tool is in use.
    pub(crate) fn rest(&mut self) {
        (self.aim, self.offers, self.row) = (None, None, None);
    }

    /// Does what this frame's buttons ask.
    pub(crate) fn work(
        &mut self,
        context: &mut Context,
        builder: Builder,
        slot: &mut Slot,
        console: &mut Console,
    ) -> Result<()> {
        self.look(context, builder, *slot);
        let shape = self.placement.map_or(slot.shape, |placement| placement.shape());
        if self.hand == Hand::Place && slot.orient(context, shape) {
            self.offers = None;
        }
        if context.input.pressed("match") {
            self.offer(&context.world)?;
        }
        let (ray, reach) = sight(context, builder);
        for (action, stroke) in self.strokes(context, builder) {
            self.look(context, builder, *slot);
            if stroke == Stroke::Place {
                self.row = self.placement.zip(ray).map(|(first, ray)| Row::begin(action, first, ray));
            }
            if let Some(plan) = self.plan(&context.world, stroke, slot)? {
                apply(&mut context.world, plan, builder, console)?;
            }
        }
        self.row.take_if(|row| !context.input.held(row.action));
        if let Some((row, ray)) = self.row.as_mut().zip(ray) {
            let passed = row.extend(context, ray, reach);
            let plan = passed.into_iter().map(|next| (next.cell(), slot.placed(next))).collect();
            apply(&mut context.world, plan, builder, console)?;
        }
        self.look(context, builder, *slot);
        self.show(context, builder, console);
        Ok(())
    }

    /// In person, mouse buttons count only while the pointer is captured. In build mode they are the tool's.
    fn strokes(&self, context: &Context, builder: Builder) -> Vec<(&'static str, Stroke)> {
        let input = &context.input;
        let stroke = |button: &Button| {
            let does = |action| input.buttons(action).contains(button);
            match builder {
                Builder::Cursor(stroke) if does("tool") => Some(("tool", stroke)),
                _ if button.is_mouse() && !context.pointer_is_captured() => None,
                _ => (STROKE_ACTIONS.into_iter().zip(self.hand.strokes()))
                    .find_map(|(action, (stroke, _))| does(action).then_some((action, stroke))),
            }
        };
        input.pressed_buttons().iter().filter_map(stroke).collect()
    }

    fn plan(&self, world: &World, stroke: Stroke, slot: &mut Slot) -> Result<Option<Plan>> {
        Ok(match (stroke, self.aim) {
            (Stroke::Place, _) => self.next.map(|next| Plan::from_iter([next])),
            (_, None) => None,
            (Stroke::Remove, Some(aim)) => Some(aim.remove()),
            (Stroke::Paint, Some(aim)) => Some(aim.paint(slot.material)),
            (Stroke::Fill, Some(aim)) => {
                let block = aim.crossing().block;
                ensure!(block.is_shaped(), "A cube has no room for a fill.");
                Some(aim.paint_fill(if block.fill() == slot.material {
                    Material::AIR
                } else {
                    slot.material
                }))
            }
            (Stroke::Sculpt(stroke), Some(aim)) => {
                Some(aim.sculpt(world, stroke).context("There is no shape for that stroke.")?)
            }
            (Stroke::Pick, Some(aim)) => {
                *slot = Slot::picked(&aim);
                None
            }
        })
    }

    fn offer(&mut self, world: &World) -> Result<()> {
        self.hand = Hand::Place;
        if let Some(offers) = &mut self.offers {
            offers.chosen = (offers.chosen + 1) % offers.shapes.len();
            return Ok(());
        }
        let offers = self.placement.map(|placement| placement.cell()).map(|cell| Offers {
            cell,
            shapes: matching_shapes(world, cell, OFFERS),
            chosen: 0,
        });
        self.offers = offers.filter(|offers| !offers.shapes.is_empty());
        ensure!(
            self.offers.is_some(),
            "Nothing to continue here. Put the ghost against the end of a shaped block."
        );
        Ok(())
    }

    /// Outlines the shape aimed at, and shows what a click would place, with its mirror images.
    fn show(&mut self, context: &mut Context, builder: Builder, console: &Console) {
        if let Some(aim) = &self.aim {
            let color = if self.hand == Hand::Place { OUTLINE } else { GHOST_OUTLINE };
            context.extras.outline(aim.crossing().cell, aim.shape(), color);
        }
        let places = self.hand == Hand::Place
            && matches!(builder, Builder::InPerson(_) | Builder::Cursor(Stroke::Place));
        let plan = permitted(self.next.filter(|_| places).into_iter().collect(), builder, console);
        let mut old_ghosts = std::mem::take(&mut self.ghosts);
        for (cell, block) in plan.blocks() {
            let kept = old_ghosts.iter().position(|(shown, _)| *shown == block);
            let model =
                kept.map_or_else(|| Model::new(&grid_of(block)), |place| old_ghosts.swap_remove(place).1);
            let mut instance = Instance::at(cell.corner());
            (instance.tint, instance.light) = (GHOST_TINT, Some(tetravox::light::Light::OPEN_SKY));
            context.extras.model(&model, instance);
            let shape = if block.is_shaped() { block.shape_where(Material::is_solid) } else { Shape::CUBE };
            context.extras.outline(cell, shape, GHOST_OUTLINE);
            self.ghosts.push((block, model));
        }
    }

    fn look(&mut self, context: &Context, builder: Builder, slot: Slot) {
        let (world, (ray, reach)) = (&context.world, sight(context, builder));
        self.aim = ray.and_then(|ray| Aim::cast(world, ray, reach));
        self.placement = self.aim.and_then(|aim| match slot.family() {
            Some(family) => aim.placement(world, family),
            None => Some(aim.placement(world, Family::Cube)?.with_shape(slot.shape)),
        });
        let cell = self.placement.map(|placement| placement.cell());
        self.offers.take_if(|offers| Some(offers.cell) != cell);
        if let Some(offers) = &self.offers {
            self.placement =
                self.placement.map(|placement| placement.with_shape(offers.shapes[offers.chosen]));
        }
        let in_mid_air = || {
            let cell = CellPos::containing(ray?.at(MID_AIR));
            let is_void = world.generator().identity() == Void::new().identity();
            (is_void && self.aim.is_none() && cell.is_in_world()).then_some((cell, slot.block()))
        };
        self.next =
            self.placement.map(|placement| (placement.cell(), slot.placed(placement))).or_else(in_mid_air);
    }
}

pub(crate) fn grid_of(block: Block) -> Grid {
    let mut grid = Grid::new([1, 1, 1]);
    grid.set([0, 0, 0], block);
    grid
}

/// A plan with its mirror images, and without the blocks that would be inside the player.
fn permitted(plan: Plan, builder: Builder, console: &Console) -> Plan {
    let is_clear = |&(cell, block): &(CellPos, Block)| match builder {
        Builder::InPerson(avatar) => !avatar.is_in_the_way(cell, block),
        Builder::Cursor(_) => true,
    };
    repeated(plan.blocks().filter(is_clear).collect(), console.mirror()).blocks().filter(is_clear).collect()
}

fn apply(world: &mut World, plan: Plan, builder: Builder, console: &mut Console) -> Result<()> {
    let change = permitted(plan, builder, console).apply(world)?;
    console.history_mut().push(change);
    Ok(())
}

fn sight(context: &Context, builder: Builder) -> (Option<Ray>, f64) {
    match builder {
        Builder::InPerson(avatar) => (Ray::new(avatar.camera.position, avatar.camera.forward()), REACH),
        Builder::Cursor(_) => (context.pointer_ray(), BUILD_MODE_REACH),
    }
}
