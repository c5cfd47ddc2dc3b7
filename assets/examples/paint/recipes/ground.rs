//! Soil, and what grows or lies on it. These cover whole landscapes, so their contrast is low.

use super::palette::{COOL_STONE, EARTH, FIELD_STONES, GRASS, GREY_STONE, MOSS, WARM_STONE};
use crate::kit::{Canvas, Cells, Piece, Ramp, Seed, TILE, Vec2, heading, vec2, when};

pub(super) fn grass(seed: Seed) -> Canvas {
    let (lush, sunny) = (Ramp(0x3f663a, 0x678c46, 0x98b562), Ramp(0x476a36, 0x709043, 0xa9bb5f));
    turf(seed, &[GRASS, GRASS, lush, sunny], 7.0, 0.3)
}

pub(super) fn dry_grass(seed: Seed) -> Canvas {
    let (hay, sage) = (Ramp(0x7a6c3c, 0xa89a54, 0xd4c47e), Ramp(0x6c6c3c, 0x999750, 0xc4be74));
    turf(seed, &[hay, hay, sage], 9.0, 2.0)
}

pub(super) fn lush_grass(seed: Seed) -> Canvas {
    let (deep, bright) = (Ramp(0x27502f, 0x47783a, 0x7faa52), Ramp(0x2a542e, 0x4d7f38, 0x8cb452));
    let mut canvas = turf(seed, &[deep, deep, bright], 9.0, 0.0);
    for (p, clover) in seed.of("clover").scatter(7) {
        for index in 0..3 {
            let way = heading(clover.of("turn").unit() + index as f32 / 3.0);
            canvas.pebble(p + way * 1.9, Vec2::splat(1.7), deep, 0.12);
        }
    }
    canvas.evened()
}

pub(super) fn heath(seed: Seed) -> Canvas {
    let (olive, rust) = (Ramp(0x4a4e34, 0x737645, 0xa3a264), Ramp(0x544a35, 0x7d7248, 0xab9c66));
    let mauve = Ramp(0x54434e, 0x836874, 0xb692a8);
    let mut canvas = turf(seed, &[olive, olive, rust], 5.5, 0.6);
    for (centre, clump) in seed.of("clumps").scatter(9) {
        for sprig in (0..clump.of("size").between(3.0, 13.0) as i32).map(|index| clump.nth(index)) {
            let (root, tone) = (centre + sprig.offset() * vec2(5.5, 4.0), 0.15 * sprig.of("tone").signed());
            canvas.shadow(root + Vec2::Y, 0.15);
            canvas
                .stroke(root, vec2(sprig.signed(), -2.5), Vec2::ZERO, |up| mauve.at(tone + 0.55 * up - 0.15));
        }
    }
    canvas.evened()
}

/// Tufts of blades `height` pixels tall, whose tips the wind has pushed aside by `lean`.
fn turf(seed: Seed, ramps: &[Ramp], height: f32, lean: f32) -> Canvas {
    let mut canvas = Canvas::paint(|p| ramps[0].at(0.1 * seed.dabs(p, [56, 20]) - 0.12));
    for (root, sprout) in seed.of("sprouts").scatter(22) {
        let bend = Vec2::X * (lean + sprout.signed());
        canvas.stroke(root, Vec2::Y * height * -0.35, bend, |up| ramps[0].at(0.25 * up - 0.1));
    }
    for (root, tuft) in seed.scatter(13) {
        let (ramp, tone) = (tuft.of("ramp").pick(ramps), 0.1 * tuft.of("tone").signed());
        canvas.stamp(root, 5.0, 0.0, |offset| {
            ((offset / vec2(5.0, 2.0)).length() < 1.0).then(|| ramp.at(-0.28))
        });
        for fan in [-1, 1, 0] {
            let (blade, side) = (tuft.nth(fan), fan as f32);
            let rise = vec2(side, -height * (blade.between(0.75, 1.1) - 0.22 * side.abs()));
            let bend = Vec2::X * (side * 2.0 + lean + 1.2 * blade.of("bend").signed());
            canvas.blade(root + Vec2::X * side * 2.6, rise, bend, ramp, [tone - 0.05, tone + 0.5]);
        }
    }
    canvas.evened()
}

pub(super) fn forest_floor(seed: Seed) -> Canvas {
    let (humus, herb) = (Ramp(0x3b3a29, 0x595a34, 0x888247), Ramp(0x37492d, 0x576e38, 0x8ca04e));
    let litter = [Ramp(0x4a3e29, 0x72623a, 0xa08848), Ramp(0x45452a, 0x696a38, 0x98944c), herb];
    let mut canvas = Canvas::paint(|p| {
        let mossy = seed.of("moss").clouds(p, [13, 13]) + 0.2 * seed.dabs(p, [48, 48]) > 0.0;
        if mossy { herb } else { humus }.at(0.12 * seed.of("soil").dabs(p, [36, 36]) - 0.1)
    });
    for (p, needle) in seed.of("needles").scatter(15) {
        canvas.stroke(p, heading(needle.of("way").unit()) * 4.0, Vec2::ZERO, |_| humus.at(0.3));
    }
    for (p, leaf) in seed.of("leaves").scatter(13) {
        let step = heading(leaf.of("way").unit()) * leaf.of("size").between(6.0, 8.5);
        let tone = leaf.of("tone").between(-0.2, 0.1);
        canvas.leaf(p - step / 2.0, step, 4.0, leaf.of("ramp").pick(&litter), tone);
    }
    for (p, seedling) in seed.of("seedlings").scatter(7) {
        for index in 0..5 {
            let way = heading(seedling.of("turn").unit() + index as f32 / 5.0);
            canvas.leaf(p, way * 6.0, 3.0, herb, 0.1 - 0.15 * way.y);
        }
    }
    canvas.evened()
}

pub(super) fn dirt(seed: Seed) -> Canvas {
    let clods = Cells::pack(seed, vec2(6.5, 5.0), 0.5).jointed(0.3, 3.0);
    let mut canvas = Canvas::paint(|p| {
        let clod = clods.at(seed.warp(p, 24, 1.5));
        let loose = 0.6 + 0.5 * seed.of("loose").waves(p, [13, 13]);
        let relief = 0.32 * clod.bevel(1.6) - when(clod.inset < 0.0, 0.26);
        EARTH.at(relief * loose + 0.12 * clod.tone() + 0.08 * seed.dabs(p, [56, 56]))
    });
    strew(&mut canvas, seed, 10, 2.8, &[Ramp(0x54423a, 0x80664c, 0xa68e6c), EARTH]);
    canvas.evened()
}

pub(super) fn path(seed: Seed) -> Canvas {
    let (trodden, stone) = (Ramp(0x786048, 0xa98d64, 0xcfb688), Ramp(0x77644f, 0xab9674, 0xd0bf9a));
    let sunken = Cells::pack(seed, vec2(7.5, 6.0), 0.5).jointed(1.5, 4.0);
    let mut canvas = Canvas::paint(|p| {
        let piece = sunken.at(seed.warp(p, 26, 1.0));
        let scuffs = 0.09 * seed.dabs(p, [30, 44]);
        // Most stones lie too deep to show; the rest break the surface by more or less.
        let depth = piece.seed.of("depth").between(0.0, 6.0);
        let showing = Piece { inset: piece.inset - depth, ..piece };
        match showing.inset {
            _ if depth > 2.2 => trodden.at(scuffs + 0.08 * piece.dome()),
            0.0.. => stone.at(0.3 * showing.bevel(1.0) + 0.1 * piece.tone() + scuffs),
            -1.0.. => trodden.at(scuffs - 0.16 - 0.2 * piece.outward.y),
            _ => trodden.at(scuffs),
        }
    });
    strew(&mut canvas, seed, 12, 1.7, &[trodden, stone]);
    canvas.evened()
}

pub(super) fn gravel(seed: Seed) -> Canvas {
    let mut canvas = Canvas::paint(|p| WARM_STONE.at(0.15 * seed.dabs(p, [64, 64]) - 0.35));
    strew(&mut canvas, seed.of("under"), 30, 2.6, FIELD_STONES);
    strew(&mut canvas, seed, 17, 4.0, FIELD_STONES);
    canvas.evened()
}

/// Trodden lumps, with water standing between them.
pub(super) fn mud(seed: Seed) -> Canvas {
    let (silt, wet) = (Ramp(0x372c27, 0x5b4939, 0x867055), Ramp(0x352f2c, 0x4f463d, 0x7c7a70));
    let level = |p| seed.clouds(seed.warp(p, 20, 1.5), [10, 14]);
    let mut canvas = Canvas::paint(|p| match level(p) {
        ..-0.27 => wet.at(when(level(p + Vec2::Y) > -0.27, 0.35) - when(level(p - Vec2::Y) > -0.27, 0.3)),
        here => silt.at(1.1 * (level(p + Vec2::Y) - here) + 0.15 * here + 0.07 * seed.dabs(p, [40, 56])),
    });
    strew(&mut canvas, seed, 8, 2.2, &[silt]);
    canvas.evened()
}

/// Shards that lie on one another, each with a ridge between a lit facet and a shaded one.
pub(super) fn scree(seed: Seed) -> Canvas {
    let mut canvas = Canvas::paint(|p| COOL_STONE.at(0.15 * seed.dabs(p, [64, 64]) - 0.5));
    for (across, size, lift) in [(24, 3.4, -0.25), (13, 5.6, -0.08), (7, 8.0, 0.0)] {
        for (p, shard) in seed.nth(across).scatter(across) {
            let (radius, turn) = (size * shard.of("size").between(0.6, 1.0), shard.of("turn").unit());
            let edges = [0, 1, 2, 3, 4].map(|index| {
                let edge = shard.nth(index);
                heading(turn + (index as f32 + 0.3 * edge.signed()) / 5.0) / edge.of("far").between(0.5, 0.85)
            });
            let ramp = shard.of("ramp").pick(&[GREY_STONE, COOL_STONE]);
            let (ridge, tone) = (heading(shard.of("ridge").between(-0.2, 0.2)), 0.15 * shard.signed() + lift);
            canvas.stamp(p, radius * 1.4, 0.24, |offset| {
                let inside = edges.iter().all(|edge| edge.dot(offset) < radius);
                inside.then(|| ramp.at(tone + if offset.dot(ridge) > -0.2 * radius { 0.16 } else { -0.14 }))
            });
        }
    }
    canvas.evened()
}

/// `across`² pebbles, up to `radius` in size.
fn strew(canvas: &mut Canvas, seed: Seed, across: i32, radius: f32, ramps: &[Ramp]) {
    for (p, pebble) in seed.of("pebbles").scatter(across) {
        let radii = vec2(1.0, pebble.of("shape").between(0.65, 0.9)) * pebble.of("size").between(0.55, 1.0);
        canvas.pebble(p, radii * radius, pebble.of("ramp").pick(ramps), 0.2 * pebble.of("tone").signed());
    }
}

pub(super) fn sand(seed: Seed) -> Canvas {
    rippled(seed, Ramp(0xb3915e, 0xdbc08a, 0xf3e0b0))
}

pub(super) fn red_sand(seed: Seed) -> Canvas {
    rippled(seed, Ramp(0x96543a, 0xc67f50, 0xe6ab74))
}

fn rippled(seed: Seed, ramp: Ramp) -> Canvas {
    Canvas::paint(|p| {
        let grain = seed.of("grain").dabs(p, [128, 128]);
        ramp.at(0.32 * ripple(seed, p, 12, 5.0) + when(grain.abs() > 0.9, 0.16 * grain))
    })
    .evened()
}

pub(super) fn snow(seed: Seed) -> Canvas {
    let ramp = Ramp(0xb2c2dc, 0xe4eaf2, 0xffffff);
    let drifts = Cells::pack(seed, vec2(17.0, 7.0), 0.55).jointed(0.0, 6.0);
    let mut canvas = Canvas::paint(|p| {
        let drift = drifts.at(seed.warp(p, 11, 2.5));
        let lee = when(drift.inset < 2.0, 0.14 * drift.outward.y.max(0.0));
        ramp.at(0.06 + 0.17 * drift.dome() - lee + 0.06 * seed.of("crust").dabs(p, [30, 48]))
    });
    for (p, _) in seed.of("glints").scatter(11) {
        canvas.put(p, ramp.at(0.9));
        canvas.shadow(p + Vec2::Y, 0.03);
    }
    canvas.evened()
}

/// The tone of `count` wind ripples, which wander by `sway` pixels and fade in and out.
fn ripple(seed: Seed, p: Vec2, count: i32, sway: f32) -> f32 {
    let shift = sway * (seed.of("sway").waves(p, [5, 7]) + 0.3 * seed.of("wobble").waves(p, [11, 9]));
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
        0.24 * cushion.dome() + 0.12 * cushion.tone() - when(cushion.inset < 0.3, 0.2)
    };
    let mut canvas = Canvas::paint(|p| MOSS.at(swell(p)));
    for (p, _) in seed.of("shoots").scatter(38) {
        canvas.put(p, MOSS.at(swell(p) + 0.32));
        canvas.put(p + Vec2::Y, MOSS.at(swell(p) - 0.15));
    }
    canvas.evened()
}
