//! The block that a ray points at, and the editor's action that a stroke there becomes. It needs no window.

use anyhow::{Result, ensure};
use tetravox::chunk::PropDef;
use tetravox::edit::{Action, Aim, Placement};
use tetravox::prelude::*;

use super::liquids::{dried, first_liquid, is_standing};
use super::stroke::Stroke;
use crate::game::slot::{Piece, Slot};

/// How far ahead a block goes in a world with nothing to put it against.
const MID_AIR: f64 = 5.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Target {
    ray: Option<Ray>,
    pub aim: Option<Aim>,
    pub placement: Option<(Placement, Piece)>,
    /// The cell that takes a block where there is nothing to aim at.
    mid_air: Option<CellPos>,
    /// The cell whose liquid a click removes: one that stands against air, or any while the slot holds a liquid.
    pub liquid: Option<CellPos>,
}

impl Target {
    pub(super) fn new(world: &World, ray: Option<Ray>, reach: f64, slot: Slot) -> Self {
        let aim = ray.and_then(|ray| Aim::cast(world, ray, reach));
        let placement = aim.and_then(|aim| slot.aimed(world, &aim));
        let is_void = || world.generator().identity() == Void::new().identity();
        let mid_air = ray.map(|ray| CellPos::containing(ray.at(MID_AIR)));
        Self {
            ray,
            aim,
            placement,
            liquid: ray
                .and_then(|ray| first_liquid(world, ray, aim.map_or(reach, |aim| aim.crossing().distance)))
                .filter(|&cell| slot.material.is_liquid() || is_standing(world, cell)),
            mid_air: mid_air.filter(|cell| aim.is_none() && cell.is_in_world() && is_void()),
        }
    }

    /// The definition of the prop aimed at.
    pub(super) fn prop<'a>(&self, world: &'a World) -> Option<&'a PropDef> {
        Some(world.materials().prop_definition(self.aim?.crossing().block.prop()?.prop()))
    }

    /// The cells and the blocks that a click would place.
    pub(super) fn next_blocks(&self, world: &World, slot: Slot) -> Vec<(CellPos, Block)> {
        let Some((aim, (placement, piece))) = self.aim.zip(self.placement) else {
            return self.mid_air.map_or(Vec::new(), |cell| world.materials().prop_cells(cell, slot.block()));
        };
        match slot.placed(placement, piece) {
            block if block.prop().is_some() => {
                aim.place_prop(world, block).map_or(Vec::new(), |plan| plan.blocks().collect())
            }
            block => vec![(placement.cell(), block)],
        }
    }

    /// `None` when the stroke builds nothing.
    pub(super) fn action(&self, world: &World, stroke: Stroke, slot: Slot) -> Result<Option<Action>> {
        if let Some(cell) = self.liquid.filter(|_| stroke == Stroke::Remove) {
            return Ok(Some(Action::Set(vec![(cell, dried(world.read_block(cell)?))])));
        }
        Ok(match (stroke, self.ray.zip(self.aim)) {
            (Stroke::Place, _) => Some(Action::Set(self.next_blocks(world, slot))),
            (_, None) | (Stroke::Pick, _) => None,
            (Stroke::Remove, Some((ray, _))) => Some(Action::Remove { ray }),
            (Stroke::Paint, Some((ray, _))) => Some(Action::Paint { ray, material: slot.material }),
            (Stroke::Sculpt(stroke), Some((ray, _))) => Some(Action::Sculpt { ray, stroke }),
            (Stroke::Fill, Some((ray, aim))) => {
                let block = aim.crossing().block;
                ensure!(block.is_shaped() || block.prop().is_some(), "A cube has no room for a fill.");
                let fill = if block.fill() == slot.material { Material::AIR } else { slot.material };
                Some(Action::PaintFill { ray, fill })
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use tetravox::edit::Sculpt;

    use super::*;
    use crate::game::testing::{assert_builds_like, slot};

    #[test]
    fn each_stroke_builds_what_its_command_does() {
        let strokes = [
            (Stroke::Place, "place 0.4 3 0.3 0.1 -1 0.2 gold slope"),
            (Stroke::Remove, "set 0 0 0 air"),
            (Stroke::Paint, "paint 0.4 3 0.3 0.1 -1 0.2 gold"),
            (Stroke::Fill, "paint 0.4 3 0.3 0.1 -1 0.2 gold fill"),
            (Stroke::Sculpt(Sculpt::Push), "sculpt 0.4 3 0.3 0.1 -1 0.2 push"),
        ];
        for (stroke, command) in strokes {
            assert_builds_like("set 0 0 0 brick slab\nmirror x 5 0 0", command, |world| {
                let slot = slot(world, "gold", Shape::SLOPE);
                let target = Target::new(world, Ray::new([0.4, 3.0, 0.3], [0.1, -1.0, 0.2]), 9.0, slot);
                target.action(world, stroke, slot).unwrap().unwrap()
            });
        }
    }

    #[test]
    fn a_click_removes_water_that_was_put_down_and_reaches_through_a_pond() {
        let removing = |held: &'static str| {
            move |world: &mut World| {
                let slot = slot(world, held, Shape::CUBE);
                Target::new(world, Ray::new([0.5, 3.0, 0.5], [0.0, -1.0, 0.0]), 9.0, slot)
                    .action(world, Stroke::Remove, slot)
                    .unwrap()
                    .unwrap()
            }
        };
        assert_builds_like("set 0 0 0 water", "set 0 0 0 air", removing("gold"));
        assert_builds_like("set 0 -1 0 water", "set 0 -2 0 air", removing("gold"));
        assert_builds_like("set 0 -1 0 brick slab water", "set 0 -1 0 brick slab", removing("water"));
    }

    #[test]
    fn a_held_prop_or_fold_turns_to_the_builder() {
        let looking_north = |world: &World, slot| {
            let target = Target::new(world, Ray::new([0.5, 2.0, 2.5], [0.01, -1.0, -1.0]), 9.0, slot);
            target.action(world, Stroke::Place, slot).unwrap().unwrap()
        };
        assert_builds_like("", "prop 0 0 0 door south", |world| {
            let door = world.prop("door").unwrap();
            looking_north(world, Slot::of_prop(door, world.materials()))
        });
        assert_builds_like("", "set 0 0 0 gold fold/+y/0400/bd", |world| {
            let gold = world.material("gold").unwrap();
            looking_north(world, Slot::new(gold, Piece::Solid(tetravox::shape::Solid::HIP)))
        });
    }
}
