//! Streaming, editing, saving and light, on small generators and a store in memory.

mod changes;
mod editing;
mod jobs;
mod light;
mod saving;
mod streaming;

use std::ops::RangeInclusive;

use tetravox_chunk::{Block, Chunk, ChunkPos, ColumnPos, MaterialError, Materials};
use tetravox_world::{BoxError, Generator, World};

/// Stone below y = 0.
#[derive(Default)]
struct Ground(Block);

impl Generator for Ground {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(if position.y < 0 { Chunk::uniform(self.0) } else { Chunk::AIR })
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        self.0 = materials.get("stone")?.into();
        Ok(())
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        -1..=-1
    }
}

fn ground() -> World {
    World::new(Ground::default()).unwrap()
}

fn cube(world: &mut World, name: &str) -> Block {
    world.material(name).unwrap().into()
}
