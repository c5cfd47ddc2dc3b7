//! Boxes and bodies in worlds that are built for them.

mod border;
mod faults;
mod hills;
mod paths;
mod queries;
mod swimming;
mod walking;

use glam::DVec3;
use tetravox_chunk::{Block, Chunk, Material, Region};
use tetravox_physics::{Body, Intent};
use tetravox_shape::Solid;
use tetravox_world::World;

const EAST: DVec3 = DVec3::X;
const WEST: DVec3 = DVec3::NEG_X;

/// A loaded world with a floor whose top is at y = 0.
fn floor() -> World {
    let mut world = World::new(|_| Chunk::AIR).unwrap();
    world.load(Region::new([-32; 3], [31; 3])).unwrap();
    fill(&mut world, [-32, -1, -32], [31, -1, 31], "cube");
    world
}

fn fill(world: &mut World, a: [i32; 3], b: [i32; 3], shape: &str) {
    let stone = world.material("stone").unwrap();
    world.fill(Region::new(a, b), Block::new(shape.parse().unwrap(), stone)).unwrap();
}

fn random_solid(random: &mut fastrand::Rng) -> Solid {
    std::iter::repeat_with(|| Solid::from_id(random.u16(..))).flatten().next().unwrap()
}

/// Fills a share of a region's cells with random shapes.
fn scatter(world: &mut World, region: Region, share: f64, seed: u64) {
    let (stone, mut random) = (world.material("stone").unwrap(), fastrand::Rng::with_seed(seed));
    for cell in region.cells() {
        if random.f64() < share {
            world.set(cell, Block::from_solid(random_solid(&mut random), stone, Material::AIR)).unwrap();
        }
    }
}

/// A body that has come to rest below a point.
fn standing(world: &World, at: [f64; 3]) -> Body {
    let mut body = Body::new(at).unwrap();
    run(&mut body, world, Intent::default(), 90);
    assert!(body.is_on_ground());
    body
}

/// The body after each of some steps.
fn run(body: &mut Body, world: &World, intent: Intent, steps: usize) -> Vec<Body> {
    let step = |_| {
        body.step(world, intent);
        body.clone()
    };
    (0..steps).map(step).collect()
}

fn jumping(direction: DVec3) -> Intent {
    let mut intent = Intent::towards(direction);
    intent.jump = true;
    intent
}

/// Looks for solid in a body's box by sampling it, without the crate's own geometry.
fn is_inside_solid(world: &World, body: &Body) -> bool {
    let (low, high) = (body.aabb().min() + 1e-5, body.aabb().max() - 1e-5);
    Region::new([0; 3], [2, 4, 2]).cells().any(|sample| {
        let point = low + (high - low) * sample.corner() / DVec3::new(2.0, 4.0, 2.0);
        world.block(point.floor().as_ivec3()).unwrap().solid().contains(point.fract_gl())
    })
}
