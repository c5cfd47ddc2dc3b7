//! Liquids, sand, block updates and entities.

mod entities;
mod liquids;
mod repeatability;
mod sand;
mod sea;
mod updates;

use tetravox_chunk::{Block, Material, Region};
use tetravox_simulation::Simulation;
use tetravox_terrain::Flat;
use tetravox_world::World;

/// A flat world whose ground ends at y = 0, and its simulation.
struct Bench {
    world: World,
    simulation: Simulation,
    stone: Material,
    water: Material,
}

impl Bench {
    fn new() -> Self {
        Self::of(World::new(Flat::new()).unwrap())
    }

    fn of(mut world: World) -> Self {
        let [stone, water] = ["stone", "water"].map(|name| world.material(name).unwrap());
        Self { simulation: Simulation::new(&mut world).unwrap().everywhere(), world, stone, water }
    }

    fn fill(&mut self, from: [i32; 3], to: [i32; 3], block: impl Into<Block>) {
        self.world.fill(Region::new(from, to), block).unwrap();
    }

    fn tick(&mut self, ticks: usize) {
        (0..ticks).for_each(|_| drop(self.simulation.tick(&mut self.world).unwrap()));
    }

    /// Ticks until nothing moves, and says how many that took.
    #[track_caller]
    fn settle(&mut self, most: usize) -> usize {
        let is_over = |_: &usize| {
            self.tick(1);
            self.simulation.is_at_rest()
        };
        (1..=most).find(is_over).unwrap_or_else(|| {
            let motion = [(); 2].map(|()| {
                Vec::from_iter(self.simulation.tick(&mut self.world).unwrap().motion.cells().take(4))
            });
            panic!("it should have come to rest, and still makes {motion:?}")
        })
    }

    fn volume(&self, from: [i32; 3], to: [i32; 3]) -> f64 {
        self.world.blocks(Region::new(from, to)).unwrap().map(|(_, block)| block.liquid_volume()).sum()
    }

    /// The height of the highest liquid in a column.
    fn surface(&self, x: i32, z: i32) -> f64 {
        let wet = self
            .world
            .blocks(Region::new([x, -40, z], [x, 40, z]))
            .unwrap()
            .filter(|(_, block)| block.liquid().is_some());
        wet.map(|(cell, block)| f64::from(cell.y) + block.liquid_height()).fold(f64::MIN, f64::max)
    }
}

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}
