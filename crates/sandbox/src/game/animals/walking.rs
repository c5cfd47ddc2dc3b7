//! What an animal on four legs does: it grazes, rests, wanders and runs away.

use fastrand::Rng;
use tetravox::prelude::*;
use tetravox::simulation::{Entity, Travel};

use super::animal::{Activity, Animal, Visitor};
use super::pasture::{any_step, between, grass, is_wet, step_towards};

/// After this many, it leaves. So none stays in a room that has been built around it, or in a flood.
const MOST_FAILED_MOVES: u8 = 4;
/// The longest that one walk may take, in seconds.
const LONGEST_WALK: f64 = 12.0;
/// A goal is no farther up or down, since a search that finds no way is the costliest.
const GREATEST_CLIMB: f64 = 3.0;
const TRIES: usize = 6;

pub(super) fn steer(
    world: &World,
    entity: &mut Entity,
    animal: &mut Animal,
    visitor: Visitor,
    rng: &mut Rng,
) {
    let position = entity.body.position();
    // Without a path, it treads water.
    entity.intent.jump = entity.body.is_swimming();
    let is_going = matches!(animal.activity, Activity::Wandering | Activity::Fleeing);
    let is_due = animal.seconds_left <= 0.0;
    // One that has just got nowhere waits before it tries again.
    let may_bolt = animal.activity != Activity::Fleeing && (animal.failed_moves == 0 || is_due);
    if let Some(away) = visitor.scares(animal.kind, position).filter(|_| may_bolt) {
        set_out(world, entity, animal, Activity::Fleeing, || step_towards(rng, away, 1.1, 5.0..10.0));
    } else if is_going && entity.travel() == Travel::Arrived {
        entity.stop();
        animal.failed_moves = 0;
        let next = if animal.activity == Activity::Fleeing { Activity::Resting } else { Activity::Grazing };
        animal.begin(next, between(rng, 3.0..9.0), &mut entity.body);
    } else if is_going && (is_due || entity.travel() == Travel::NoPath) {
        give_up(entity, animal);
    } else if !is_going && (is_due || animal.failed_moves == 0 && is_wet(world, position)) {
        if is_due && animal.activity == Activity::Grazing && rng.bool() {
            animal.begin(Activity::Resting, between(rng, 2.0..5.0), &mut entity.body);
        } else {
            set_out(world, entity, animal, Activity::Wandering, || any_step(rng, 2.0..7.0));
        }
    }
}

/// Goes to the first grass that one of some steps leads to.
fn set_out(
    world: &World,
    entity: &mut Entity,
    animal: &mut Animal,
    activity: Activity,
    mut step: impl FnMut() -> DVec3,
) {
    let position = entity.body.position();
    let goal = (0..TRIES).find_map(|_| {
        grass(world, position + step(), 12.0, GREATEST_CLIMB)
            .filter(|goal| goal.y < position.y + GREATEST_CLIMB)
    });
    let Some(goal) = goal else { return give_up(entity, animal) };
    animal.begin(activity, LONGEST_WALK, &mut entity.body);
    entity.go_to(goal);
}

fn give_up(entity: &mut Entity, animal: &mut Animal) {
    entity.stop();
    animal.failed_moves = animal.failed_moves.saturating_add(1);
    animal.is_leaving |= animal.failed_moves >= MOST_FAILED_MOVES;
    animal.begin(Activity::Resting, 1.5, &mut entity.body);
}
