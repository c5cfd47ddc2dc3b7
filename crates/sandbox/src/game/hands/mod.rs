//! Working on single blocks: reading the buttons, and handing the editor what they ask for.

mod ghosts;
mod liquids;
mod puffs;
mod row;
mod stroke;
mod target;

use anyhow::{Result, ensure};
use tetravox::edit::{Action, Aim, Editor, matching_solids};
use tetravox::glam::Vec4;
use tetravox::prelude::*;
use tetravox::shape::Solid;

use crate::gallery;
use crate::game::avatar::Avatar;
use crate::game::slot::{Piece, Slot};
use ghosts::GHOST_OUTLINE;
pub(crate) use ghosts::{Ghosts, grid_of, whole_prop};
pub(crate) use liquids::first_liquid;
use puffs::Puffs;
use row::Row;
pub(crate) use stroke::{Grip, Hand, STROKE_ACTIONS, Stroke};
use target::Target;

/// In blocks.
pub(crate) const REACH: f64 = 64.0;
pub(crate) const BUILD_MODE_REACH: f64 = Action::REACH;
/// A prop that is farther away is built on, and not used.
const USING_REACH: f64 = 8.0;
const OFFERS: usize = 6;

const OUTLINE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.75);
const REFUSED: Vec4 = Vec4::new(1.0, 0.15, 0.1, 1.0);
const SCULPTED: Vec4 = Vec4::new(1.0, 0.7, 0.2, 1.0);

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
    pub solids: Vec<Solid>,
    pub chosen: usize,
}

#[derive(Default)]
pub(crate) struct Hands {
    pub hand: Hand,
    pub grip: Grip,
    /// The cell of a sign whose text the player is to be asked for.
    pub sign: Option<CellPos>,
    pub offers: Option<Offers>,
    /// The names of the sculpting strokes that no shape follows from, at the spot aimed at.
    pub refused: Vec<&'static str>,
    /// The blocks that this frame's ghost shows.
    pub shown: Vec<(CellPos, Block)>,
    target: Target,
    row: Option<Row>,
    ghosts: Ghosts,
    puffs: Puffs,
}

impl Builder<'_> {
    /// No block is put inside the player.
    fn allows(self, cell: CellPos, block: Block, materials: &Materials) -> bool {
        !matches!(self, Self::InPerson(avatar) if avatar.is_in_the_way(cell, block, materials))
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
    pub(crate) fn reset(&mut self) {
        (self.target, self.offers, self.row, self.refused) = (Target::default(), None, None, Vec::new());
    }

    /// Does what this frame's buttons ask.
    pub(crate) fn work(
        &mut self,
        context: &mut Context,
        builder: Builder,
        slot: &mut Slot,
        editor: &mut Editor,
    ) -> Result<()> {
        self.retarget(context, builder, *slot);
        let shown = self.target.placement.map_or(slot.piece, |(_, piece)| piece);
        if self.hand == Hand::Place && slot.orient(context, shown) {
            self.offers = None;
        }
        if self.hand == Hand::Sculpt && context.input.pressed("turn") {
            self.grip = self.grip.next();
        }
        if context.input.pressed("match") {
            self.offer(&context.world)?;
        }
        let (ray, reach) = builder.ray_and_reach(context);
        let materials = context.world.materials().clone();
        let allows = |cell, block| builder.allows(cell, block, &materials);
        for (button, stroke) in self.strokes(context, builder) {
            self.retarget(context, builder, *slot);
            match (stroke, self.target.aim) {
                (Stroke::Remove, Some(aim)) if gallery::exhibit(&context.world, &aim).is_some() => {
                    *slot = Slot::picked(&aim, &materials);
                    continue;
                }
                (Stroke::Place, Some(aim)) if self.use_of_aim(context, builder).is_some() => {
                    self.use_prop(&mut context.world, aim.crossing().cell)?;
                    continue;
                }
                (Stroke::Place, _) => {
                    let blocks = self.target.next_blocks(&context.world, *slot);
                    let Some(&(cell, block)) =
                        blocks.first().filter(|_| blocks.iter().all(|&(cell, block)| allows(cell, block)))
                    else {
                        continue;
                    };
                    let is_sign = block
                        .prop()
                        .is_some_and(|placed| materials.prop_definition(placed.prop()).lettering.is_some());
                    self.sign = is_sign.then_some(cell);
                    let first = self.target.placement.filter(|_| blocks.len() == 1 && !is_sign);
                    self.row = first.zip(ray).map(|(first, ray)| Row::begin(button, first, ray));
                }
                (Stroke::Pick, Some(aim)) => *slot = Slot::picked(&aim, &materials),
                _ => {}
            }
            if let Some(action) = self.target.action(&context.world, self.grip.applied_to(stroke), *slot)? {
                // A prop that is painted is no more in the way than it was.
                let keeps_form = stroke == Stroke::Paint && self.target.prop(&context.world).is_some();
                let change = editor.perform_where(&mut context.world, &action, |cell, block| {
                    keeps_form || allows(cell, block)
                })?;
                if matches!(stroke, Stroke::Place | Stroke::Remove) {
                    self.puffs.add(context, &change);
                }
            }
        }

        self.row.take_if(|row| !context.input.held(row.action));
        if let Some((row, ray)) = self.row.as_mut().zip(ray) {
            let passed = row
                .extend(context, ray, reach)
                .into_iter()
                .map(|next| (next.cell(), slot.placed(next, row.piece)));
            let change = editor.perform_where(&mut context.world, &Action::Set(passed.collect()), allows)?;
            self.puffs.add(context, &change);
        }
        self.retarget(context, builder, *slot);
        Ok(())
    }

    /// What the button that places would do to the prop aimed at instead, as a label. Crouching turns that off.
    pub(crate) fn use_of_aim(&self, context: &Context, builder: Builder) -> Option<&'static str> {
        let is_at_hand = matches!(builder, Builder::InPerson(_))
            && self.hand == Hand::Place
            && !context.input.held("down");
        let aim = self.aim().filter(|aim| is_at_hand && aim.crossing().distance < USING_REACH)?;
        let definition = self.target.prop(&context.world)?;
        match definition.state(aim.crossing().block.prop()?.state()).name.as_str() {
            _ if !definition.usable => definition.lettering.as_ref().map(|_| "Write"),
            "shut" => Some("Open"),
            "open" => Some("Shut"),
            _ => Some("Use"),
        }
    }

    fn use_prop(&mut self, world: &mut World, cell: CellPos) -> Result<()> {
        if self.target.prop(world).is_some_and(|definition| definition.usable) {
            // Going through a door is no step of the builder's history.
            Editor::new().perform(world, &Action::Use(cell))?;
        } else {
            self.sign = Some(cell);
        }
        Ok(())
    }

    /// Outlines what is aimed at, and shows what a click would place, with its mirror images.
    pub(crate) fn show(
        &mut self,
        context: &mut Context,
        builder: Builder,
        slot: Slot,
        editor: &Editor,
    ) -> Result<()> {
        self.puffs.show(context);
        let is_refused = self.preview_sculpting(context, builder);
        if let Some(cell) = self.target.liquid.filter(|_| self.hand == Hand::Place) {
            context.extras.region(cell.into(), OUTLINE);
        } else if let Some(aim) = self.aim() {
            let color = match self.hand {
                Hand::Place => OUTLINE,
                _ if is_refused => REFUSED,
                _ => GHOST_OUTLINE,
            };
            match context.world.prop_bounds(aim.crossing().cell) {
                Some([low, high]) => context.extras.cuboid(low, high, color),
                None => context.extras.outline_solid(aim.crossing().cell, aim.solid(), color),
            }
        }
        let places = self.hand == Hand::Place
            && matches!(builder, Builder::InPerson(_) | Builder::Cursor(Stroke::Place))
            && self.use_of_aim(context, builder).is_none()
            && self.aim().is_none_or(|aim| gallery::exhibit(&context.world, aim).is_none());
        let materials = context.world.materials().clone();
        let is_allowed = |&(cell, block): &(CellPos, Block)| builder.allows(cell, block, &materials);
        let next = Some(self.target.next_blocks(&context.world, slot))
            .filter(|next| places && next.iter().all(is_allowed));
        let plan = editor.plan(&context.world, &Action::Set(next.unwrap_or_default()))?;
        self.shown = plan.blocks().filter(is_allowed).collect();
        self.ghosts.show(context, self.shown.iter().copied());
        Ok(())
    }

    /// Finds the strokes that would be refused, and says whether all would. In build mode, where there is only one,
    /// it outlines the result.
    fn preview_sculpting(&mut self, context: &mut Context, builder: Builder) -> bool {
        self.refused.clear();
        let Some(aim) = self.target.aim.filter(|_| self.hand == Hand::Sculpt) else { return false };
        let is_at_hand =
            |&(stroke, _): &(Stroke, &str)| !matches!(builder, Builder::Cursor(chosen) if chosen != stroke);
        let strokes = Vec::from_iter(self.hand.strokes().into_iter().filter(is_at_hand));
        for &(stroke, name) in &strokes {
            let Stroke::Sculpt(stroke) = self.grip.applied_to(stroke) else { continue };
            match aim.sculpt(&context.world, stroke) {
                None => self.refused.push(name),
                Some(plan) if strokes.len() == 1 => {
                    plan.blocks().for_each(|(cell, block)| {
                        context.extras.outline_solid(cell, block.solid_where(Material::is_solid), SCULPTED)
                    });
                }
                Some(_) => {}
            }
        }
        self.refused.len() == strokes.len()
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
            offers.chosen = (offers.chosen + 1) % offers.solids.len();
            return Ok(());
        }
        let offers = self.target.placement.map(|(placement, _)| placement.cell()).map(|cell| Offers {
            cell,
            solids: matching_solids(world, cell, OFFERS),
            chosen: 0,
        });
        self.offers = offers.filter(|offers| !offers.solids.is_empty());
        ensure!(
            self.offers.is_some(),
            "Nothing to continue here. Put the ghost against the end of a shaped block."
        );
        Ok(())
    }

    fn retarget(&mut self, context: &Context, builder: Builder, slot: Slot) {
        let (ray, reach) = builder.ray_and_reach(context);
        self.target = Target::new(&context.world, ray, reach, slot);
        let placement = &mut self.target.placement;
        self.offers.take_if(|offers| Some(offers.cell) != placement.map(|(placement, _)| placement.cell()));
        if let Some(offers) = &self.offers {
            *placement =
                placement.map(|(placement, _)| (placement, Piece::Solid(offers.solids[offers.chosen])));
        }
    }
}
