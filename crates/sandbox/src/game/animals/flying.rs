//! What a bird does: it circles, lands to peck, and flies up again.

use fastrand::Rng;
use tetravox::physics::Mode;
use tetravox::prelude::*;
use tetravox::simulation::Entity;

use super::animal::{Activity, Animal, Visitor};
use super::pasture::{any_step, between, grass, ground, is_wet};

const RADIUS: f64 = 7.0;
/// After this many flights in a row that end against something, it leaves.
const MOST_FAILED_MOVES: u8 = 2;

pub(super) fn steer(
    world: &World,
    entity: &mut Entity,
    animal: &mut Animal,
    visitor: Visitor,
    rng: &mut Rng,
) {
    let (position, is_due) = (entity.body.position(), animal.seconds_left <= 0.0);
    let is_disturbed = visitor.scares(animal.kind, position).is_some() || is_wet(world, position);
    match animal.activity {
        Activity::Circling if is_due => {
            animal.failed_moves =
                if is_blocked(&entity.body) { animal.failed_moves.saturating_add(1) } else { 0 };
            animal.is_leaving |= animal.failed_moves >= MOST_FAILED_MOVES;
            match grass(world, position + any_step(rng, 6.0..12.0), 0.0, 24.0).filter(|_| rng.bool()) {
                Some(spot) => {
                    animal.spot = spot.into();
                    animal.begin(Activity::Landing, 8.0, &mut entity.body);
                }
                None => circle(world, entity, animal, rng),
            }
        }
        Activity::Circling => {}
        _ if is_due || is_disturbed => circle(world, entity, animal, rng),
        Activity::Landing if position.distance(animal.spot.into()) < 0.6 => {
            entity.body.set_mode(Mode::Walk);
            animal.begin(Activity::Grazing, between(rng, 6.0..14.0), &mut entity.body);
        }
        _ => {}
    }
    let to_spot = DVec3::from(animal.spot) - position;
    entity.intent = Intent::towards(match animal.activity {
        Activity::Circling => around(to_spot, entity),
        Activity::Landing => (to_spot + DVec3::Y * 0.2) * 0.5,
        _ => DVec3::ZERO,
    });
}

/// Starts a circle high over whatever is nearby.
fn circle(world: &World, entity: &mut Entity, animal: &mut Animal, rng: &mut Rng) {
    let near = entity.body.position() + any_step(rng, 0.0..RADIUS);
    let over = |(ground, _)| ground + DVec3::Y * between(rng, 7.0..12.0);
    animal.spot = ground(world, near, 16.0, 32.0).map_or(near, over).into();
    entity.body.set_mode(Mode::Fly);
    animal.begin(Activity::Circling, between(rng, 8.0..20.0), &mut entity.body);
}

/// The direction along the circle, corrected towards its radius and height. It climbs over what is in its way.
fn around(to_middle: DVec3, entity: &Entity) -> DVec3 {
    let level = to_middle.with_y(0.0);
    let inwards = level.normalize_or(DVec3::X);
    let side = if entity.id().0.is_multiple_of(2) { DVec3::Y } else { DVec3::NEG_Y };
    let climb = if is_blocked(&entity.body) { 0.8 } else { (to_middle.y * 0.25).clamp(-0.3, 0.8) };
    let correction = ((level.length() - RADIUS) * 0.4).clamp(-1.5, 1.5);
    (inwards.cross(side) + inwards * correction).normalize_or_zero().with_y(climb)
}

fn is_blocked(body: &Body) -> bool {
    body.velocity().with_y(0.0).length() < 0.5 * body.settings().fly_speed
}
