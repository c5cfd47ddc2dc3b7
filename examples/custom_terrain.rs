//! Red dunes from a game's own generator and materials, to walk on: `cargo run --example custom_terrain`.

use std::ops::RangeInclusive;

use tetravox::chunk::{ColumnPos, MaterialError};
use tetravox::fit::Ground;
use tetravox::prelude::*;
use tetravox::world::BoxError;

fn height(x: f64, z: f64) -> f64 {
    4.0 * (x / 11.0 + (z / 17.0).sin()).cos() + 3.0 * (z / 13.0).cos()
}

struct Dunes {
    sand: Material,
    water: Material,
}

impl Generator for Dunes {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        let mut sand = MaterialDef::colored("red_sand", [214, 108, 58]);
        sand.variation = 0.4;
        (self.sand, self.water) = (materials.add(sand)?, materials.get("water")?);
        Ok(())
    }

    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(match position.y {
            1.. => Chunk::AIR,
            ..-1 => Chunk::uniform(self.sand.into()),
            _ => {
                let ground = Ground::faceted(position.column(), height);
                Chunk::from_fn(|local| {
                    let cell = position.cell(local);
                    Block::filled(
                        ground.shape(cell),
                        self.sand,
                        if cell.y < -3 { self.water } else { Material::AIR },
                    )
                })
            }
        })
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        -8..=8
    }

    fn spawn(&self) -> DVec3 {
        DVec3::new(0.5, height(0.5, 0.5) + 1.0, 0.5)
    }
}

struct Stroll(Walking);

impl Game for Stroll {
    fn frame(&mut self, context: &mut Context) -> tetravox::Result<()> {
        context.look_around();
        context.steer(&mut self.0);
        Ok(())
    }
}

fn main() -> tetravox::Result<()> {
    let world = World::new(Dunes { sand: Material::AIR, water: Material::AIR })?;
    let walking = Walking::new(world.generator().spawn())?;
    App::new(world).title("Tetravox dunes").play(Stroll(walking))
}
