//! Trunks, boards and beams.

use super::masonry::plaster;
use super::palette::{BARK, BLACK_IRON, DARK_OAK, OAK, PALE_WOOD};
use crate::kit::{Bond, Canvas, Cells, LIGHT, Ramp, Seed, Vec2, shortest, vec2, when};

const BIRCH_BARK: Ramp = Ramp(0x9a9388, 0xdcd6c6, 0xf8f4e6);

pub(super) fn log(seed: Seed) -> Canvas {
    let ridges = Cells::pack(seed, vec2(3.8, 19.0), 0.6).jointed(1.0, 2.0);
    Canvas::paint(|p| {
        let ridge = ridges.at(p + Vec2::X * 1.4 * seed.waves(p, [12, 12]));
        let fibre = 0.14 * ridge.seed.dabs(p, [84, 16]);
        if ridge.inset < 0.0 {
            return BARK.at(fibre - 0.62);
        }
        BARK.at(0.08 + 0.16 * ridge.tone() + 0.45 * ridge.bevel(1.0) + 0.12 * ridge.dome() + fibre)
    })
}

pub(super) fn birch_log(seed: Seed) -> Canvas {
    let scar = Ramp(0x2f2b2c, 0x504842, 0x8a7e70);
    let mut canvas =
        Canvas::paint(|p| BIRCH_BARK.at(0.22 * seed.dabs(p, [7, 34]) + 0.1 * seed.waves(p, [24, 4])));
    for (p, pore) in seed.of("pores").scatter(13) {
        let tone = pore.of("tone").between(-1.0, -0.4);
        canvas.stroke(p, Vec2::X * pore.of("size").between(2.0, 6.0), Vec2::ZERO, |_| BIRCH_BARK.at(tone));
    }
    for (centre, mark) in seed.of("scars").scatter(6) {
        let half = vec2(mark.of("width").between(4.0, 9.0), mark.of("height").between(1.2, 2.8));
        canvas.stamp(centre, half.x + 2.0, 0.1, |offset| {
            let ragged = offset + Vec2::X * 2.0 * mark.nth(offset.y.floor() as i32).signed();
            let out = (ragged / half).abs().element_sum();
            (out < 1.1).then(|| scar.at(1.3 * out - 0.7))
        });
    }
    canvas
}

pub(super) fn log_top(seed: Seed) -> Canvas {
    rings(seed, Ramp(0x7a5436, 0xbb915c, 0xe0bf86), BARK)
}

pub(super) fn birch_log_top(seed: Seed) -> Canvas {
    rings(seed, Ramp(0x9c7c52, 0xd6bb88, 0xf0deb0), BIRCH_BARK)
}

/// One sawn trunk a block. Its rings are round at the heart and square up towards the bark.
fn rings(seed: Seed, wood: Ramp, bark: Ramp) -> Canvas {
    let trunks = Bond::stacked(seed, 32).rounded(6.0);
    Canvas::paint(|p| {
        let trunk = trunks.at(p);
        let rough = seed.dabs(p, [50, 50]);
        if trunk.inset < 1.8 + 0.6 * rough {
            return bark.at(0.25 * rough - when(trunk.inset < 0.0, 0.4));
        }
        let round = (trunk.offset - 2.0 * trunk.seed.offset()).length();
        let squareness = 0.55 * (round / 15.0).min(1.0);
        let radius = round + (15.5 - trunk.inset - round) * squareness + 0.6 * seed.waves(p, [18, 18]);
        let late_wood = (radius / trunk.seed.of("pitch").between(3.0, 3.8)).rem_euclid(1.0) < 0.33;
        wood.at(0.03 * radius - 0.1 - when(late_wood, 0.4) + 0.06 * rough + 0.08 * trunk.tone())
    })
}

pub(super) fn planks(seed: Seed) -> Canvas {
    boards(seed, OAK)
}

pub(super) fn dark_planks(seed: Seed) -> Canvas {
    boards(seed, DARK_OAK)
}

pub(super) fn pale_planks(seed: Seed) -> Canvas {
    boards(seed, PALE_WOOD)
}

fn boards(seed: Seed, ramp: Ramp) -> Canvas {
    let bond = Bond::random(seed, 2, 8);
    Canvas::paint(|p| {
        let board = bond.at(p);
        if board.inset < 0.0 {
            return ramp.at(-0.85);
        }
        let from_end = board.half.x - board.offset.x.abs();
        if from_end == 2.5 && board.offset.y.abs() == 2.0 {
            return ramp.at(-0.5).mix(BLACK_IRON.at(0.0), 0.6);
        }
        let knot = board.offset - board.seed.of("knot").offset() * vec2(board.half.x - 8.0, 1.0);
        let knot = if board.seed.of("knotty").unit() < 0.35 { (knot / vec2(3.2, 1.8)).length() } else { 9.0 };
        let figure = match knot {
            ..0.55 => -0.55,
            ..1.0 => -0.05,
            ..1.45 => -0.3,
            _ => grain(board.seed, p),
        };
        ramp.at(0.2 * board.tone() + 0.24 * board.bevel(1.0) + figure)
    })
}

/// The tone of wood grain that runs along x.
pub(super) fn grain(seed: Seed, p: Vec2) -> f32 {
    let line = (p.y * 0.3 + 0.9 * seed.of("flow").waves(p, [5, 14])).rem_euclid(1.0) < 0.3;
    0.05 + 0.11 * seed.of("streaks").waves(p, [7, 100]) - when(line, 0.17)
}

/// The middle and the half length of each beam, then its half width. Later beams pass in front.
const BEAMS: [(Vec2, Vec2, f32); 12] = [
    (vec2(16.0, 32.0), vec2(16.0, 32.0), 2.5),
    (vec2(112.0, 32.0), vec2(16.0, -32.0), 2.5),
    (vec2(48.0, 96.0), vec2(16.0, -32.0), 2.5),
    (vec2(80.0, 96.0), vec2(16.0, 32.0), 2.5),
    (vec2(64.0, 32.0), vec2(32.0, 0.0), 2.0),
    (vec2(0.0, 96.0), vec2(32.0, 0.0), 2.0),
    (vec2(96.0, 64.0), vec2(0.0, 64.0), 2.0),
    (vec2(32.0, 64.0), vec2(0.0, 64.0), 2.0),
    (vec2(0.0, 64.0), vec2(0.0, 64.0), 3.0),
    (vec2(64.0, 64.0), vec2(0.0, 64.0), 3.0),
    (vec2(64.0, 0.0), vec2(64.0, 0.0), 4.0),
    (vec2(64.0, 64.0), vec2(64.0, 0.0), 4.0),
];

pub(super) fn timber_frame(seed: Seed) -> Canvas {
    let beam_tone = |p: Vec2| {
        BEAMS.iter().rev().zip(0..).find_map(|(&(middle, half, width), index)| {
            let (offset, axis) = (shortest(p - middle), half.normalize());
            let local = vec2(offset.dot(axis), axis.perp_dot(offset));
            let edge = when(local.y.abs() > width - 1.0, local.y.signum() * axis.perp().dot(LIGHT));
            (local.x.abs() < half.length() && local.y.abs() < width)
                .then(|| 0.1 + 1.3 * grain(seed.nth(index), local) + 0.45 * edge)
        })
    };
    let mut canvas = plaster(Seed::named("plaster")).glaze(|p, wall| match beam_tone(p) {
        Some(tone) => DARK_OAK.at(tone),
        None if beam_tone(p - Vec2::Y).is_some() => wall.shadowed(0.24),
        None if beam_tone(p - vec2(1.0, 2.0)).is_some() => wall.shadowed(0.1),
        None => wall,
    });
    for joint in [vec2(0.0, 0.0), vec2(64.0, 0.0), vec2(0.0, 64.0), vec2(64.0, 64.0)] {
        for side in [-2.0, 2.0] {
            canvas.pebble(joint + Vec2::X * side, Vec2::splat(1.0), DARK_OAK, 0.5);
        }
    }
    canvas
}
