//! Aiming at single blocks, and placing, removing and picking them.

use tetravox::edit::{Aim, Family, History, Placement, Plan};
use tetravox::glam::Vec4;
use tetravox::input::Input;
use tetravox::prelude::*;
use tetravox::world::WorldError;

use crate::game::hotbar::Slot;

/// In blocks.
const REACH: f64 = 64.0;
/// How far ahead a block goes in a world with nothing to put it against.
const MID_AIR: f64 = 5.0;
/// A button that is held for longer than this lays a row, in seconds.
const CLICK: f64 = 0.3;

const OUTLINE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.75);
const GHOST_OUTLINE: Vec4 = Vec4::new(1.0, 1.0, 1.0, 0.8);
const GHOST_TINT: Vec4 = Vec4::new(1.15, 1.15, 1.15, 0.6);

#[derive(Default)]
pub(crate) struct Hands {
    aim: Option<Aim>,
    placement: Option<Placement>,
    /// What a click would place.
    next: Option<(CellPos, Block)>,
    /// While the button is down: where the row began, and for how long it has been held.
    row: Option<(Placement, f64)>,
    ghost: Option<(Block, Model)>,
}

impl Hands {
    pub(crate) fn aim(&self) -> Option<&Aim> {
        self.aim.as_ref()
    }

    /// Does what this frame's buttons ask. Mouse buttons count only while the pointer is captured.
    pub(crate) fn work(
        &mut self,
        context: &mut Context,
        slot: &mut Slot,
        history: &mut History,
    ) -> Result<(), WorldError> {
        self.look(context, *slot);
        self.orient(context, slot);
        let input = context.input.clone();
        let counts = |button: &&Button| context.pointer_is_captured() || !button.is_mouse();
        for button in Vec::from_iter(input.pressed_buttons().iter().filter(counts)) {
            self.look(context, *slot);
            let does = |action| input.buttons(action).contains(button);
            let plan = if does("remove") {
                self.aim.map(|aim| aim.remove())
            } else if does("place") {
                self.row = self.placement.map(|first| (first, 0.0));
                self.next.map(|next| Plan::from_iter([next]))
            } else {
                None
            };
            if let Some(plan) = plan {
                history.push(plan.apply(&mut context.world)?);
            }
            if let Some(aim) = self.aim.filter(|_| does("pick")) {
                *slot = Slot {
                    material: aim.crossing().into,
                    shape: aim.shape(),
                    locked: aim.shape() != Shape::CUBE,
                };
            }
        }
        if let Some(plan) = self.continue_row(context, slot.material) {
            history.push(plan.apply(&mut context.world)?);
        }
        self.look(context, *slot);
        Ok(())
    }

    /// Outlines the shape aimed at, and shows what a click would place.
    pub(crate) fn show(&mut self, context: &mut Context) {
        if let Some(aim) = &self.aim {
            context.extras.outline(aim.crossing().cell, aim.shape(), OUTLINE);
        }
        let Some((cell, block)) = self.next else { return };
        let shape =
            block.shape_where(|material| !material.is_air() && (material.is_solid() || !block.is_shaped()));
        self.ghost.take_if(|(shown, _)| *shown != block);
        let (_, model) = self.ghost.get_or_insert_with(|| {
            let mut grid = Grid::new([1, 1, 1]);
            grid.set([0, 0, 0], block);
            (block, Model::new(&grid))
        });
        let mut instance = Instance::at(cell.corner());
        (instance.tint, instance.light) = (GHOST_TINT, Some(tetravox::light::Light::OPEN_SKY));
        context.extras.model(model, instance);
        context.extras.outline(cell, shape, GHOST_OUTLINE);
    }

    fn look(&mut self, context: &Context, slot: Slot) {
        let (world, ray) = (&context.world, sight(context));
        self.aim = ray.and_then(|ray| Aim::cast(world, ray, REACH));
        self.placement = self.aim.and_then(|aim| match slot.family() {
            Some(family) => aim.placement(world, family),
            None => Some(aim.placement(world, Family::Cube)?.with_shape(slot.shape)),
        });
        let in_mid_air = || {
            let cell = CellPos::containing(ray?.at(MID_AIR));
            let is_void = world.generator().identity() == Void::new().identity();
            (is_void && self.aim.is_none() && cell.is_in_world()).then_some((cell, slot.block()))
        };
        let next = self
            .placement
            .map(|placement| (placement.cell(), placement.block(slot.material)))
            .or_else(in_mid_air);
        self.next = next.filter(|&(cell, _)| cell != CellPos::containing(context.view.camera.position));
    }

    /// A turn starts from the ghost as it stands, and locks the result.
    fn orient(&self, context: &Context, slot: &mut Slot) {
        let input: &Input = &context.input;
        let heading = context.view.camera.forward();
        let (ahead, sideways) =
            if heading.x.abs() > heading.z.abs() { (Axis::X, Axis::Z) } else { (Axis::Z, Axis::X) };
        let turns = [
            ("turn", Symmetry::turn(Axis::Y).inverse()),
            ("tip", Symmetry::turn(sideways)),
            ("roll", Symmetry::turn(ahead)),
            ("flip", Symmetry::mirror(Axis::Y)),
            ("mirror", Symmetry::mirror(sideways)),
        ];
        let mut shape = self.placement.map_or(slot.shape, |placement| placement.shape());
        for button in input.pressed_buttons() {
            let does = |action: &str| input.buttons(action).contains(button);
            if let Some((_, turn)) = turns.iter().find(|(action, _)| does(action)) {
                shape = shape.transformed(*turn);
            } else if does("invert") && shape.canonical() != Shape::CUBE {
                shape = shape.inverted();
            } else if !does("lock") {
                continue;
            }
            *slot = Slot { shape, locked: !(does("lock") && slot.locked), ..*slot };
        }
    }

    fn continue_row(&mut self, context: &Context, material: Material) -> Option<Plan> {
        self.row.take_if(|_| !context.input.held("place"));
        let (first, held) = self.row.as_mut()?;
        let is_dragging = *held > CLICK;
        *held += context.seconds();
        let next = first.dragged(&context.world, sight(context)?, REACH).filter(|_| is_dragging)?;
        Some(next.plan(material))
    }
}

fn sight(context: &Context) -> Option<Ray> {
    Ray::new(context.view.camera.position, context.view.camera.forward())
}
