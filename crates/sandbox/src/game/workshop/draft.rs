//! The box that a tool is about to work in.

use anyhow::{Result, ensure};
use tetravox::edit::Aim;
use tetravox::glam::BVec3;
use tetravox::prelude::*;

use super::path::Path;
use super::tool::Tool;
use super::wall_tops;
use crate::game::hands::BUILD_MODE_REACH;

/// The ghost of a larger box would lag far behind its handles.
const MOST_CELLS: u128 = 1 << 22;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub region: Region,
    /// Where stairs and ramps are highest, and the way through an arch or along a cylinder.
    pub facing: Face,
    /// On which axes the drag went from high to low.
    pub backwards: BVec3,
    /// Where the drag began.
    pub aim: Option<Aim>,
    /// The selection that is moved or stacked.
    pub source: Option<Region>,
    /// How the blocks that are moved or pasted have been turned.
    pub symmetry: Option<Symmetry>,
    /// The points of a tool that follows points.
    pub path: Path,
    /// Whether a roof takes the outline of the walls under its box.
    pub is_on_walls: bool,
}

impl Draft {
    pub(crate) fn new(region: Region, facing: Face) -> Self {
        Self {
            region,
            facing,
            backwards: BVec3::FALSE,
            aim: None,
            source: None,
            symmetry: None,
            path: Path::default(),
            is_on_walls: false,
        }
    }

    /// The draft that a tool suggests for the walls or the tower that were built last.
    pub(super) fn suited_to(built: Region, tool: Tool) -> Option<Self> {
        let (level, size) = (IVec3::new(1, 0, 1), built.size().as_ivec3());
        let top = Region::new(CellPos { y: built.max().y, ..built.min() }, built.max()).moved(IVec3::Y);
        let eaves = Region::new(top.min() + -level, top.max() + level);
        let region = match tool {
            Tool::Roof => return Some(Self { is_on_walls: true, ..Self::new(top, Face::PosZ) }),
            Tool::Cone => extruded(eaves, Face::PosY, (size.x + 2) / 2),
            Tool::Dome => extruded(top, Face::PosY, (size.x + 1) / 2),
            Tool::Spiral if size.x.min(size.z) > 4 => Region::new(built.min() + level, built.max() + -level),
            _ => return None,
        };
        Some(Self::new(region, Face::PosZ))
    }

    /// Turns the blocks being moved or pasted about their middle, and keeps their base at its height.
    pub(super) fn turn_blocks(&mut self, turn: Symmetry) {
        let Some(symmetry) = &mut self.symmetry else { return };
        *symmetry = symmetry.then(turn);
        let size = self.region.size().as_ivec3();
        let turned = turn.apply(size).abs();
        let corner = self.region.min() + ((size - turned) / 2).with_y(0);
        self.region = Region::new(corner, corner + (turned - 1));
    }

    /// Grows a box that was drawn on the ground upwards, to hold what stands there. On level ground it then
    /// shrinks to just those blocks.
    pub(super) fn grow_to_build(&mut self, world: &World) {
        let (low, high) = (self.region.min(), self.region.max());
        let top = Region::new(CellPos { y: high.y, ..low }, high);
        let is_used = |&layers: &i32| {
            top.moved(IVec3::Y * layers)
                .cells()
                .any(|cell| world.block(cell).is_some_and(|block| !block.is_air()))
        };
        let Some(layers) = (1..=BUILD_MODE_REACH as i32).take_while(is_used).last() else { return };
        (self.region, self.aim) = (Region::new(low, high + IVec3::Y * layers), None);
        let above = Region::new(low + IVec3::Y, self.region.max());
        if low.y == high.y
            && check_size(above).is_ok()
            && let Ok(blocks) = world.blocks(above)
        {
            self.region = blocks.map(|(cell, _)| Region::from(cell)).reduce(Region::union).unwrap_or(above);
            // A floor may lie level with the lawn, which is what the corners of the drag are on.
            let lawn = [low, high].map(|corner| world.block(corner));
            let floor =
                Region::new(self.region.min() + IVec3::NEG_Y, CellPos { y: low.y, ..self.region.max() });
            if floor.cells().any(|cell| !lawn.contains(&world.block(cell))) {
                self.region = self.region.union(floor);
            }
        }
    }

    /// Turns a click on a wall into the box over all the walls that are joined to its top.
    pub(super) fn grow_to_walls(&mut self, world: &World) {
        if let Some(top) = self.aim.and_then(|aim| wall_tops::joined_to(world, aim.crossing().cell)) {
            (self.region, self.is_on_walls) = (top.moved(IVec3::Y), true);
        }
    }

    pub(super) fn edit_path(&mut self, edit: impl FnOnce(&mut Path)) {
        edit(&mut self.path);
        self.region = self.path.region().unwrap_or(self.region);
    }

    /// Stands the middle of its base on a cell.
    pub(super) fn stand_on(&mut self, cell: CellPos) {
        let middle = self.region.min() + (self.region.size().as_ivec3() / 2).with_y(0);
        self.region = self.region.moved(cell - middle);
    }
}

/// A region whose one layer has become several, towards a face.
pub(super) fn extruded(region: Region, towards: Face, layers: i32) -> Region {
    region.union(region.moved(towards.normal() * (layers - 1).max(0)))
}

pub(super) fn nearest_face(direction: DVec3) -> Face {
    let axis = direction.abs().max_position();
    Axis::ALL[axis].faces()[usize::from(direction[axis] > 0.0)]
}

pub(super) fn check_size(region: Region) -> Result<()> {
    ensure!(region.volume() <= MOST_CELLS, "Over 4 million cells: make it smaller, or use the console.");
    Ok(World::check_region(region)?)
}

pub(crate) fn middle(region: Region) -> DVec3 {
    region.min().corner() + region.size().as_dvec3() / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::world_after;

    #[test]
    fn a_selection_around_a_house_takes_a_floor_that_is_level_with_the_lawn() {
        for (floor, lowest) in [("", 0), ("fill 1 -1 1 3 -1 3 planks", -1)] {
            let world = world_after(&format!("walls 0 0 0 4 2 4 brick\n{floor}"));
            let mut draft = Draft::new(Region::new([-3, -1, -3], [8, -1, 8]), Face::PosZ);
            draft.grow_to_build(&world);
            assert_eq!(draft.region, Region::new([0, lowest, 0], [4, 2, 4]));
        }
    }

    #[test]
    fn a_click_on_a_wall_finds_its_building_and_one_on_the_lawn_none() {
        let world = world_after("walls 0 0 0 4 2 6 brick\nwalls 8 0 0 12 2 4 brick");
        let clicked = |heading: [f64; 3]| {
            let aim = Aim::cast(&world, Ray::new([2.5, 1.5, -4.0], heading).unwrap(), 9.0);
            let mut draft = Draft { aim, ..Draft::new(CellPos::default().into(), Face::PosZ) };
            draft.grow_to_walls(&world);
            draft.is_on_walls.then_some(draft.region)
        };
        assert_eq!(clicked([0.0, 0.0, 1.0]), Some(Region::new([0, 3, 0], [4, 3, 6])));
        assert_eq!(clicked([0.0, -1.0, 0.1]), None);
    }
}
