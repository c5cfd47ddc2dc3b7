//! The land seen from above, for the map: the blocks that are loaded, and the generator's overview elsewhere.

use std::collections::HashMap;

use tetravox::chunk::{CHUNK_SIZE, ColumnPos};
use tetravox::glam::IVec2;
use tetravox::prelude::*;

/// How many points a tile has along each side.
pub(crate) const TILE: i32 = 32;

/// The top of whatever is at one point.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Top {
    pub height: f64,
    pub material: Material,
}

pub(crate) struct Chart {
    /// The loaded chunks of each column that hold anything, highest first.
    layers: HashMap<ColumnPos, Vec<i32>>,
}

impl Chart {
    pub(crate) fn new(world: &World) -> Self {
        let mut layers = HashMap::<ColumnPos, Vec<i32>>::new();
        for (position, _) in world.chunks().filter(|(_, chunk)| chunk.as_uniform() != Some(Block::AIR)) {
            layers.entry(position.column()).or_default().push(position.y);
        }
        layers.values_mut().for_each(|layers| layers.sort_unstable_by_key(|&y| -y));
        Self { layers }
    }

    /// The tops at `side × side` points that lie `spacing` blocks apart, with x running fastest.
    pub(crate) fn tops(&self, world: &World, corner: IVec2, spacing: i32, side: i32) -> Vec<Option<Top>> {
        let overview = world.generator().overview(corner, spacing, side).unwrap_or_default();
        let top = |index: i32| {
            let far = overview
                .get(index as usize)
                .map(|surface| Top { height: surface.height, material: surface.cover });
            self.loaded_top(world, corner + IVec2::new(index % side, index / side) * spacing).or(far)
        };
        (0..side * side).map(top).collect()
    }

    /// `None` too where what is loaded ends under the ground.
    pub(crate) fn loaded_top(&self, world: &World, place: IVec2) -> Option<Top> {
        let cell = |y: i32| CellPos::new(place.x, y, place.y);
        let layers = self.layers.get(&cell(0).chunk().column())?;
        let mut heights =
            layers.iter().flat_map(|&layer| (layer * CHUNK_SIZE..(layer + 1) * CHUNK_SIZE).rev());
        let (y, block) = heights
            .find_map(|y| Some((y, world.block(cell(y)).filter(|block| block.solids().next().is_some())?)))?;
        let liquid = [block.material(), block.fill()].into_iter().find(|material| material.is_liquid());
        let volume = f64::from(block.solid_where(|material| !material.is_air()).volume())
            / f64::from(Shape::CUBE.volume());
        let material = liquid.or(block.solid_material()).unwrap_or(block.material());
        world.block(cell(y + 1)).map(|_| Top { height: f64::from(y) + volume, material })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_built_shows_where_it_is_loaded_and_the_overview_elsewhere() {
        let mut world = World::new(Flat::new()).unwrap();
        let [gold, grass] = ["gold", "grass"].map(|name| world.material(name).unwrap());
        world.load(Region::new([0, -1, 0], [0, 40, 0])).unwrap();
        world.set([0, 35, 0], Block::new(Shape::SLAB, gold)).unwrap();
        let tops = Chart::new(&world).tops(&world, IVec2::ZERO, 1000, 2);
        assert_eq!(
            tops[..2],
            [Some(Top { height: 35.5, material: gold }), Some(Top { height: 0.0, material: grass })]
        );
    }
}
