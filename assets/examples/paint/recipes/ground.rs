//! Soil, and what grows or lies on it. These cover whole landscapes, so their contrast is low.

use super::palette::{EARTH, FIELD_STONES, GRASS, MOSS, WARM_STONE};
use crate::kit::{Canvas, Cells, Ramp, Seed, TILE, Vec2, heading, vec2, when};

pub(super) fn grass(seed: Seed) -> Canvas {
    let (lush, sunny) = (Ramp(0x39663a, 0x5f8c44, 0x8fb45e), Ramp(0x466c33, 0x6e923f, 0xa5bb5a));
    turf(seed, &[GRASS, GRASS, lush, sunny], 5.0, 0.3)
}

pub(super) fn dry_grass(seed: Seed) -> Canvas {
    let (hay, sage) = (Ramp(0x7a6c3c, 0xa89a54, 0xd4c47e), Ramp(0x6c6c3c, 0x999750, 0xc4be74));
    turf(seed, &[hay, hay, sage], 7.0, 2.0)
}

/// Fans of blades `height` pixels tall, whose tips the wind has pushed aside by `lean`.
fn turf(seed: Seed, ramps: &[Ramp], height: f32, lean: f32) -> Canvas {
    let drift = |p| 0.16 * seed.of("drift").waves(p, [7, 7]);
    let mut canvas = Canvas::paint(|p| ramps[0].at(drift(p) - 0.14 + 0.08 * seed.dabs(p, [40, 24])));
    for (root, tuft) in seed.scatter(20) {
        let ramp = tuft.of("ramp").pick(ramps);
        let tone = drift(root) + 0.1 * tuft.of("tone").signed();
        for x in -1..=1 {
            canvas.put(root + vec2(x as f32, 1.0), ramp.at(tone - 0.32));
        }
        for fan in [-1, 1, 0] {
            let (blade, side) = (tuft.nth(fan), fan as f32);
            let rise = vec2(0.0, -height * (blade.between(0.7, 1.1) - 0.2 * side.abs()));
            let bend = vec2(side * 1.6 + lean + 0.8 * blade.of("bend").signed(), 0.0);
            canvas.stroke(root + vec2(side * 1.4, 0.0), rise, bend, |up| ramp.at(tone - 0.12 + 0.52 * up));
        }
    }
    canvas
}

pub(super) fn forest_floor(seed: Seed) -> Canvas {
    let humus = Ramp(0x3d3527, 0x5d5433, 0x8a7a45);
    let litter = [Ramp(0x4d3a28, 0x76593a, 0xa17e48), Ramp(0x49452a, 0x6d6a38, 0x9a914c), humus];
    let mossy = |p| seed.of("moss").clouds(p, [7, 7]) + 0.2 * seed.dabs(p, [48, 48]) > 0.0;
    let mut canvas = Canvas::paint(|p| {
        let tone = 0.15 * seed.of("soil").dabs(p, [36, 36]);
        if mossy(p) { MOSS.at(tone - 0.2) } else { humus.at(tone - 0.05) }
    });
    for (p, needle) in seed.of("needles").scatter(16) {
        canvas.stroke(p, heading(needle.of("way").unit()) * 4.0, Vec2::ZERO, |_| humus.at(0.35));
    }
    for (p, leaf) in seed.of("leaves").scatter(17) {
        let ramp = if mossy(p) { MOSS } else { leaf.of("ramp").pick(&litter) };
        let step = heading(leaf.of("way").unit()) * leaf.of("size").between(5.5, 8.0);
        canvas.leaf(p - step / 2.0, step, 3.8, ramp, 0.2 * leaf.of("tone").signed() - 0.1);
    }
    canvas
}

pub(super) fn dirt(seed: Seed) -> Canvas {
    let clods = Cells::pack(seed, vec2(6.5, 5.0), 0.5).jointed(0.3, 3.0);
    let mut canvas = Canvas::paint(|p| {
        let clod = clods.at(seed.warp(p, 24, 1.5));
        let loose = 0.6 + 0.5 * seed.of("loose").waves(p, [9, 9]);
        let relief = 0.24 * clod.bevel(1.6) - when(clod.inset < 0.0, 0.22);
        EARTH.at(relief * loose + 0.12 * clod.tone() + 0.08 * seed.dabs(p, [56, 56]))
    });
    strew(&mut canvas, seed, 7, 2.4, &[Ramp(0x5a4a40, 0x89735c, 0xb09b7e), EARTH]);
    canvas
}

pub(super) fn path(seed: Seed) -> Canvas {
    let trodden = Ramp(0x7c6148, 0xab8d62, 0xd0b686);
    let mut canvas = Canvas::paint(|p| {
        let height = |p| seed.clouds(p, [8, 10]);
        let step = |p| (height(p) * 3.0).floor();
        let lip = step(p + Vec2::Y) - step(p);
        trodden.at(0.12 * height(p) + 0.12 * lip + 0.07 * seed.dabs(p, [36, 48]))
    });
    strew(&mut canvas, seed.of("grit"), 13, 1.5, &[trodden]);
    strew(&mut canvas, seed, 7, 3.8, &[trodden, Ramp(0x74655a, 0xa69780, 0xcfc2a6)]);
    canvas
}

pub(super) fn gravel(seed: Seed) -> Canvas {
    let mut canvas = Canvas::paint(|p| WARM_STONE.at(0.15 * seed.dabs(p, [64, 64]) - 0.35));
    strew(&mut canvas, seed.of("under"), 30, 2.6, FIELD_STONES);
    strew(&mut canvas, seed, 17, 4.0, FIELD_STONES);
    canvas
}

/// `across`² pebbles, up to `radius` in size.
fn strew(canvas: &mut Canvas, seed: Seed, across: i32, radius: f32, ramps: &[Ramp]) {
    for (p, pebble) in seed.of("pebbles").scatter(across) {
        let radii = vec2(1.0, pebble.of("shape").between(0.65, 0.9)) * pebble.of("size").between(0.55, 1.0);
        canvas.pebble(p, radii * radius, pebble.of("ramp").pick(ramps), 0.2 * pebble.of("tone").signed());
    }
}

pub(super) fn sand(seed: Seed) -> Canvas {
    let ramp = Ramp(0xb3915e, 0xdbc08a, 0xf3e0b0);
    Canvas::paint(|p| {
        let grain = seed.of("grain").dabs(p, [128, 128]);
        ramp.at(0.3 * ripple(seed, p, 12, 8.0) + when(grain.abs() > 0.9, 0.16 * grain))
    })
}

pub(super) fn snow(seed: Seed) -> Canvas {
    let ramp = Ramp(0xb2c2dc, 0xe6ecf3, 0xffffff);
    let mut canvas = Canvas::paint(|p| {
        ramp.at(0.26 * ripple(seed, p, 6, 14.0) + 0.06 * seed.of("crust").dabs(p, [24, 40]))
    });
    for (p, _) in seed.of("glints").scatter(11) {
        canvas.put(p, ramp.at(0.9));
        canvas.shadow(p + Vec2::Y, 0.03);
    }
    canvas
}

/// The tone of `count` wind ripples, which wander by `sway` pixels and fade in and out.
fn ripple(seed: Seed, p: Vec2, count: i32, sway: f32) -> f32 {
    let shift = sway * (seed.of("sway").waves(p, [4, 4]) + 0.25 * seed.of("wobble").waves(p, [9, 7]));
    let phase = ((p.y + shift) * count as f32 / TILE).rem_euclid(1.0);
    let profile = if phase < 0.6 { phase / 0.6 } else { (phase - 1.0) / 0.4 };
    profile * (0.8 + 0.45 * seed.of("fade").waves(p, [6, 10]))
}

pub(super) fn clay(seed: Seed) -> Canvas {
    let ramp = Ramp(0x7c5e52, 0xb08c74, 0xd4b598);
    let plates = Cells::pack(seed, vec2(12.0, 11.0), 0.55).jointed(0.8, 3.0);
    Canvas::paint(|p| {
        let plate = plates.at(seed.warp(p, 16, 1.6));
        let dryness = 0.75 + 0.35 * seed.of("dry").waves(p, [8, 8]);
        let relief = if plate.inset < 0.0 { -0.45 } else { 0.22 * plate.bevel(2.0) };
        ramp.at(relief * dryness + 0.08 * plate.tone() + 0.07 * seed.dabs(p, [26, 34]))
    })
}

pub(super) fn moss(seed: Seed) -> Canvas {
    let cushions = Cells::pack(seed, vec2(8.0, 7.0), 0.45).jointed(0.0, 4.0);
    let swell = |p| {
        let cushion = cushions.at(seed.warp(p, 40, 1.5));
        0.17 * cushion.dome() + 0.1 * cushion.tone() - when(cushion.inset < 0.3, 0.15)
    };
    let mut canvas = Canvas::paint(|p| MOSS.at(swell(p)));
    for (p, _) in seed.of("shoots").scatter(38) {
        canvas.put(p, MOSS.at(swell(p) + 0.25));
        canvas.put(p + Vec2::Y, MOSS.at(swell(p) - 0.12));
    }
    canvas
}
