//! A world on screen: `cargo run --example hello`. Click to look around, and fly with WASD.

use tetravox::prelude::*;

fn main() -> tetravox::Result<()> {
    let mut world = World::new(Hills::new(7))?;
    let brick = world.material("brick")?;
    let ahead = CellPos::containing(world.generator().spawn()) + IVec3::new(0, 0, -5);
    world.set(ahead, Block::new(Shape::SLOPE, brick))?;
    App::new(world).run()
}
