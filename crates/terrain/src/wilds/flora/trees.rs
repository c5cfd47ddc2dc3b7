//! How each sort of tree grows. Every choice is made by chance, so no two are alike.

use std::ops::Range;

use glam::{DVec3, IVec3};

use super::growth::{Form, Growth, HEADINGS, Size, WHOLE};
use crate::random::Rng;

/// Nothing of a tree is farther than this from its foot, along x or z.
pub(crate) const REACH: i32 = 14;

/// The proportions of a tree with limbs.
pub(super) struct Habit {
    height: Range<i32>,
    girths: &'static [Size],
    /// The share of the trunk that has no limbs.
    bare: f64,
    limbs: Range<i32>,
    limb_length: Range<i32>,
    /// The radius of the foliage at the end of a limb, and its height over that.
    tuft: f64,
    flatness: f64,
}

pub(super) const OAK: Habit = Habit {
    height: 8..13,
    girths: &[(2, 2), (2, 2), (1, 2)],
    bare: 0.3,
    limbs: 4..7,
    limb_length: 2..6,
    tuft: 3.5,
    flatness: 0.72,
};
pub(super) const MAPLE: Habit = Habit {
    height: 8..14,
    girths: &[(1, 2), (1, 2), (1, 1)],
    bare: 0.3,
    limbs: 4..7,
    limb_length: 1..4,
    tuft: 3.1,
    flatness: 0.85,
};
pub(super) const BIRCH: Habit = Habit {
    height: 10..17,
    girths: &[(1, 1)],
    bare: 0.42,
    limbs: 3..6,
    limb_length: 1..3,
    tuft: 2.5,
    flatness: 1.3,
};
pub(super) const CHERRY: Habit = Habit {
    height: 5..8,
    girths: &[(1, 2), (1, 1)],
    bare: 0.3,
    limbs: 4..6,
    limb_length: 2..5,
    tuft: 3.1,
    flatness: 0.65,
};
pub(super) const ACACIA: Habit = Habit {
    height: 5..8,
    girths: &[(1, 2), (1, 1)],
    bare: 0.6,
    limbs: 2..5,
    limb_length: 3..6,
    tuft: 3.5,
    flatness: 0.36,
};
pub(super) const KAPOK: Habit = Habit {
    height: 17..28,
    girths: &[(2, 2), (2, 2), (2, 2), (1, 2)],
    bare: 0.62,
    limbs: 4..7,
    limb_length: 3..6,
    tuft: 3.8,
    flatness: 0.48,
};
pub(super) const WILLOW: Habit = Habit {
    height: 6..9,
    girths: &[(2, 2), (1, 2)],
    bare: 0.4,
    limbs: 4..6,
    limb_length: 2..5,
    tuft: 2.8,
    flatness: 0.7,
};

pub(super) fn pick(rng: &mut Rng, range: &Range<i32>) -> i32 {
    range.start + rng.below(range.len()) as i32
}

fn scatter(rng: &mut Rng, size: f64) -> DVec3 {
    DVec3::new(rng.between(-size, size), rng.between(-size, size) / 2.0, rng.between(-size, size))
}

pub(super) fn broadleaf(tree: &mut Growth, habit: &Habit, rng: &mut Rng) {
    let (height, mut heading) = (pick(rng, &habit.height), rng.below(4));
    let top = tree.trunk(height, habit.girths);
    roots(tree, habit.girths[0], rng);
    let (lowest, count) = ((f64::from(height) * habit.bare) as i32, pick(rng, &habit.limbs));
    let mut ends = vec![(top + IVec3::Y, 1.15)];
    for limb in 0..count {
        heading += 1 + usize::from(rng.chance(0.2));
        let (out, side) = (HEADINGS[heading % 4], HEADINGS[(heading + 1 + 2 * rng.below(2)) % 4]);
        let rise = lowest + (height - 2 - lowest) * limb / (count - 1);
        let (from, girth) =
            (tree.foot + IVec3::Y * rise, habit.girths[rise as usize * habit.girths.len() / height as usize]);
        // Higher limbs are shorter, which rounds the crown.
        let length = (pick(rng, &habit.limb_length) - 2 * limb / count).max(1);
        let (width, start) = (1 + u8::from(girth != (1, 1)), from + out + IVec3::Y);
        tree.knot(from, [out, side], girth);
        let end = tree.limb(start, [IVec3::Y, out, side], length, width, tree.wood);
        if girth == (2, 2) {
            tree.limb(start, [IVec3::Y, out, -side], length - 1, 1, tree.wood);
        }
        ends.push((end + IVec3::Y, rng.between(0.95, 1.1)));
        if length > 2 {
            let fork = end - (out + IVec3::Y) * pick(rng, &(1..3));
            ends.push((
                tree.limb(fork, [IVec3::Y, side, -out], pick(rng, &(2..5)), width, tree.wood) + IVec3::Y,
                0.85,
            ));
        }
    }
    for (end, size) in ends.into_iter().filter(|_| !tree.foliage.is_air()).collect::<Vec<_>>() {
        let (radius, middle) =
            (habit.tuft * size * rng.between(0.75, 1.05), end.as_dvec3() + scatter(rng, 0.7));
        tree.lump(Form::Ball, middle, radius, (radius * habit.flatness).max(1.7));
        for _ in 0..3 {
            let step =
                scatter(rng, 1.0).normalize_or_zero() * DVec3::new(1.0, habit.flatness, 1.0) * radius * 0.92;
            tree.lump(Form::Ball, middle + step, radius * 0.6, (radius * 0.6 * habit.flatness).max(1.4));
        }
    }
}

/// Wedges that spread from a thick trunk.
fn roots(tree: &mut Growth, girth: Size, rng: &mut Rng) {
    for heading in (0..4).filter(|_| girth == (2, 2)) {
        let (out, side) = (HEADINGS[heading], HEADINGS[(heading + 1 + 2 * rng.below(2)) % 4]);
        let (directions, foot) = ([IVec3::Y, out, side], tree.foot + out);
        if rng.chance(0.5) {
            tree.piece(foot, directions, [(0, 4), (2, 2), (2, 0)], tree.wood);
            tree.piece(foot + IVec3::Y, directions, [(0, 4), (0, 2), (2, 0)], tree.wood);
        } else {
            tree.piece(foot, directions, [(0, 4), (0, 3), (2, 0)], tree.wood);
        }
    }
}

/// Tiers of cones, with boughs that stick out of the wider ones.
pub(super) fn conifer(tree: &mut Growth, size: f64, rng: &mut Rng) {
    let height = (size * rng.between(13.0, 25.0)) as i32;
    let top =
        tree.trunk(height, if height > 17 { &[(2, 2), (1, 2), (1, 1)] } else { &[(1, 2), (1, 1), (1, 1)] });
    roots(tree, if height > 17 { (2, 2) } else { (1, 2) }, rng);
    let (bare, widest) =
        (2 + rng.below(height as usize / 4 + 1) as i32, 1.6 + f64::from(height) * rng.between(0.14, 0.19));
    let mut rise = bare;
    while rise < height - 1 {
        let radius = 1.7 + (widest - 1.7) * f64::from(height - 2 - rise) / f64::from(height - bare);
        let middle = (tree.foot + IVec3::Y * rise).as_dvec3() + scatter(rng, 0.4).with_y(0.0);
        tree.lump(Form::Cone, middle, radius + 0.6, 1.1 * radius + 1.6);
        for _ in (0..2).filter(|_| radius > 2.8) {
            let out = scatter(rng, 1.0).with_y(0.0).normalize_or_zero();
            tree.lump(Form::Cone, middle + out * (radius - 1.4), 2.2, 2.4);
        }
        rise += if radius > 2.6 { 3 } else { 2 };
    }
    tree.lump(Form::Cone, (top - IVec3::Y).as_dvec3(), 2.3, 4.2);
    tree.lump(Form::Cone, (top + IVec3::Y).as_dvec3(), 1.6, 2.6);
}

pub(super) fn palm(tree: &mut Growth, rng: &mut Rng) {
    let top = tree.trunk(pick(rng, &(7..13)), &[(1, 2), (1, 1), (1, 1), (1, 1)]);
    tree.lump(Form::Ball, top.as_dvec3() + DVec3::Y * 0.5, 1.6, 1.3);
    for (heading, lift) in (0..4).flat_map(|heading| [(heading, 0), (heading, 1)]) {
        let (out, side) = (HEADINGS[heading], HEADINGS[(heading + 1 + 2 * lift) % 4]);
        let (from, level) =
            (top + IVec3::Y * lift as i32 + side * lift as i32, pick(rng, &(2..4)) - lift as i32);
        for step in 0..=level {
            tree.piece(from + out * step, [out, IVec3::NEG_Y, side], [WHOLE, (1, 0), WHOLE], tree.foliage);
        }
        tree.limb(from + out * (level + 1), [IVec3::NEG_Y, out, side], pick(rng, &(1..3)), 3, tree.foliage);
    }
}

pub(super) fn cactus(tree: &mut Growth, rng: &mut Rng) {
    let (height, first) = (pick(rng, &(3..8)), rng.below(4));
    let top = tree.trunk(height, &[(1, 1)]);
    tree.ring(top, IVec3::Y, (1, 1), (1, 1));
    for arm in 0..(height as usize - 2).min(rng.below(4)) {
        let (out, rise) = (HEADINGS[(first + 2 * arm + arm / 2) % 4], pick(rng, &(1..height - 1)));
        let (from, side) = (tree.foot + IVec3::Y * rise, out.cross(IVec3::Y));
        for side in [side, -side] {
            tree.piece(from, [IVec3::Y, out, side], [WHOLE, (2, 0), (2, 0)], tree.wood);
            tree.knot(from - IVec3::Y, [out, side], (1, 1));
            for step in 0..2 {
                let corner = from + out + IVec3::Y * step;
                tree.piece(corner, [IVec3::Y, out, side], [WHOLE, (2, 1), (1, 1)], tree.wood);
            }
        }
    }
}

pub(super) fn bush(tree: &mut Growth, rng: &mut Rng) {
    for _ in 0..pick(rng, &(2..4)) {
        let middle = tree.foot.as_dvec3() + scatter(rng, 1.3).with_y(0.4);
        tree.lump(Form::Ball, middle, rng.between(1.5, 2.4), rng.between(1.6, 2.3));
    }
}

/// `stature` is its height over its radius.
pub(super) fn rock(rock: &mut Growth, radius: f64, stature: f64, rng: &mut Rng) {
    for share in [1.0, 0.75, 0.65] {
        let middle = rock.foot.as_dvec3() + scatter(rng, 2.6 * radius * (1.0 - share)).with_y(-0.2);
        rock.lump(
            Form::Ball,
            middle,
            radius * share + 0.3,
            radius * share * stature * rng.between(0.8, 1.2) + 0.7,
        );
    }
}

/// A stump at the foot, and the trunk that has fallen from it.
pub(super) fn fallen(tree: &mut Growth, along: IVec3, length: i32, rng: &mut Rng) {
    tree.ring(tree.foot, IVec3::Y, WHOLE, (1, 2));
    let side = along.cross(IVec3::Y);
    for (step, side) in (2..length).flat_map(|step| [(step, side), (step, -side)]) {
        let corner = tree.foot + along * step;
        tree.piece(corner, [along, IVec3::Y, side], [WHOLE, (3, 1), (1, 1)], tree.wood);
    }
    let stub = tree.foot + along * pick(rng, &(3..length - 1)) + IVec3::Y;
    tree.piece(stub, [IVec3::Y, along, side], [(0, 4), (0, 2), (1, 0)], tree.wood);
}

/// A shaft with a point. It hangs when it grows downwards.
pub(super) fn spike(tree: &mut Growth, foot: IVec3, along: IVec3, length: i32, girths: &[Size]) {
    let end = tree.stem(foot - along * 2, along, length + 2, girths);
    let (extrude, scale) = girths[girths.len() - 1];
    tree.ring(end, along, (0, 4), (0, extrude + scale));
}

pub(super) fn mushroom(tree: &mut Growth, room: i32, rng: &mut Rng) {
    let height = pick(rng, &(3..(room - 3).clamp(4, 12)));
    let top = tree.stem(tree.foot - IVec3::Y * 2, IVec3::Y, height + 2, &[(1, 2), (1, 1)]);
    let radius = 1.9 + f64::from(height) * rng.between(0.15, 0.33);
    tree.lump(Form::Dome, top.as_dvec3(), radius, 1.3 + radius * 0.35);
}
