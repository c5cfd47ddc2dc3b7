//! A program written against the public API of release 1.

mod app;
mod bounds;
mod cameras;
mod chunks;
mod console;
mod fitting;
mod formats;
mod geometry;
mod own_traits;
mod physics;
mod render;
mod scene;
mod shapes;
mod store;
mod terrain;
mod tools;
mod world;

use tetravox::prelude::*;

/// Ground below y = 0, loaded around the origin, and a material to build with.
fn yard() -> (World, Material) {
    let mut world = World::new(Flat::new()).unwrap();
    world.add_viewer(Area::region(Region::new([-32; 3], [31; 3])).unwrap());
    world.finish_loading();
    let brick = world.material("brick").unwrap();
    (world, brick)
}

fn down_from(origin: [f64; 3]) -> Ray {
    Ray::new(origin, DVec3::NEG_Y).unwrap()
}

#[track_caller]
fn assert_near(found: impl Into<DVec3>, expected: [f64; 3]) {
    let found = found.into();
    assert!(found.distance(expected.into()) < 1e-3, "{found} is not {expected:?}");
}
