//! What other players see of one, beside the body.

use serde::{Deserialize, Serialize};
use tetravox::chunk::PlacedProp;
use tetravox::net::Message;
use tetravox::prelude::*;
use tetravox::shape::Solid;

/// With their names, so many still fit a message.
const MOST_BLOCKS: usize = 3;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Appearance {
    /// What a click would place.
    blocks: Vec<GhostBlock>,
    /// The corners of what build mode is about to build or has selected.
    draft: Option<[[i32; 3]; 2]>,
    /// The middle of build mode's view.
    pub focus: Option<[f64; 3]>,
}

impl Message for Appearance {
    const NAME: &'static str = "sandbox.player";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct GhostBlock {
    cell: [i32; 3],
    solid: u16,
    material: String,
    /// Its name, its state, and a place in `Symmetry::all`.
    prop: Option<(String, usize, usize)>,
}

impl Appearance {
    pub(crate) fn new(
        blocks: &[(CellPos, Block)],
        draft: Option<Region>,
        focus: Option<DVec3>,
        materials: &Materials,
    ) -> Self {
        let describe = |&(cell, block): &(CellPos, Block)| GhostBlock {
            cell: cell.to_array(),
            solid: block.solid().id(),
            material: materials.name(block.material()).into(),
            prop: block.prop().map(|placed| {
                let symmetry =
                    Symmetry::all().position(|symmetry| symmetry == placed.symmetry()).unwrap_or(0);
                (materials.prop_definition(placed.prop()).base_name().into(), placed.state(), symmetry)
            }),
        };
        let is_first_part = |(_, block): &&(CellPos, Block)| {
            block.prop().is_none_or(|placed| placed.part().element_sum() == 0)
        };
        Self {
            blocks: blocks.iter().filter(is_first_part).take(MOST_BLOCKS).map(describe).collect(),
            draft: draft.map(|region| [region.min(), region.max()].map(CellPos::to_array)),
            // A whole number changes seldom.
            focus: focus.map(|focus| (focus / 8.0).round().to_array().map(|along| along * 8.0)),
        }
    }

    pub(crate) fn draft(&self) -> Option<Region> {
        let corners =
            self.draft.filter(|corners| corners.iter().all(|&corner| CellPos::from(corner).is_in_world()));
        corners.map(|[low, high]| Region::new(low, high))
    }

    /// It adds nothing but built-in props to the world's list, since any player can send any name.
    pub(crate) fn blocks(&self, world: &mut World) -> Vec<(CellPos, Block)> {
        let mut blocks = Vec::new();
        for ghost in self.blocks.iter().take(MOST_BLOCKS) {
            let cell = Some(CellPos::from(ghost.cell)).filter(|cell| cell.is_in_world());
            if let Some((cell, block)) = cell.zip(ghost.block(world)) {
                blocks.extend(world.materials().prop_cells(cell, block));
            }
        }
        blocks
    }
}

impl GhostBlock {
    fn block(&self, world: &mut World) -> Option<Block> {
        let material =
            world.materials().find(&self.material).or_else(|| world.materials().find("plaster"))?;
        let Some((name, state, symmetry)) = &self.prop else {
            return Some(Block::from_solid(Solid::from_id(self.solid).ok()?, material, Material::AIR));
        };
        let prop = world.prop(name.split(':').next()?).ok()?;
        let state =
            Some(*state).filter(|&state| state < world.materials().prop_definition(prop).states.len())?;
        let placed = PlacedProp::new(prop).in_state(state).transformed(Symmetry::all().nth(*symmetry)?);
        Some(Block::from_prop(placed, material, Material::AIR))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ghost_is_the_same_in_another_world() {
        let [mut world, mut other] = [(); 2].map(|()| World::new(Void::new()).unwrap());
        let (gold, door) = (world.material("gold").unwrap(), PlacedProp::new(world.prop("door").unwrap()));
        let door = Block::from_prop(door.transformed(Symmetry::turn(Axis::Y)), gold, Material::AIR);
        let mut blocks = world.materials().prop_cells([4, 5, 6], door);
        blocks.push(([1, 2, 3].into(), Block::from_solid(Solid::HIP, gold, Material::AIR)));
        assert_eq!(Appearance::new(&blocks, None, None, world.materials()).blocks(&mut other), blocks);
    }
}
