//! What light passes through or comes out of: water, glass and lamps.

use super::palette::BLACK_IRON;
use crate::kit::{BLOCK, Canvas, Cells, LIGHT, Ramp, SIZE, Seed, Vec2, vec2, when};

const HALF_BLOCK: f32 = BLOCK as f32 / 2.0;

/// The seed of the block that holds `p`, and the offset of `p` from its centre.
fn block(seed: Seed, p: Vec2) -> (Seed, Vec2) {
    let corner = (p / BLOCK as f32).floor();
    let [x, y] = corner.as_ivec2().to_array().map(|index| index.rem_euclid(SIZE / BLOCK));
    (seed.nth(x).nth(y), p - corner * BLOCK as f32 - HALF_BLOCK)
}

pub(super) fn water(seed: Seed) -> Canvas {
    let ramp = Ramp(0x22587c, 0x33809e, 0x8fd0d2);
    let swells = Cells::pack(seed, vec2(15.0, 8.0), 0.55).jointed(0.0, 7.0);
    Canvas::paint(|p| {
        let swell = swells.at(seed.warp(p, 10, 3.0));
        let glint = 0.6 + 0.45 * seed.of("glint").waves(p, [8, 10]);
        let crest = match swell.inset {
            ..0.2 => 0.32,
            ..1.6 => 0.13,
            _ => 0.0,
        };
        ramp.at(crest * glint + 0.08 * swell.dome() - when(swell.inset > 4.5, 0.1)).with_alpha(0.72)
    })
    .evened()
}

pub(super) fn glass(seed: Seed) -> Canvas {
    let tint = Ramp(0x7fa6b6, 0xbfdde4, 0xffffff);
    Canvas::paint(|p| {
        let (pane, offset) = block(seed, p);
        let inset = HALF_BLOCK - offset.abs().max_element();
        let slant = offset.x + offset.y + pane.between(6.0, 14.0).round();
        let glint = matches!(slant as i32, -4..=-2 | 1) && inset > 4.0;
        match inset {
            ..1.0 => Ramp(0x4c5560, 0x77838a, 0xb0bab8).at(-0.03 * offset.dot(LIGHT)),
            ..2.0 => tint.at(0.4).with_alpha(0.4),
            _ if glint => tint.at(0.8).with_alpha(0.34),
            _ => tint.at(0.0).with_alpha(0.16),
        }
    })
}

pub(super) fn stained_glass(seed: Seed) -> Canvas {
    let (ruby, amber) = (Ramp(0x7a1f36, 0xc23c48, 0xf2837a), Ramp(0xb06a1e, 0xeab040, 0xffe896));
    let (cobalt, teal) = (Ramp(0x20357e, 0x3a66bd, 0x86b4ee), Ramp(0x1c6058, 0x389c7c, 0x8ad8a8));
    let violet = Ramp(0x48286e, 0x7d50a8, 0xbb92d8);
    Canvas::paint(|p| {
        // A quatrefoil in each block, and a lozenge where four blocks meet.
        let (window, offset) = block(seed, p);
        let folded = offset.abs();
        let lobe = folded.distance(vec2(7.5, 0.0)).min(folded.distance(vec2(0.0, 7.5))) - 7.0;
        let (boss, lozenge) = (offset.length() - 4.0, (2.0 * HALF_BLOCK - folded.element_sum() - 8.0) * 0.7);
        let rib = if lobe < 0.0 && boss > 0.0 { (folded.x - folded.y).abs() } else { f32::MAX };
        let lead = lobe.abs().min(boss.abs()).min(lozenge.abs()).min(rib);
        if lead < 0.6 {
            return BLACK_IRON.at(-0.2);
        }
        let ramp = match () {
            () if boss < 0.0 || lozenge < 0.0 => amber,
            () if lobe < 0.0 && ((p.x / 32.0).floor() + (p.y / 32.0).floor()) % 2.0 == 0.0 => ruby,
            () if lobe < 0.0 => window.pick(&[teal, teal, violet]),
            () => cobalt,
        };
        ramp.at(0.14 * lead.min(4.0) - 0.25 + 0.2 * seed.dabs(p, [30, 30])).with_alpha(0.78)
    })
}

pub(super) fn lamp(seed: Seed) -> Canvas {
    lantern(seed, Ramp(0xe08a34, 0xffcd70, 0xfffae0))
}

pub(super) fn red_lamp(seed: Seed) -> Canvas {
    lantern(seed, Ramp(0xa82430, 0xf4584a, 0xffd6b8))
}

pub(super) fn green_lamp(seed: Seed) -> Canvas {
    lantern(seed, Ramp(0x238a4c, 0x62d870, 0xeaffd0))
}

pub(super) fn blue_lamp(seed: Seed) -> Canvas {
    lantern(seed, Ramp(0x2a4cbc, 0x589cf6, 0xdcf6ff))
}

/// One lantern a block: a flame behind rippled glass, in an iron frame with braced corners.
fn lantern(seed: Seed, glow: Ramp) -> Canvas {
    Canvas::paint(|p| {
        let (_, offset) = block(seed, p);
        let folded = offset.abs();
        let inset = HALF_BLOCK - folded.max_element();
        let tone = 1.3 - offset.length() / 9.5 + 0.1 * seed.dabs(p, [36, 36]);
        let brace = (folded.distance(Vec2::splat(HALF_BLOCK)) - 9.5).abs() < 0.7;
        match inset {
            ..1.0 => BLACK_IRON.at(0.03 * offset.dot(LIGHT)),
            ..2.0 => BLACK_IRON.at(0.4).mix(glow.at(-1.0), 0.2),
            _ if brace => BLACK_IRON.at(0.3).mix(glow.at(-1.0), 0.35),
            ..3.0 => glow.at(tone - 0.4),
            // Glazing bars, which the flame outshines.
            _ if folded.min_element() < 1.0 && folded.element_sum() > 9.0 => glow.at(tone - 0.9),
            _ if folded.element_sum() == 9.0 => glow.at(tone - 0.8),
            _ => glow.at(tone),
        }
    })
}
