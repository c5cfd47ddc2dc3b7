//! Spawning and despawning. Animals exist only near a few players, so a world never holds more than a few.

use std::f64::consts::TAU;
use std::ops::Range;

use fastrand::Rng;
use tetravox::physics::Mode;
use tetravox::prelude::*;
use tetravox::simulation::Entities;

use super::animal::{Activity, Animal, Kind, Visitor};
use super::pasture::{any_step, between, grass, step_towards};

/// How far from the player they arrive, on the level.
pub(super) const ARRIVAL: Range<f64> = 16.0..40.0;
/// Past this they shrink away, and at twice this they are removed at once.
const RANGE: f64 = 64.0;
/// How far over and under the player their ground may be.
const ABOVE: f64 = 24.0;
const BELOW: f64 = 40.0;
/// How many places are looked at for each animal that is wanted.
const TRIES: usize = 2;
/// How many groups of players have animals.
const MOST_CENTERS: usize = 4;

/// The players that animals keep around: one of each group.
pub(crate) fn centers(visitors: &[Visitor]) -> Vec<Visitor> {
    let mut centers = Vec::<Visitor>::new();
    for &visitor in visitors {
        let is_apart = centers.iter().all(|center| center.position.distance(visitor.position) > RANGE);
        centers.extend((is_apart && centers.len() < MOST_CENTERS).then_some(visitor));
    }
    centers
}

/// With its place in the list.
pub(super) fn nearest(visitors: &[Visitor], point: DVec3) -> Option<(usize, Visitor)> {
    let distance = |visitor: &Visitor| visitor.position.distance_squared(point);
    visitors.iter().copied().enumerate().min_by(|a, b| distance(&a.1).total_cmp(&distance(&b.1)))
}

pub(super) fn despawn_surplus(world: &World, entities: &mut Entities, centers: &[Visitor]) {
    let (mut counts, mut gone) = ([[0; Kind::ALL.len()]; MOST_CENTERS], Vec::new());
    for (entity, animal) in entities.with::<Animal>() {
        let position = entity.body.position();
        let (center, distance) = nearest(centers, position)
            .map_or((0, f64::INFINITY), |(place, center)| (place, position.distance(center.position)));
        let count = &mut counts[center][animal.kind as usize];
        animal.is_leaving |= distance > RANGE || *count >= animal.kind.traits().most;
        *count += usize::from(!animal.is_leaving);
        let is_loaded = world.block(CellPos::containing(position)).is_some();
        if animal.has_left() || distance > 2.0 * RANGE || !is_loaded {
            gone.push(entity.id());
        }
    }
    gone.into_iter().for_each(|id| _ = entities.remove(id));
}

/// Tries to bring in a group of each kind that one of the centres is short of.
pub(super) fn spawn_groups(
    world: &World,
    entities: &mut Entities,
    centers: &[Visitor],
    center: usize,
    rng: &mut Rng,
) {
    let is_here = |body: &Body| nearest(centers, body.position()).is_some_and(|(place, _)| place == center);
    for kind in Kind::ALL {
        let count = entities
            .with::<Animal>()
            .filter(|(entity, animal)| animal.kind == kind && is_here(&entity.body))
            .count();
        let wanted = kind.traits().most.saturating_sub(count).min(kind.traits().group);
        let Some(middle) = (0..wanted * TRIES).find_map(|_| meadow(world, centers[center], rng)) else {
            continue;
        };
        for _ in 0..wanted {
            let feet = grass(world, middle + any_step(rng, 1.0..3.0), ABOVE, 3.0);
            if let Some((body, animal)) = feet.and_then(|feet| newcomer(world, kind, feet, rng)) {
                entities.spawn_with(body, animal).swims = false;
            }
        }
    }
}

fn meadow(world: &World, visitor: Visitor, rng: &mut Rng) -> Option<DVec3> {
    let spread = if rng.u8(..4) == 0 { TAU / 2.0 } else { 0.7 };
    grass(world, visitor.position + step_towards(rng, visitor.forward, spread, ARRIVAL), ABOVE, BELOW)
}

fn newcomer(world: &World, kind: Kind, ground: DVec3, rng: &mut Rng) -> Option<(Body, Animal)> {
    let mut animal = Animal::new(kind, between(rng, 0.0..TAU));
    // So that a group does not move in step.
    (animal.posture.seconds, animal.posture.distance) = (between(rng, 0.0..60.0), between(rng, 0.0..60.0));
    // A box needs some room over a slope.
    let feet = ground + DVec3::Y * if kind == Kind::Bird { between(rng, 7.0..12.0) } else { 0.45 };
    let mut body = Body::new(feet).ok()?;
    if kind == Kind::Bird {
        body.set_mode(Mode::Fly);
        animal.spot = feet.into();
        animal.begin(Activity::Circling, between(rng, 6.0..20.0), &mut body);
    } else {
        animal.begin(Activity::Grazing, between(rng, 0.5..5.0), &mut body);
    }
    matches!(overlaps(world, body.aabb()), Ok(false)).then_some((body, animal))
}
