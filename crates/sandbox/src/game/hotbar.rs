//! The hotbar: nine slots, each with a block to place.

use tetravox::input::Input;
use tetravox::prelude::*;

use crate::game::actions::SLOTS;
use crate::game::pieces::NAMED_SOLIDS;
use crate::game::slot::{Piece, Slot};
use crate::player::SavedPlayer;

/// A material and a named solid for each slot.
const FIRST: [(&str, &str); SLOTS.len()] = [
    ("stone_brick", "cube"),
    ("roof_tiles", "slope"),
    ("roof_tiles", "hip"),
    ("roof_tiles", "valley"),
    ("planks", "slab"),
    ("brick", "stairs"),
    ("dark_planks", "corner_post"),
    ("glass", "panel"),
    ("lamp", "chamfer"),
];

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
                let (material, name) = FIRST[place];
                let named = NAMED_SOLIDS.iter().find(|named| named.name == name);
                Slot::new(
                    world.material(material).unwrap_or_default(),
                    named.map_or(Piece::CUBE, |named| Piece::Solid(named.solid)),
                )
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
