//! The tools, used as a game would use them.

mod actions;
mod brushes;
mod covers;
mod ground_brushes;
mod history;
mod kit;
mod large;
mod matching;
mod placing;
mod props;
mod relief;
mod roofs;
mod sculpting;
mod selections;
mod steps;
mod walls;
mod water;
mod ways;

use glam::DVec3;
use tetravox_chunk::{Block, Chunk, Material, Ray, Region};
use tetravox_edit::Aim;
use tetravox_shape::Shape;
use tetravox_world::World;

/// An empty world that is loaded around the origin, and a material to build with.
fn void() -> (World, Material) {
    let mut world = World::new(|_| Chunk::AIR).unwrap();
    world.load(Region::new([-32; 3], [31; 3])).unwrap();
    let brick = world.material("brick").unwrap();
    (world, brick)
}

fn world_of(blocks: &[([i32; 3], Shape)]) -> (World, Material) {
    let (mut world, brick) = void();
    blocks.iter().for_each(|&(cell, shape)| _ = world.set(cell, Block::new(shape, brick)).unwrap());
    (world, brick)
}

/// Looks at a point from a few blocks away.
fn aim(world: &World, at: [f64; 3], heading: [f64; 3]) -> Aim {
    let ray = Ray::new(DVec3::from(at) - DVec3::from(heading) * 3.0, heading).unwrap();
    Aim::cast(world, ray, 30.0).expect("nothing is there")
}

fn shape(text: &str) -> Shape {
    text.parse::<Shape>().unwrap().canonical()
}

fn random_shape(random: &mut fastrand::Rng) -> Shape {
    std::iter::repeat_with(|| Shape::from_id(random.u16(..))).flatten().next().unwrap()
}
