//! The time that tools take, from nothing to an applied change.

use std::hint::black_box;
use std::time::Instant;

use glam::DVec3;
use tetravox_chunk::{Block, Chunk, ChunkPos, Region};
use tetravox_edit::{Brush, Pitch, Plan, Relief, RoofStyle, Selection, matching_shapes};
use tetravox_shape::{Axis, Shape};
use tetravox_world::{World, WorldError};

fn main() -> Result<(), WorldError> {
    let mut world = World::new(|_: ChunkPos| Chunk::AIR)?;
    let [stone, brick] = [world.material("stone")?, world.material("brick")?];
    world.load(Region::new([-96; 3], [95; 3]))?;
    world.fill(Region::new([-96; 3], [95, -1, 95]), stone)?;

    // Off the chunk borders and half in the ground, as a builder would put it.
    let ball = Region::new([-21, -27, -19], [42, 36, 44]);
    let roof = Brush::roof(Region::new([-32, 0, -32], [31, 0, 31]), Pitch::default(), RoofStyle::Hipped);
    tool("sphere of radius 32", &mut world, |world| Brush::sphere(ball).add(world, brick))?;
    tool("hollow sphere of radius 32", &mut world, |world| Brush::sphere(ball).hollow().add(world, brick))?;
    tool("cylinder of radius 32", &mut world, |world| Brush::cylinder(ball, Axis::Y).add(world, brick))?;
    tool("roof 64 wide", &mut world, |world| roof.add(world, brick))?;
    tool("raise of radius 32", &mut world, |world| Relief::Raise(8).plan(world, DVec3::ZERO, 32))?;
    tool("smooth of radius 32", &mut world, |world| Relief::Smooth.plan(world, DVec3::ZERO, 32))?;
    tool("move 64 cubed", &mut world, |world| Selection::new(ball)?.moved(world, [5, 5, 5].into()))?;

    world.set([0, 0, -1], Block::new(Shape::SLOPE, brick))?;
    report("match", || {
        let start = Instant::now();
        black_box(matching_shapes(&world, [0, 0, 0], 9));
        Ok(start.elapsed().as_secs_f64())
    })
}

fn tool(
    name: &str,
    world: &mut World,
    plan: impl Fn(&World) -> Result<Plan, WorldError>,
) -> Result<(), WorldError> {
    report(name, || {
        let start = Instant::now();
        let change = plan(world)?.apply(world)?;
        let seconds = start.elapsed().as_secs_f64();
        world.apply(&change.reversed()).map(|()| seconds)
    })
}

fn report(name: &str, mut seconds: impl FnMut() -> Result<f64, WorldError>) -> Result<(), WorldError> {
    let mut times = (0..15).map(|_| Ok(seconds()? * 1e3)).collect::<Result<Vec<f64>, WorldError>>()?;
    let first = times[0];
    times.sort_by(f64::total_cmp);
    println!(
        r#"{{"name":"{name}","first_ms":{first:.2},"median_ms":{:.2},"best_ms":{:.2}}}"#,
        times[7], times[0]
    );
    Ok(())
}
