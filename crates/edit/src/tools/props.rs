//! Placing and using props, and keeping the cells of a large one together.

use glam::DVec3;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Block, CellPos, Mount, PlacedProp, PropState};
use tetravox_shape::{Axis, Face, Symmetry};
use tetravox_world::{World, WorldError};

use super::aim::Aim;
use super::combine::liquid;
use super::family::Family;
use super::placement::free;
use crate::plan::Plan;

/// The rotation that takes a prop's front, which is towards +z, to a face. Towards a side, the prop stays upright.
pub fn facing(face: Face) -> Symmetry {
    let axis = if face.axis() == Axis::Y { Axis::X } else { Axis::Y };
    let mut turns =
        std::iter::successors(Some(Symmetry::IDENTITY), |turn| Some(turn.then(Symmetry::turn(axis))));
    turns.find(|turn| turn.face(Face::PosZ) == face).unwrap_or(Symmetry::IDENTITY)
}

impl Aim {
    /// A prop turned to suit its [`Mount`] and the surface, after any turn that it has already. Beside its twin, a
    /// door is mirrored. `None` when there is no free cell.
    pub fn mounted(&self, world: &World, prop: impl Into<PlacedProp>) -> Option<PlacedProp> {
        let placement = self.placement(world, Family::Cube)?;
        let placed = self.turned_to(world, prop.into(), placement.face());
        Some(if is_second_of_a_pair(world, placement.cell(), placed) { mirrored(placed) } else { placed })
    }

    /// The plan that puts a block's prop, turned as it is, in the free cells in front of the surface. `None` when it
    /// has no room.
    pub fn place_prop(&self, world: &World, block: Block) -> Option<Plan> {
        let cell = self.placement(world, Family::Cube)?.cell();
        let mut parts = world.materials().prop_cells(cell, block);
        // It reaches up and away from the builder if it can.
        let order = |at: CellPos| (at.y, self.heading().with_y(0.0).dot(at.corner() - cell.corner()));
        parts.sort_by(|a, b| order(a.0).partial_cmp(&order(b.0)).unwrap_or(std::cmp::Ordering::Equal));
        parts.iter().find_map(|&(anchor, _)| {
            let moved = |&(at, part): &(CellPos, Block)| {
                let at = at + (cell - anchor);
                Some((at, part.with_materials(part.material(), free(world, at)?)))
            };
            parts.iter().map(moved).collect()
        })
    }

    fn turned_to(&self, world: &World, placed: PlacedProp, surface: Face) -> PlacedProp {
        let definition = world.materials().prop_definition(placed.prop());
        let back = -self.heading().with_y(0.0);
        let axis = if back.x.abs() > back.z.abs() { Axis::X } else { Axis::Z };
        let to_builder = facing(axis.faces()[usize::from(back.dot(DVec3::AXES[axis.index()]) > 0.0)]);
        let is_wall = surface.axis() != Axis::Y;
        let state = match surface {
            Face::PosY => None,
            Face::NegY => definition.find_state(PropState::HANGING),
            _ => definition.find_state(PropState::WALL),
        };
        let turn = match definition.mount {
            _ if state.is_some() => {
                if is_wall {
                    facing(surface)
                } else {
                    to_builder
                }
            }
            Mount::Wall if is_wall => facing(surface),
            Mount::Surface if is_wall => facing(Face::NegY).then(facing(surface)),
            Mount::Surface if surface == Face::NegY => Symmetry::mirror(Axis::Y).then(to_builder),
            _ => to_builder,
        };
        placed.in_state(state.unwrap_or(placed.state())).transformed(turn)
    }
}

/// Whether the same usable prop stands at its hinge's far side, as the first leaf of a double door does.
fn is_second_of_a_pair(world: &World, cell: CellPos, placed: PlacedProp) -> bool {
    let left = world.block(cell + placed.symmetry().face(Face::NegX).normal()).and_then(Block::prop);
    world.materials().prop_definition(placed.prop()).usable
        && left.is_some_and(|left| (left.prop(), left.symmetry()) == (placed.prop(), placed.symmetry()))
}

fn mirrored(placed: PlacedProp) -> PlacedProp {
    placed.transformed(Symmetry::mirror(placed.symmetry().face(Face::PosX).axis()))
}

impl Plan {
    /// All the cells of a block's prop, with that block in a cell. Liquids stay around it.
    pub(crate) fn prop(world: &World, cell: CellPos, block: Block) -> Self {
        let wet = |(cell, part): (CellPos, Block)| match world.block(cell).map(liquid) {
            Some(around) if part.fill().is_air() => (cell, part.with_materials(part.material(), around)),
            _ => (cell, part),
        };
        world.materials().prop_cells(cell, block).into_iter().map(wet).collect()
    }

    /// The other cells of each prop that the plan changes in part. They follow a new state or material, and are
    /// cleared when the prop is replaced.
    pub(crate) fn prop_followers(&self, world: &World) -> Result<Vec<(CellPos, Block)>, WorldError> {
        let mut followers = Vec::new();
        for patch in self.patches().filter(|patch| patch.bounds.min().is_in_world()) {
            let chunk = world.read_chunk(patch.bounds.min().chunk())?;
            for (cell, new) in patch.cells().take_while(|_| chunk.may_have_details()) {
                let old = chunk.get(cell.local());
                let kept =
                    new.prop().filter(|new| old.prop().is_some_and(|old| old.in_state(0) == new.in_state(0)));
                for (other, part) in world
                    .materials()
                    .prop_cells(cell, old)
                    .into_iter()
                    .filter(|&(other, _)| self.get(other).is_none())
                {
                    let Some(present) =
                        world.read_block(other).ok().filter(|present| present.prop() == part.prop())
                    else {
                        continue;
                    };
                    let block = match kept.zip(part.prop()) {
                        Some((kept, part)) => {
                            Block::from_prop(part.in_state(kept.state()), new.material(), present.fill())
                        }
                        None => Block::cube(present.fill()),
                    };
                    followers.extend((block != present).then_some((other, block)));
                }
            }
        }
        Ok(followers)
    }
}

/// A block with its usable prop in the next state.
pub(crate) fn used(world: &World, block: Block) -> Option<Block> {
    let placed = block.prop()?;
    let definition =
        Some(world.materials().prop_definition(placed.prop())).filter(|definition| definition.usable)?;
    let next = placed.in_state((placed.state() + 1) % definition.states.len());
    Some(Block::from_prop(next, block.material(), block.fill()))
}
