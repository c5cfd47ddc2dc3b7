//! Finding ground for animals.

use std::f64::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use tetravox::glam::DQuat;
use tetravox::physics::is_in_liquid;
use tetravox::prelude::*;

const GRASSES: [&str; 6] = ["grass", "dry_grass", "lush_grass", "heath", "moss", "forest_floor"];
/// The least upward part of the ground's normal.
const STEEPEST: f64 = 0.69;

/// The highest ground from `above` blocks over a point to `below` under it, and whether that is dry, gentle grass.
pub(super) fn ground(world: &World, point: DVec3, above: f64, below: f64) -> Option<(DVec3, bool)> {
    let start = point + DVec3::Y * above;
    let hit = world.cast(Ray::new(start, DVec3::NEG_Y)?, above + below).ok()??;
    let feet = start - DVec3::Y * hit.distance;
    let is_grass = GRASSES.contains(&world.materials().name(hit.into))
        && hit.normal.y >= STEEPEST
        && !is_wet(world, feet);
    (hit.distance > 0.0).then_some((feet, is_grass))
}

/// The same, if it is grass. So nothing is found under a roof or a tree that is less than `above` over the point.
pub(super) fn grass(world: &World, point: DVec3, above: f64, below: f64) -> Option<DVec3> {
    ground(world, point, above, below).and_then(|(feet, is_grass)| is_grass.then_some(feet))
}

/// Even a film of water counts, since it looks like a lake.
pub(super) fn is_wet(world: &World, feet: DVec3) -> bool {
    is_in_liquid(world, feet + DVec3::Y * 0.002)
}

pub(super) fn between(rng: &mut Rng, range: Range<f64>) -> f64 {
    range.start + rng.f64() * (range.end - range.start)
}

/// A level step of some length, at most `spread` radians to either side of a direction.
pub(super) fn step_towards(rng: &mut Rng, direction: DVec3, spread: f64, length: Range<f64>) -> DVec3 {
    let level = direction.with_y(0.0).normalize_or(DVec3::NEG_Z);
    DQuat::from_rotation_y(between(rng, -spread..spread)) * level * between(rng, length)
}

pub(super) fn any_step(rng: &mut Rng, length: Range<f64>) -> DVec3 {
    step_towards(rng, DVec3::X, TAU / 2.0, length)
}
