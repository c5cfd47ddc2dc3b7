//! Bedrock and ice: fractured faces, and cliffs in beds.

use super::palette::{GREY_STONE, SANDSTONE};
use crate::kit::{Bond, Canvas, Cells, Color, LIGHT, Ramp, Seed, TILE, Vec2, vec2, when};

const RED_ROCK: Ramp = Ramp(0x6c3c33, 0xab6646, 0xd6996a);

pub(super) fn stone(seed: Seed) -> Canvas {
    fractured(seed, GREY_STONE, vec2(17.0, 10.0), 1.0)
}

pub(super) fn dark_stone(seed: Seed) -> Canvas {
    fractured(seed, Ramp(0x2b2b36, 0x53545d, 0x858485), vec2(20.0, 7.0), 1.1)
}

pub(super) fn sandstone_top(seed: Seed) -> Canvas {
    fractured(seed, SANDSTONE, vec2(21.0, 14.0), 0.9)
}

pub(super) fn red_rock_top(seed: Seed) -> Canvas {
    fractured(seed, RED_ROCK, vec2(20.0, 12.0), 0.9)
}

/// Upright slabs, speckled with mica and feldspar.
pub(super) fn granite(seed: Seed) -> Canvas {
    let ramp = Ramp(0x3f3b41, 0x79716b, 0xb0a492);
    fractured(seed, ramp, vec2(13.0, 22.0), 1.35).glaze(|p, color| match seed.of("grain").dabs(p, [96, 96]) {
        ..-0.8 => color.shadowed(0.11),
        0.82.. => color.mix(Color::hex(0xb8a092), 0.22),
        _ => color,
    })
}

/// Thin ledges, streaked and pitted by water.
pub(super) fn limestone(seed: Seed) -> Canvas {
    let ramp = Ramp(0x857c6e, 0xc2b89f, 0xe8e0c8);
    let mut canvas = fractured(seed, ramp, vec2(24.0, 9.0), 0.95)
        .glaze(|p, color| color.shadowed(0.06 * seed.of("streaks").clouds(p, [26, 5]).max(0.0)));
    for (p, pit) in seed.of("pits").scatter(9) {
        let radii = vec2(1.4, 0.9) * pit.between(0.4, 1.4);
        canvas.stamp(p, radii.x, -0.05, |offset| ((offset / radii).length() < 1.0).then(|| ramp.at(-0.3)));
    }
    canvas.evened()
}

pub(super) fn amethyst(seed: Seed) -> Canvas {
    faceted(seed, Ramp(0x341e66, 0x7048ac, 0xd0acf2))
}

pub(super) fn crystal(seed: Seed) -> Canvas {
    faceted(seed, Ramp(0x245c88, 0x5aa6c4, 0xd4f6fc))
}

/// Tall prisms seen from their points: a flat tone for each facet, and bright edges.
fn faceted(seed: Seed, ramp: Ramp) -> Canvas {
    let prisms = Cells::pack(seed, vec2(10.0, 18.0), 0.5);
    Canvas::paint(|p| {
        let prism = prisms.at(p);
        let facing = prism.outward.dot(LIGHT);
        let edge = when(prism.inset < 0.9, if facing > 0.0 { 0.4 } else { -0.2 });
        ramp.at(0.36 * facing + 0.18 * prism.tone() + 0.03 * prism.inset + edge - 0.1)
    })
    .evened()
}

/// Slabs chipped into facets. Cracks open and close, so that it never looks like a wall.
fn fractured(seed: Seed, ramp: Ramp, slab: Vec2, contrast: f32) -> Canvas {
    let slabs = Cells::pack(seed, slab, 0.5).jointed(0.9, 1.0);
    let flakes = Cells::pack(seed.of("flakes"), slab * 0.42, 0.55);
    Canvas::paint(|p| {
        let rough = seed.warp(p, 20, 1.0);
        let (slab, flake) = (slabs.at(rough), flakes.at(rough));
        let open = (0.65 + 0.7 * seed.of("open").waves(p, [11, 11])).clamp(0.1, 1.0);
        let crack = if slab.inset < 0.0 { -0.42 } else { 0.22 * slab.bevel(1.0) };
        let chamfer = when(slab.inset < 3.0 + 2.5 * flake.tone(), 0.17 * slab.outward.dot(LIGHT));
        let flaking = 0.08 * flake.tone() + when(flake.seed.unit() < 0.4, 0.18 * flake.bevel(1.0));
        let face = 0.09 * slab.tone() + 0.05 * seed.dabs(p, [44, 64]);
        ramp.at(contrast * (face + chamfer + flaking + crack * open))
    })
    .evened()
}

pub(super) fn sandstone(seed: Seed) -> Canvas {
    bedded(seed, &[SANDSTONE, Ramp(0x986c48, 0xc9a46e, 0xe9cf9a), Ramp(0x9e7d58, 0xd3b786, 0xf0deb0)])
}

pub(super) fn red_rock(seed: Seed) -> Canvas {
    bedded(seed, &[RED_ROCK, Ramp(0x683832, 0xa45f44, 0xd09064), Ramp(0x744435, 0xb2704c, 0xdca474)])
}

/// Wavering beds half a block thick, each with fine layers, a worn ledge and a few upright joints.
fn bedded(seed: Seed, ramps: &[Ramp]) -> Canvas {
    let beds = Bond::random(seed, 3, 16).rounded(4.0);
    Canvas::paint(|p| {
        let sag = 3.2 * seed.of("sag").waves(p, [4, 8]) + 0.8 * seed.of("chips").dabs(p, [14, 8]);
        let q = p + vec2(1.5 * seed.of("joints").waves(p, [6, 24]), sag);
        let bed = beds.at(q);
        let open = (0.65 + 0.8 * seed.of("open").waves(p, [6, 8])).clamp(0.1, 1.0);
        let upright = 1.0 - 0.45 * bed.outward.x.abs();
        let ledge = if bed.inset < 0.0 { -0.5 } else { 0.32 * bed.bevel(2.6) };
        let layers = 0.17 * seed.of("layers").waves(q, [3, 56]) + 0.06 * seed.dabs(q, [16, 48]);
        let ramp = ramps[(q.y.rem_euclid(TILE) / 8.0) as usize * 5 / 7 % ramps.len()];
        ramp.at(ledge * open * upright + layers + 0.06 * bed.tone())
    })
}

pub(super) fn ice(seed: Seed) -> Canvas {
    let ramp = Ramp(0x6a9cc4, 0xa4cde2, 0xeaf8fa);
    let floes = Cells::pack(seed, vec2(22.0, 19.0), 0.45);
    let depths = Cells::pack(seed.of("depths"), vec2(13.0, 10.0), 0.5);
    let mut canvas = Canvas::paint(|p| {
        let (floe, deep) = (floes.at(seed.warp(p, 14, 1.0)), depths.at(p));
        let frost = 0.55 + 0.45 * seed.of("frost").waves(p, [8, 8]);
        let crack = if floe.inset < 0.55 { 0.75 } else { 0.25 * floe.bevel(3.5) };
        let sheen = seed.of("sheen").waves(vec2(p.x + p.y, p.y), [22, 4]);
        let below = 0.12 * deep.tone() + when(deep.inset < 0.5, 0.12);
        ramp.at(crack * frost + below + 0.14 * floe.dome() + when(sheen > 0.55, 0.14) - 0.08)
    });
    for (p, bubble) in seed.of("bubbles").scatter(7) {
        canvas.put(p, ramp.at(bubble.between(0.3, 0.7)));
    }
    canvas
}
