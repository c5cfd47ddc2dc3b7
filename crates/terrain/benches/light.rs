//! Times the light of the hills on one thread: of a surface chunk, and of all that a lamp changes.
//! Each time is the mean over its cases in the best of 15 rounds.

use std::hint::black_box;
use std::time::Instant;

use tetravox_chunk::{Block, CellPos, ChunkPos, Region};
use tetravox_light::Light;
use tetravox_light::internal::ChunkLight;
use tetravox_terrain::Hills;
use tetravox_world::internal::WorldExt;
use tetravox_world::{Area, World, WorldError};

fn best_microseconds<T: Copy>(
    cases: &[T],
    mut run: impl FnMut(T) -> Result<(), WorldError>,
) -> Result<f64, WorldError> {
    (0..15).try_fold(f64::INFINITY, |best, _| {
        let start = Instant::now();
        cases.iter().try_for_each(|&case| run(case))?;
        Ok(best.min(start.elapsed().as_secs_f64() * 1e6 / cases.len() as f64))
    })
}

fn light(world: &World, position: ChunkPos) -> Result<(), WorldError> {
    let surroundings = world.surroundings(position).ok_or(WorldError::NotLoaded(position))?;
    black_box(ChunkLight::compute(&surroundings, world.materials()));
    Ok(())
}

fn main() -> Result<(), WorldError> {
    let hills = Hills::new(1);
    let on_ground = |x: i32, z: i32| CellPos::new(x, hills.height_at(x.into(), z.into()) as i32 + 1, z);
    let places =
        Vec::from_iter((0..64).map(|number| on_ground(number % 8 * 37 - 130, number / 8 * 37 - 130)));
    let mut world = World::new(Hills::new(1))?;
    places.iter().for_each(|place| _ = world.add_viewer(Area::sphere(place.center(), 32.0)));
    world.finish_loading();

    let surface = best_microseconds(&places, |place| light(&world, place.chunk()))?;
    println!("{{\"case\":\"surface_chunk\",\"us\":{surface:.0}}}");

    let lamp = Block::cube(world.material("lamp")?);
    let place_and_remove = best_microseconds(&places, |place| {
        let mut block = lamp;
        (0..2).try_for_each(|_| {
            block = world.set(place, block)?;
            world.update();
            Region::from(place).grown(Light::REACH + 2).chunks().try_for_each(|chunk| light(&world, chunk))
        })
    })?;
    println!("{{\"case\":\"lamp\",\"us\":{:.0}}}", place_and_remove / 2.0);
    Ok(())
}
