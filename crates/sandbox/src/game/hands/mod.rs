//! Working on single blocks: reading the buttons, and handing the editor what they ask for.

mod ghosts;
mod row;
mod stroke;
mod target;

use anyhow::{Result, ensure};
use tetravox::edit::{Action, Aim, Editor, matching_shapes};
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use crate::game::avatar::Avatar;
use crate::game::hotbar::Slot;
pub(crate) use ghosts::grid_of;
use ghosts::{GHOST_OUTLINE, Ghosts};
use row::Row;
pub(crate) use stroke::{Hand, STROKE_ACTIONS, Stroke};
use target::Target;

/// In blocks.
pub(crate) const REACH: f64 = 64.0;
pub(crate) const BUILD_MODE_REACH: f64 = Action::REACH;
const OFFERS: usize = 6;

const OUTLINE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.75);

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
    target: Target,
    row: Option<Row>,
    ghosts: Ghosts,
}

impl Builder<'_> {
    /// No block is put inside the player.
    fn allows(self, cell: CellPos, block: Block) -> bool {
        !matches!(self, Self::InPerson(avatar) if avatar.is_in_the_way(cell, block))
    }

    fn ray_and_reach(self, context: &Context) -> (Option<Ray>, f64) {
        match self {
            Self::InPerson(avatar) => (Ray::new(avatar.camera.position, avatar.camera.forward()), REACH),
            Self::Cursor(_) => (context.pointer_ray(), BUILD_MODE_REACH),
        }
    }
}

impl Hands {
    pub(crate) fn aim(&self) -> Option<&Aim> {
        self.target.aim.as_ref()
    }

    /// Clears the target, the offers and the row, while another tool is in use.
    pub(crate) fn rest(&mut self) {
        (self.target, self.offers, self.row) = (Target::default(), None, None);
    }

    /// Does what this frame's buttons ask.
    pub(crate) fn work(
        &mut self,
        context: &mut Context,
        builder: Builder,
        slot: &mut Slot,
        editor: &mut Editor,
    ) -> Result<()> {
        self.look(context, builder, *slot);
        let shape = self.target.placement.map_or(slot.shape, |placement| placement.shape());
        if self.hand == Hand::Place && slot.orient(context, shape) {
            self.offers = None;
        }
        if context.input.pressed("match") {
            self.offer(&context.world)?;
        }
        let (ray, reach) = builder.ray_and_reach(context);
        let allows = |cell, block| builder.allows(cell, block);
        for (button, stroke) in self.strokes(context, builder) {
            self.look(context, builder, *slot);
            match (stroke, self.target.aim) {
                (Stroke::Place, _) => {
                    self.row =
                        self.target.placement.zip(ray).map(|(first, ray)| Row::begin(button, first, ray));
                }
                (Stroke::Pick, Some(aim)) => *slot = Slot::picked(&aim),
                _ => {}
            }
            if let Some(action) = self.target.action(stroke, *slot)? {
                editor.perform_where(&mut context.world, &action, allows)?;
            }
        }
        self.row.take_if(|row| !context.input.held(row.action));
        if let Some((row, ray)) = self.row.as_mut().zip(ray) {
            let passed =
                row.extend(context, ray, reach).into_iter().map(|next| (next.cell(), slot.placed(next)));
            editor.perform_where(&mut context.world, &Action::Set(passed.collect()), allows)?;
        }
        self.look(context, builder, *slot);
        Ok(())
    }

    /// Outlines the shape aimed at, and shows what a click would place, with its mirror images.
    pub(crate) fn show(
        &mut self,
        context: &mut Context,
        builder: Builder,
        slot: Slot,
        editor: &Editor,
    ) -> Result<()> {
        if let Some(aim) = self.aim() {
            let color = if self.hand == Hand::Place { OUTLINE } else { GHOST_OUTLINE };
            context.extras.outline(aim.crossing().cell, aim.shape(), color);
        }
        let places = self.hand == Hand::Place
            && matches!(builder, Builder::InPerson(_) | Builder::Cursor(Stroke::Place));
        let is_allowed = |&(cell, block): &(CellPos, Block)| builder.allows(cell, block);
        let next = self.target.next_block(slot).filter(|next| places && is_allowed(next));
        let plan = editor.plan(&context.world, &Action::Set(Vec::from_iter(next)))?;
        self.ghosts.show(context, plan.blocks().filter(is_allowed));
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

    fn offer(&mut self, world: &World) -> Result<()> {
        self.hand = Hand::Place;
        if let Some(offers) = &mut self.offers {
            offers.chosen = (offers.chosen + 1) % offers.shapes.len();
            return Ok(());
        }
        let offers = self.target.placement.map(|placement| placement.cell()).map(|cell| Offers {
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

    fn look(&mut self, context: &Context, builder: Builder, slot: Slot) {
        let (ray, reach) = builder.ray_and_reach(context);
        self.target = Target::new(&context.world, ray, reach, slot);
        let placement = &mut self.target.placement;
        self.offers.take_if(|offers| Some(offers.cell) != placement.map(|placement| placement.cell()));
        if let Some(offers) = &self.offers {
            *placement = placement.map(|placement| placement.with_shape(offers.shapes[offers.chosen]));
        }
    }
}
