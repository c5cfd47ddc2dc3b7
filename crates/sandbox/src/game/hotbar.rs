//! The nine blocks at hand.

use tetravox::edit::Family;
use tetravox::input::Input;
use tetravox::prelude::*;

use crate::game::actions::SLOTS;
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
    /// Whether the shape is placed just as it is. Otherwise it turns itself, if it is of a family.
    pub locked: bool,
}

impl Slot {
    /// The family that turns the shape as it is placed.
    pub(crate) fn family(self) -> Option<Family> {
        Family::of(self.shape).filter(|_| !self.locked)
    }

    pub(crate) fn block(self) -> Block {
        Block::new(self.shape, self.material)
    }

    fn restore(world: &mut World, saved: &SavedSlot) -> Option<Self> {
        let (material, shape) = (world.material(&saved.material).ok()?, Shape::from_id(saved.shape).ok()?);
        Some(Self { material, shape, locked: saved.locked })
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Hotbar {
    pub slots: [Slot; SLOTS.len()],
    pub chosen: usize,
}

impl Hotbar {
    /// A slot that was not saved, or whose material has gone, gets its first block again.
    pub(crate) fn restore(world: &mut World, player: &SavedPlayer) -> Self {
        let slots = std::array::from_fn(|place| {
            player.hotbar.get(place).and_then(|saved| Slot::restore(world, saved)).unwrap_or_else(|| {
                let (name, shape) = FIRST[place];
                Slot { material: world.material(name).unwrap_or_default(), shape, locked: false }
            })
        });
        Self { slots, chosen: player.slot.min(SLOTS.len() - 1) }
    }

    pub(crate) fn save(&self, materials: &Materials, player: &mut SavedPlayer) {
        let save = |slot: &Slot| SavedSlot {
            material: materials.name(slot.material).into(),
            shape: slot.shape.id(),
            locked: slot.locked,
        };
        (player.hotbar, player.slot) = (self.slots.iter().map(save).collect(), self.chosen);
    }

    pub(crate) fn slot(&self) -> Slot {
        self.slots[self.chosen]
    }

    pub(crate) fn slot_mut(&mut self) -> &mut Slot {
        &mut self.slots[self.chosen]
    }

    pub(crate) fn choose(&mut self, input: &Input) {
        let slot_of =
            |button: &Button| SLOTS.iter().position(|(name, ..)| input.buttons(name).contains(button));
        self.chosen = input.pressed_buttons().iter().rev().find_map(slot_of).unwrap_or(self.chosen);
        let steps = input.presses("next_slot") as i64
            - input.presses("previous_slot") as i64
            - i64::from(input.wheel());
        self.chosen = (self.chosen as i64 + steps).rem_euclid(SLOTS.len() as i64) as usize;
    }
}
