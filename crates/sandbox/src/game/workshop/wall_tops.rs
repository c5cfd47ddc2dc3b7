//! Finding the walls of a building from one of their cells by a flood fill, for a roof to lie on.

use std::collections::HashSet;

use tetravox::prelude::*;

use super::options::SOILS;
use crate::game::hands::BUILD_MODE_REACH;

/// Walls that go on for more cells than this in one layer are taken for the ground.
const LONGEST_WALLS: usize = 8192;

/// The box around the top layer of the walls that a cell is part of.
pub(super) fn joined_to(world: &World, cell: CellPos) -> Option<Region> {
    let block = |cell: CellPos| world.block(cell).unwrap_or(Block::AIR);
    let own = block(cell).solid_material()?;
    let column = (0..BUILD_MODE_REACH as i32).map(|up| cell + IVec3::Y * up);
    let standing = column.take_while(|&cell| block(cell).solid_material().is_some());
    // A roof that is there already is of slopes, which a wall at an angle is too, but in its own material.
    let is_wall = |cell: CellPos| !block(cell).is_shaped() || block(cell).solid_material() == Some(own);
    let top = standing.filter(|&cell| is_wall(cell)).last()?;

    // The top of a wall may touch a hillside, or the crown of a tree.
    let soils = Vec::from_iter(SOILS.iter().filter_map(|name| world.materials().find(name)));
    let is_built =
        |material: Material| material == own || !(soils.contains(&material) || material.is_cutout());
    let joined = |is_wall: &dyn Fn(Material) -> bool| {
        let (mut walls, mut frontier, mut region) = (HashSet::from([top]), vec![top], Region::from(top));
        while let Some(cell) = frontier.pop().filter(|_| walls.len() <= LONGEST_WALLS) {
            region = region.union(cell.into());
            let around = Region::new(cell + IVec3::new(-1, 0, -1), cell + IVec3::new(1, 0, 1)).cells();
            frontier.extend(
                around
                    .filter(|&next| block(next).solid_material().is_some_and(is_wall) && walls.insert(next)),
            );
        }
        (walls.len() <= LONGEST_WALLS).then_some(region)
    };
    joined(&is_built).or_else(|| joined(&|material| material == own))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::world_after;

    #[test]
    fn walls_are_found_against_a_hill_or_a_tree_under_an_old_roof_and_past_a_window() {
        let scripts = [
            "fill 5 0 -60 99 6 60 dirt",
            "fill 5 1 0 8 4 3 leaves",
            "cover 0 0 0 4 2 6 roof_tiles",
            "fill 2 1 0 2 1 0 glass",
        ];
        for script in scripts {
            let world = world_after(&format!("walls 0 0 0 4 2 6 brick\n{script}"));
            let found = joined_to(&world, CellPos::new(2, 0, 0));
            assert_eq!(found, Some(Region::new([0, 2, 0], [4, 2, 6])), "{script}");
        }
    }
}
