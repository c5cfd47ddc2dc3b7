//! The hotbar: nine slots, each with a block to place.

use tetravox::edit::{Aim, Family, Placement};
use tetravox::input::Input;
use tetravox::prelude::*;

use crate::game::actions::{SLOTS, TURNS};
use crate::player::{SavedPlayer, SavedSlot};

const FIRST: [(&str, Shape); SLOTS.len()] = [
    ("stone_brick", Shape::CUBE),
    ("roof_tiles", Shape::SLOPE),
    ("roof_tiles", Shape::OUTER_CORNER),
    ("roof_tiles", Shape::INNER_CORNER),
    ("planks", Shape::SLAB),
    ("brick", Shape::STAIRS),
    ("dark_planks", Shape::POST),
    ("glass", Shape::PANEL),
    ("lamp", Shape::CHAMFER),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub material: Material,
    pub shape: Shape,
    /// The material of the rest of the cell.
    pub fill: Material,
    /// Whether the shape is placed just as it is. Otherwise it turns itself, if it is of a family.
    pub locked: bool,
}

impl Slot {
    /// The family that turns the shape as it is placed.
    pub(crate) fn family(self) -> Option<Family> {
        Family::of(self.shape).filter(|_| !self.locked)
    }

    pub(crate) fn picked(aim: &Aim) -> Self {
        let (block, material) = (aim.crossing().block, aim.crossing().into);
        let rest =
            [block.material(), block.fill()].into_iter().find(|&rest| rest != material && rest.is_solid());
        Self {
            material,
            shape: aim.shape(),
            fill: rest.unwrap_or_default(),
            locked: aim.shape() != Shape::CUBE,
        }
    }

    pub(crate) fn block(self) -> Block {
        self.shaped(self.shape)
    }

    pub(crate) fn shaped(self, shape: Shape) -> Block {
        Block::filled(shape, self.material, self.fill)
    }

    /// Without a fill of its own, it keeps what is in the cell.
    pub(crate) fn placed(self, placement: Placement) -> Block {
        if self.fill.is_air() { placement.block(self.material) } else { self.shaped(placement.shape()) }
    }

    /// Follows the orienting keys, and says whether there were any. A turn starts from the shape that the
    /// ghost has, and locks the result.
    pub(crate) fn orient(&mut self, context: &Context, shown: Shape) -> bool {
        let (input, turns) = (&context.input, turns(context));
        let inverts = input.presses("invert") % 2 == 1 && shown.canonical() != Shape::CUBE;
        if turns.is_empty() && !inverts && !input.pressed("lock") {
            return false;
        }
        let shape = turns.into_iter().fold(shown, Shape::transformed);
        self.shape = if inverts { shape.inverted() } else { shape };
        self.locked = !(input.pressed("lock") && self.locked);
        true
    }

    pub(crate) fn restore(world: &mut World, saved: &SavedSlot) -> Option<Self> {
        let (material, shape) = (world.material(&saved.material).ok()?, Shape::from_id(saved.shape).ok()?);
        let fill = saved.fill.as_ref().and_then(|name| world.material(name).ok()).unwrap_or_default();
        Some(Self { material, shape, fill, locked: saved.locked })
    }

    pub(crate) fn saved(self, materials: &Materials) -> SavedSlot {
        SavedSlot {
            material: materials.name(self.material).into(),
            shape: self.shape.id(),
            locked: self.locked,
            fill: (!self.fill.is_air()).then(|| materials.name(self.fill).into()),
        }
    }
}

/// The level axis that runs most nearly from left to right in a view.
pub(crate) fn sideways(camera: &Camera) -> Axis {
    if camera.yaw.sin().abs() > camera.yaw.cos().abs() { Axis::Z } else { Axis::X }
}

/// The symmetry for each action that turns or mirrors, as a player with this camera sees it.
pub(crate) fn turns_seen_from(camera: &Camera) -> [(&'static str, Symmetry); TURNS] {
    let sideways = sideways(camera);
    [
        ("turn", Symmetry::turn(Axis::Y).inverse()),
        ("tip", Symmetry::turn(sideways)),
        ("roll", Symmetry::turn(if sideways == Axis::X { Axis::Z } else { Axis::X })),
        ("flip", Symmetry::mirror(Axis::Y)),
        ("mirror", Symmetry::mirror(sideways)),
    ]
}

/// The turns and mirrors that this frame's keys ask for.
pub(crate) fn turns(context: &Context) -> Vec<Symmetry> {
    let turns = turns_seen_from(&context.view.camera);
    let turn = |button| turns.iter().find(|(action, _)| context.input.buttons(action).contains(button));
    context.input.pressed_buttons().iter().filter_map(turn).map(|&(_, turn)| turn).collect()
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hotbar {
    pub slots: [Slot; SLOTS.len()],
    pub chosen: usize,
}

impl Hotbar {
    /// A slot that was not saved, or whose material has gone, gets its default block again.
    pub(crate) fn restore(world: &mut World, player: &SavedPlayer) -> Self {
        let slots = std::array::from_fn(|place| {
            player.hotbar.get(place).and_then(|saved| Slot::restore(world, saved)).unwrap_or_else(|| {
                let (name, shape) = FIRST[place];
                Slot {
                    material: world.material(name).unwrap_or_default(),
                    shape,
                    fill: Material::AIR,
                    locked: false,
                }
            })
        });
        Self { slots, chosen: player.slot.min(SLOTS.len() - 1) }
    }

    /// Keeps the slots' colours in the world's list, even if no block has them.
    pub(crate) fn renew(&mut self, world: &mut World) {
        for material in self.slots.iter_mut().flat_map(|slot| [&mut slot.material, &mut slot.fill]) {
            *material = world.renew_material(*material).unwrap_or(*material);
        }
    }

    pub(crate) fn save(&self, materials: &Materials, player: &mut SavedPlayer) {
        let save = |slot: &Slot| slot.saved(materials);
        (player.hotbar, player.slot) = (self.slots.iter().map(save).collect(), self.chosen);
    }

    pub(crate) fn slot(&self) -> Slot {
        self.slots[self.chosen]
    }

    pub(crate) fn slot_mut(&mut self) -> &mut Slot {
        &mut self.slots[self.chosen]
    }

    pub(crate) fn choose(&mut self, input: &Input, wheel: i32) {
        let slot_of =
            |button: &Button| SLOTS.iter().position(|(name, ..)| input.buttons(name).contains(button));
        self.chosen = input.pressed_buttons().iter().rev().find_map(slot_of).unwrap_or(self.chosen);
        let steps =
            input.presses("next_slot") as i64 - input.presses("previous_slot") as i64 - i64::from(wheel);
        self.chosen = (self.chosen as i64 + steps).rem_euclid(SLOTS.len() as i64) as usize;
    }
}
