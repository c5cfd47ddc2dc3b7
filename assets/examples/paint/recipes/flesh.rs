//! Living things that are solid: cacti, giant mushrooms and corals.

use crate::kit::{Canvas, Cells, Color, Ramp, Seed, TILE, Vec2, heading, vec2, when};

/// Four ribs a block, with tufts of spines along their crests.
pub(super) fn cactus(seed: Seed) -> Canvas {
    let ramp = Ramp(0x2c5238, 0x56874c, 0x98ba6c);
    let mut canvas = Canvas::paint(|p| {
        let across = p.x.rem_euclid(8.0) / 4.0 - 1.0;
        ramp.at(0.25 - 0.8 * across * across - 0.15 * across + 0.1 * seed.dabs(p, [48, 12]))
    });
    for (rib, row) in (0..16 * 12).map(|index| (index % 16, index / 16)) {
        let tuft = seed.nth(rib).nth(row);
        let along = row as f32 + seed.nth(rib).unit() + 0.15 * tuft.signed();
        let p = vec2(rib as f32 * 8.0 + 3.5, along * TILE / 12.0);
        for spine in 0..3 {
            let step = heading(tuft.unit() + spine as f32 / 3.0) * 1.6;
            canvas.stroke(p, step, Vec2::ZERO, |out| Color::hex(0xe8dfae).mix(ramp.at(0.4), 0.8 * out));
        }
    }
    canvas
}

pub(super) fn mushroom_stem(seed: Seed) -> Canvas {
    let ramp = Ramp(0x948a84, 0xd6cdb8, 0xf4eedc);
    let fibres = Cells::pack(seed, vec2(4.5, 26.0), 0.6);
    Canvas::paint(|p| {
        let fibre = fibres.at(seed.warp(p, 8, 1.2));
        let groove = when(fibre.inset < 0.5, 0.24);
        ramp.at(0.12 * fibre.tone() + 0.14 * fibre.bevel(1.6) + 0.1 * seed.dabs(p, [80, 10]) - groove)
    })
    .evened()
}

/// Pale spots of mixed sizes, each in a halo.
pub(super) fn glowcap(seed: Seed) -> Canvas {
    let ramp = Ramp(0x0e3848, 0x1a7476, 0xa8f4dc);
    let patches = Cells::pack(seed, vec2(12.0, 12.0), 0.4);
    Canvas::paint(|p| {
        let patch = patches.at(seed.warp(p, 18, 1.0));
        let spot = match patch.offset.length() / patch.half.x / patch.seed.between(0.3, 0.55) {
            ..0.7 => 0.9,
            ..1.0 => 0.6,
            ..1.5 => 0.12,
            _ => -0.12,
        };
        ramp.at(spot + 0.08 * seed.dabs(p, [36, 36]) - when(patch.inset < 0.7, 0.14))
    })
}

/// A brain coral, whose ridges wind like a maze.
pub(super) fn yellow_coral(seed: Seed) -> Canvas {
    let ramp = Ramp(0x98682a, 0xe2b53e, 0xfcec90);
    let height =
        |p| 1.0 - 2.0 * ((2.4 * seed.waves(seed.warp(p, 11, 4.0), [14, 14])).rem_euclid(2.0) - 1.0).abs();
    Canvas::paint(|p| {
        ramp.at(0.34 * height(p) + 0.3 * (height(p + Vec2::Y) - height(p)) + 0.06 * seed.dabs(p, [64, 64]))
    })
    .evened()
}

/// Rounded knobs, each with a dark mouth.
pub(super) fn coral(seed: Seed) -> Canvas {
    let ramp = Ramp(0x983a62, 0xe8748e, 0xffc0ba);
    let knobs = Cells::pack(seed, vec2(6.5, 6.5), 0.5).jointed(0.4, 4.0);
    Canvas::paint(|p| {
        let knob = knobs.at(p);
        let relief = match knob.offset.length() {
            _ if knob.inset < 0.0 => -0.5,
            ..1.2 => -0.4,
            ..2.3 => 0.35,
            _ => 0.28 * knob.dome(),
        };
        ramp.at(relief + 0.14 * knob.tone())
    })
    .evened()
}
