//! Props, from their definitions to the files that keep them.

mod bodies;
mod definitions;
mod files;
mod forms;
mod light;

use tetravox::console::Console;
use tetravox::prelude::*;

/// The answers to a script, or its first error.
fn try_run(world: &mut World, script: &str) -> Result<String, String> {
    let (mut console, mut answers) = (Console::new(), Vec::new());
    for line in script.lines() {
        console.run(world, line.trim(), &mut answers).map_err(|error| format!("{line}: {error}"))?;
    }
    Ok(String::from_utf8(answers).unwrap())
}

#[track_caller]
fn run(world: &mut World, script: &str) -> String {
    try_run(world, script).unwrap()
}

/// Level ground at y = 0, loaded around what a script builds.
#[track_caller]
fn built(script: &str) -> World {
    let mut world = World::new(Flat::new()).unwrap();
    world.load(Region::new([-32; 3], [31; 3])).unwrap();
    run(&mut world, script);
    world
}

/// How far a ray goes before it meets something that stops a body, up to 20 blocks.
fn distance(world: &World, from: impl Into<DVec3>, heading: impl Into<DVec3>) -> f64 {
    world
        .read_cast(Ray::new(from, heading).unwrap(), 20.0)
        .unwrap()
        .map_or(20.0, |crossing| crossing.distance)
}
