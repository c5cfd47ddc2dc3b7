//! Roof coverings, in courses that each lap over the one below.

use super::wood::grain;
use crate::kit::{Bond, Canvas, Piece, Ramp, SIZE, Seed, Vec2, vec2, when};

/// Hangs the pieces of `bond` so that each reaches `hem(piece)` pixels past its course, over the next.
/// `paint` is given the piece and how far above its lower edge the pixel lies, then answers with a paint
/// and a tone, to which the edges and shadows are added.
fn lapped(bond: &Bond, hem: impl Fn(&Piece) -> f32, paint: impl Fn(Vec2, &Piece) -> (Ramp, f32)) -> Canvas {
    Canvas::paint(|p| {
        let own = bond.at(p);
        let pitch = Vec2::Y * (2.0 * own.half.y + 1.0);
        // The pieces that might show here, uppermost first, each with the height above its lower edge.
        let [upper, level, lower] = [-1.0, 0.0, 1.0].map(|course| {
            let mut piece = bond.at(p + pitch * course);
            piece.offset -= pitch * course;
            (pitch.y / 2.0 + 0.5 + hem(&piece) - piece.offset.y, piece)
        });
        let (over, (above_hem, piece)) = match (upper.0 > 0.0, level.0 > 0.0) {
            (true, _) => (f32::MAX, upper),
            (false, true) => (-upper.0, level),
            (false, false) => (-level.0, lower),
        };
        let (ramp, tone) = paint(p, &piece);
        let from_side = piece.half.x - piece.offset.x.abs();
        let shadow = match over {
            ..1.0 => 0.8,
            ..2.0 => 0.42,
            ..3.5 => 0.16,
            _ => 0.0,
        };
        let edge = match from_side {
            ..0.0 => -0.62,
            _ if above_hem < 1.0 => 0.34,
            ..1.0 => -0.14 * piece.offset.x.signum(),
            _ => 0.0,
        };
        ramp.at(tone + edge - shadow)
    })
}

pub(super) fn roof_tiles(seed: Seed) -> Canvas {
    let terracotta = Ramp(0x5e2b2b, 0xb25d3f, 0xe49865);
    let ramps =
        [terracotta, terracotta, Ramp(0x66312b, 0xb96843, 0xe8a36c), Ramp(0x582a2c, 0xa8553e, 0xdb8c62)];
    let scallop = |tile: &Piece| {
        let out = (tile.offset.x / (tile.half.x + 1.0)).abs().min(1.0);
        8.0 * ((1.0 - out * out).sqrt() - 1.0)
    };
    lapped(&Bond::running(seed, 16, 16), scallop, |p, tile| {
        let form = 0.014 * tile.offset.y - 0.14 * tile.offset.x / tile.half.x;
        (
            tile.seed.of("ramp").pick(&ramps),
            0.06 + 0.15 * tile.tone() + form + 0.08 * tile.seed.dabs(p, [44, 22]),
        )
    })
}

pub(super) fn slate(seed: Seed) -> Canvas {
    let blue = Ramp(0x272c3c, 0x556176, 0x909db0);
    let ramps = [blue, blue, Ramp(0x292c3b, 0x596175, 0x969caf), Ramp(0x272e3a, 0x556373, 0x8fa0ac)];
    let clipped = |slate: &Piece| {
        let corner = slate.seed.nth(slate.offset.x.signum() as i32).pick(&[0.0, 0.0, 1.0, 1.0, 2.0]);
        -(slate.offset.x.abs() - slate.half.x + corner).max(0.0)
    };
    lapped(&Bond::random(seed, 10, 8), clipped, |p, slate| {
        let cleft = 0.1 * slate.seed.dabs(vec2(p.x + p.y, p.y), [26, 30]);
        (slate.seed.of("ramp").pick(&ramps), 0.14 + 0.2 * slate.tone() + cleft)
    })
}

pub(super) fn shingles(seed: Seed) -> Canvas {
    let cedar = Ramp(0x3a2824, 0x82603f, 0xbc9664);
    let ramps = [cedar, cedar, Ramp(0x382b28, 0x7b624a, 0xb09874), Ramp(0x3c2622, 0x865a3a, 0xbe8d5c)];
    let uneven = |shingle: &Piece| shingle.seed.of("hem").pick(&[0.0, 0.0, -1.0, -2.0]);
    lapped(&Bond::random(seed, 14, 16), uneven, |p, shingle| {
        let wood = 0.9 * grain(shingle.seed, vec2(p.y, p.x)) + 0.018 * shingle.offset.y;
        (shingle.seed.of("ramp").pick(&ramps), 0.08 + 0.2 * shingle.tone() + wood)
    })
}

pub(super) fn thatch(seed: Seed) -> Canvas {
    const PITCH: i32 = 16;
    let straw = Ramp(0x644726, 0xb9964e, 0xecd287);
    let ramps = [straw, straw, Ramp(0x5f4529, 0xad8a4c, 0xdfc380)];
    let mut canvas = Canvas::paint(|p| straw.at(0.2 * seed.dabs(p, [128, 10]) - 0.4));
    // Straws are drawn from the shade under one course to the ragged hem of their own.
    for (course, index) in
        (0..3 * SIZE).flat_map(|index| (0..SIZE / PITCH).map(move |course| (course, index)))
    {
        let (layer, strand) = (seed.nth(course), seed.nth(course).nth(index));
        let x = (index * 37 % SIZE) as f32;
        let hem = |course: i32| {
            let sag = seed.nth(course.rem_euclid(SIZE / PITCH)).waves(vec2(x, 0.0), [11, 1]);
            ((course + 1) * PITCH) as f32 + 2.2 * sag
        };
        let bundle = layer.of("bundle").waves(vec2(x, 0.0), [24, 1]);
        let (top, tip) = (hem(course - 1) + 1.0, hem(course) + strand.of("tip").between(-5.0, 2.0));
        let step = vec2(1.5 * bundle + 1.2 * strand.of("lean").signed(), tip - top);
        let (ramp, tone) = (strand.of("ramp").pick(&ramps), 0.24 * strand.signed() + 0.1 * bundle);
        canvas.stroke(vec2(x, top), step, Vec2::ZERO, |down| {
            ramp.at(tone - 0.15 + 0.55 * down - when(down < 0.28, 0.5 - 1.4 * down))
        });
    }
    canvas
}
