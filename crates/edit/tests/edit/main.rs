//! The tools, used as a game would use them.

mod history;

use tetravox_chunk::{Chunk, Material};
use tetravox_world::World;

/// An empty world, and a material to build with.
fn void() -> (World, Material) {
    let mut world = World::new(|_| Chunk::AIR).unwrap();
    let brick = world.material("brick").unwrap();
    (world, brick)
}
