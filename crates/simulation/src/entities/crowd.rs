//! Bodies that overlap push each other apart. The pairs are found by a spatial hash.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};
use tetravox_physics::{Aabb, Mode};

use super::Entity;

/// The side of a square of the hash.
const SQUARE: f64 = 4.0;
/// In a heap of bodies, each meets no more than this many of the others in a square.
const MOST_PARTNERS: usize = 24;
/// How fast two bodies part for each block that they overlap, and the fastest, in blocks a second.
const STIFFNESS: f64 = 28.0;
const FASTEST: f64 = 12.0;

fn square(point: DVec3) -> IVec2 {
    (point.xz() / SQUARE).floor().as_ivec2()
}

/// The velocity at which each is pushed. The larger of two gives way less.
pub(super) fn pushes(entities: &[&mut Entity]) -> Vec<DVec3> {
    let boxes = Vec::from_iter(entities.iter().map(|entity| entity.body.aabb()));
    let mut hashed = Vec::with_capacity(2 * boxes.len());
    for (number, aabb) in boxes.iter().enumerate() {
        if entities[number].pushes && entities[number].body.mode() != Mode::NoClip {
            let (low, high) = (square(aabb.min()), square(aabb.max()));
            hashed.extend((low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| ([x, z], number))));
        }
    }
    hashed.sort_unstable();
    let mut pushes = vec![DVec3::ZERO; boxes.len()];
    for (place, &(at, first)) in hashed.iter().enumerate() {
        for &(_, second) in hashed[place + 1..].iter().take_while(|other| other.0 == at).take(MOST_PARTNERS) {
            let (a, b) = (boxes[first], boxes[second]);
            let low = a.min().max(b.min());
            let overlap = a.max().min(b.max()) - low;
            // Two that share several squares meet in only one of them.
            if overlap.min_element() > 0.0 && square(low).to_array() == at {
                let push = apart(a, b, entities[second].id.0) * overlap.xz().min_element() * STIFFNESS;
                let share = volume(a) / (volume(a) + volume(b));
                pushes[first] -= push * (1.0 - share);
                pushes[second] += push * share;
            }
        }
    }
    pushes.into_iter().map(|push| push.clamp_length_max(FASTEST)).collect()
}

fn volume(aabb: Aabb) -> f64 {
    (aabb.max() - aabb.min()).element_product()
}

/// The level direction from one box to another. It is turned a little, so that two that meet head on pass each other.
fn apart(a: Aabb, b: Aabb, seed: u64) -> DVec3 {
    let between = (b.min() + b.max() - a.min() - a.max()).xz();
    let any = || DVec2::new((seed % 7) as f64 - 3.5, (seed % 5) as f64 - 2.5).normalize();
    let direction = between.try_normalize().unwrap_or_else(any);
    let turned = direction + direction.perp() * 0.1;
    DVec3::new(turned.x, 0.0, turned.y)
}
