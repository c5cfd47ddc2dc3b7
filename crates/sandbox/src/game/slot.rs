//! What the player holds: a solid or a prop, in a material.

use tetravox::chunk::{PlacedProp, PropState};
use tetravox::edit::{Aim, Family, Placement};
use tetravox::prelude::*;
use tetravox::shape::Solid;

use crate::game::pieces::NamedSolid;
use crate::game::turning::turns;
use crate::player::{SavedProp, SavedSlot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Solid(Solid),
    Prop(PlacedProp),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Slot {
    pub material: Material,
    pub piece: Piece,
    /// The material of the rest of the cell.
    pub fill: Material,
    /// Whether the piece is placed just as it is. Otherwise it turns itself, if it is in the catalogue.
    pub locked: bool,
}

impl Piece {
    pub(crate) const CUBE: Self = Self::Solid(Solid::CUBE);

    pub(crate) fn name(self, materials: &Materials) -> String {
        match self {
            Self::Solid(solid) => NamedSolid::of(solid).map_or(solid.to_string(), |named| named.name.into()),
            Self::Prop(placed) => match materials.prop_definition(placed.prop()) {
                definition if placed.state() == 0 => definition.base_name().into(),
                definition => {
                    format!("{}, {}", definition.base_name(), definition.state(placed.state()).name)
                }
            },
        }
    }

    fn transformed(self, symmetry: Symmetry) -> Self {
        match self {
            Self::Solid(solid) => Self::Solid(solid.transformed(symmetry)),
            Self::Prop(placed) => Self::Prop(placed.transformed(symmetry)),
        }
    }

    /// The rest of a solid's cell, or a prop's next state.
    fn inverted(self, materials: &Materials) -> Self {
        match self {
            Self::CUBE => self,
            Self::Solid(solid) => Self::Solid(solid.inverted()),
            Self::Prop(placed) => {
                let count = materials.prop_definition(placed.prop()).states.len();
                Self::Prop(placed.in_state((placed.state() + 1) % count))
            }
        }
    }
}

/// A prop without what it got from the place where it was put.
fn unmounted(placed: PlacedProp, materials: &Materials) -> PlacedProp {
    let state = materials.prop_definition(placed.prop()).state(placed.state());
    let is_fixed = [PropState::WALL, PropState::HANGING].contains(&state.name.as_str());
    PlacedProp::new(placed.prop()).in_state(if is_fixed { 0 } else { placed.state() })
}

impl Slot {
    pub(crate) fn new(material: Material, piece: Piece) -> Self {
        Self { material, piece, fill: Material::AIR, locked: false }
    }

    /// A prop in its own material.
    pub(crate) fn of_prop(prop: impl Into<PlacedProp>, materials: &Materials) -> Self {
        let placed = prop.into();
        Self::new(materials.prop_block(placed).material(), Piece::Prop(placed))
    }

    pub(crate) fn picked(aim: &Aim, materials: &Materials) -> Self {
        let (block, material) = (aim.crossing().block, aim.material());
        if let Some(placed) = block.prop() {
            return Self::new(material, Piece::Prop(unmounted(placed, materials)));
        }
        let rest =
            [block.material(), block.fill()].into_iter().find(|&rest| rest != material && rest.is_solid());
        Self {
            material,
            piece: Piece::Solid(aim.solid()),
            fill: rest.unwrap_or_default(),
            locked: aim.solid() != Solid::CUBE,
        }
    }

    pub(crate) fn prop(self) -> Option<PlacedProp> {
        self.block().prop()
    }

    /// Whether it turns itself as it is placed.
    pub(crate) fn turns_itself(self) -> bool {
        !self.locked && !matches!(self.piece, Piece::Solid(solid) if NamedSolid::of(solid).is_none())
    }

    /// Where a click puts it, and how it is turned there.
    pub(crate) fn aimed(self, world: &World, aim: &Aim) -> Option<(Placement, Piece)> {
        let turning = Some(self.piece).filter(|_| !self.locked);
        if let Some(Piece::Solid(solid)) = turning
            && let Some(family) = NamedSolid::of(solid).and_then(|named| named.family)
        {
            return aim
                .placement(world, family)
                .map(|placement| (placement, Piece::Solid(placement.solid())));
        }
        let placement = aim.placement(world, Family::Cube)?;
        let turned = turning.and_then(|piece| match piece {
            Piece::Solid(solid) => {
                Some(Piece::Solid(NamedSolid::of(solid)?.solid.transformed(placement.turn())))
            }
            Piece::Prop(placed) => aim.mounted(world, unmounted(placed, world.materials())).map(Piece::Prop),
        });
        Some((placement, turned.unwrap_or(self.piece)))
    }

    pub(crate) fn block(self) -> Block {
        self.block_of(self.piece)
    }

    pub(crate) fn block_of(self, piece: Piece) -> Block {
        match piece {
            Piece::Solid(solid) => Block::from_solid(solid, self.material, self.fill),
            Piece::Prop(placed) => Block::from_prop(placed, self.material, self.fill),
        }
    }

    /// Without a fill of its own, it keeps what is in the cell.
    pub(crate) fn placed(self, placement: Placement, piece: Piece) -> Block {
        let fill = if self.fill.is_air() { placement.fill() } else { self.fill };
        Self { fill, ..self }.block_of(piece).with_grain(placement.block(self.material).grain())
    }

    /// Follows the orienting keys, and says whether there were any. A turn starts from the piece that the
    /// ghost has, and locks the result.
    pub(crate) fn orient(&mut self, context: &Context, shown: Piece) -> bool {
        let (input, turns, materials) = (&context.input, turns(context), context.world.materials());
        let inverts = input.presses("invert") % 2 == 1 && shown != Piece::CUBE;
        if turns.is_empty() && !input.pressed("lock") && (!inverts || self.prop().is_some()) {
            // A prop's next state does not stop it turning itself.
            self.piece = if inverts { self.piece.inverted(materials) } else { self.piece };
            return inverts;
        }
        let piece = turns.into_iter().fold(shown, Piece::transformed);
        self.piece = if inverts { piece.inverted(materials) } else { piece };
        self.locked = !(input.pressed("lock") && self.locked);
        true
    }

    pub(crate) fn restore(world: &mut World, saved: &SavedSlot) -> Option<Self> {
        let piece = match &saved.prop {
            Some(SavedProp { name, state, symmetry }) => {
                let placed = PlacedProp::new(world.prop(name).ok()?).in_state(*state);
                Piece::Prop(placed.transformed(Symmetry::all().nth(*symmetry)?))
            }
            None => Piece::Solid(Solid::from_id(saved.solid.unwrap_or(saved.shape)).ok()?),
        };
        let material = world.material(&saved.material).ok()?;
        let fill = saved.fill.as_ref().and_then(|name| world.material(name).ok()).unwrap_or_default();
        Some(Self { material, piece, fill, locked: saved.locked })
    }

    pub(crate) fn saved(self, materials: &Materials) -> SavedSlot {
        let solid = if let Piece::Solid(solid) = self.piece { solid } else { Solid::CUBE };
        SavedSlot {
            material: materials.name(self.material).into(),
            shape: solid.nearest_shape().id(),
            locked: self.locked,
            fill: (!self.fill.is_air()).then(|| materials.name(self.fill).into()),
            solid: solid.shape().is_none().then_some(solid.id()),
            prop: self.prop().map(|placed| SavedProp {
                name: materials.prop_definition(placed.prop()).name.clone(),
                state: placed.state(),
                symmetry: Symmetry::all().position(|symmetry| symmetry == placed.symmetry()).unwrap_or(0),
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_kind_of_piece_comes_back_in_another_world() {
        let [mut world, mut other] = [(); 2].map(|()| World::new(Void::new()).unwrap());
        other.prop("fence").unwrap();
        let (gold, door) = (world.material("gold").unwrap(), PlacedProp::new(world.prop("door").unwrap()));
        for piece in
            [Piece::Solid(Shape::SLOPE.into()), Piece::Solid(Solid::HIP), Piece::Prop(door.in_state(1))]
        {
            let slot = Slot::new(gold, piece.transformed(Symmetry::turn(Axis::Y)));
            let saved = slot.saved(world.materials());
            let read = serde_json::from_slice(&serde_json::to_vec(&saved).unwrap()).unwrap();
            assert_eq!(Slot::restore(&mut world, &read), Some(slot));
            assert_eq!(Slot::restore(&mut other, &read).unwrap().saved(other.materials()), saved);
        }
    }
}
