//! Sheet metal and cloth.

use super::palette::IRON;
use crate::kit::{Bond, Canvas, Cells, Piece, Ramp, Seed, Vec2, vec2, when};

/// The tone of a round rivet head and its shadow, for rivets `margin` in from the corners of a plate and
/// at the middle of its long sides.
fn rivet(plate: &Piece, margin: f32) -> Option<f32> {
    let corner = plate.half - margin;
    let columns = (corner.x / 14.0).round().max(1.0);
    let pitch = corner.x / columns;
    let nearest =
        vec2(((plate.offset.x / pitch).round() * pitch).round(), corner.y * plate.offset.y.signum());
    match (plate.offset - nearest).round().as_ivec2().to_array() {
        [-1, -1] => Some(0.85),
        [0, -1] | [-1, 0] => Some(0.45),
        [0, 0] => Some(0.1),
        [-1..=0, 1] | [1, 0] => Some(-0.5),
        _ => None,
    }
}

pub(super) fn iron(seed: Seed) -> Canvas {
    let plates = Bond::running(seed, 64, 32).rounded(2.0);
    let rust = Ramp(0x4a352e, 0x7d5c46, 0xa07c5a);
    Canvas::paint(|p| {
        let plate = plates.at(p);
        if plate.inset < 0.0 {
            return IRON.at(-0.85);
        }
        let rolled = 0.09 * plate.seed.dabs(p, [7, 70]) + 0.08 * plate.seed.dabs(p, [14, 14]);
        let face = 0.1 * plate.tone() + 0.12 * plate.dome() + 0.45 * plate.bevel(2.0) + rolled;
        let tone = rivet(&plate, 4.5).unwrap_or(face);
        let rusty = plate.inset < 7.0 * seed.of("rust").clouds(p, [12, 8]);
        IRON.at(tone).mix(rust.at(tone), when(rusty, 0.45))
    })
}

pub(super) fn copper(seed: Seed) -> Canvas {
    let (verdigris, bare) = (Ramp(0x2c5e5c, 0x58a08b, 0xa5d6b6), Ramp(0x55402f, 0x8f6a45, 0xc4955e));
    let sheets = Bond::running(seed, 32, 16);
    Canvas::paint(|p| {
        let sheet = sheets.at(vec2(p.y, p.x)).transposed();
        let from_corner = sheet.offset + sheet.half;
        let runs = sheet.seed.dabs(p, [52, 7]);
        // A standing seam runs up the left of each sheet, and a flat lap along its foot.
        let relief = match from_corner.floor().as_ivec2().to_array() {
            [0, _] => 0.6,
            [1, _] => 0.2,
            [2, _] => -0.5,
            [3 | 15, _] => -0.22,
            [_, 31] => -0.5,
            [_, 30] => 0.28,
            _ => 0.008 * sheet.offset.y,
        };
        let tone = relief + 0.14 * sheet.tone() + 0.12 * runs;
        let sheltered = from_corner.y < 4.0 * runs + 9.0 * seed.of("bare").waves(p, [9, 8]);
        verdigris.at(tone).mix(bare.at(tone), when(sheltered, 0.4))
    })
}

pub(super) fn gold(seed: Seed) -> Canvas {
    let ramp = Ramp(0x94581f, 0xdfab3e, 0xfff0a6);
    let plates = Bond::running(seed, 32, 32).rounded(2.0);
    let dents = Cells::pack(seed, Vec2::splat(3.6), 0.7);
    Canvas::paint(|p| {
        let (plate, dent) = (plates.at(p), dents.at(p));
        let sheen = 0.2 * plate.seed.waves(vec2(p.x + p.y, 0.0), [10, 1]) + 0.12 * plate.dome();
        let relief = match plate.inset {
            ..0.0 => -0.8,
            ..2.0 => 0.1 + 0.6 * plate.bevel(2.0),
            ..3.0 => -0.2 - 0.5 * plate.bevel(3.0),
            _ => 0.06 * dent.tone() - 0.15 * dent.dome(),
        };
        ramp.at(relief + sheen + 0.06 * plate.tone())
    })
}

pub(super) fn cloth(seed: Seed) -> Canvas {
    let (madder, linen) = (Ramp(0x6c2830, 0xae4640, 0xdb7a62), Ramp(0xab977e, 0xe4d6b8, 0xfbf3dc));
    Canvas::paint(|p| {
        let [x, y] = p.as_ivec2().to_array();
        let ramp = if matches!(x % 32, 8..24 | 5 | 26) { madder } else { linen };
        let warp_on_top = (x + y) % 4 < 2;
        let slubs = if warp_on_top { seed.of("warp").waves(p, [128, 9]) } else { seed.waves(p, [9, 128]) };
        let folds = 0.14 * seed.of("folds").waves(p, [10, 2]);
        ramp.at(when(warp_on_top, 0.2) - 0.1 + 0.11 * slubs + folds)
    })
}
