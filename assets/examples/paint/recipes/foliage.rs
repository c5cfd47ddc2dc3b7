//! Cut-out crowns: lit sprays in front, and shaded leaves behind them until little sky is left.

use crate::kit::{Canvas, Color, Ramp, Seed, Vec2, heading, vec2};

/// The share of pixels that are opaque.
const COVER: f32 = 0.85;

const OAK_LEAF: Ramp = Ramp(0x27472f, 0x4f7a3a, 0x98b558);

pub(super) fn leaves(seed: Seed) -> Canvas {
    broadleaf(seed, &[OAK_LEAF, OAK_LEAF, Ramp(0x2a4b2c, 0x557f36, 0x9fba52)], vec2(8.8, 5.2))
}

pub(super) fn birch_leaves(seed: Seed) -> Canvas {
    broadleaf(seed, &[Ramp(0x42632f, 0x7a9d42, 0xc3d268), Ramp(0x3c6232, 0x6f9844, 0xb2cb66)], vec2(6.8, 4.4))
}

pub(super) fn autumn_leaves(seed: Seed) -> Canvas {
    let orange = Ramp(0x7a3626, 0xc8722e, 0xf2b550);
    let ramps = [orange, orange, Ramp(0x70302a, 0xb8572f, 0xe8914a), Ramp(0x844a24, 0xd08e34, 0xf5cb5e)];
    broadleaf(seed, &ramps, vec2(8.8, 5.4))
}

pub(super) fn golden_leaves(seed: Seed) -> Canvas {
    let gold = Ramp(0x866026, 0xd4a836, 0xf8e070);
    broadleaf(seed, &[gold, gold, Ramp(0x7a6428, 0xc4a83c, 0xeee078)], vec2(7.2, 4.8))
}

pub(super) fn jungle_leaves(seed: Seed) -> Canvas {
    let deep = Ramp(0x173e2c, 0x347238, 0x7cb650);
    broadleaf(seed, &[deep, deep, Ramp(0x1b442a, 0x3e7c34, 0x8ec04e)], vec2(12.4, 5.8))
}

pub(super) fn acacia_leaves(seed: Seed) -> Canvas {
    broadleaf(seed, &[Ramp(0x434d30, 0x768244, 0xb4b872), Ramp(0x3f4c33, 0x6e7e48, 0xa8b276)], vec2(6.0, 3.0))
}

/// Hanging withies, with narrow leaves to the left and the right in turn.
pub(super) fn willow_leaves(seed: Seed) -> Canvas {
    let ramp = Ramp(0x3a5c3a, 0x749a52, 0xbcd284);
    let mut canvas = clear(ramp);
    for (top, withy) in seed.scatter(10) {
        let tone = 0.15 * withy.of("tone").signed();
        for index in (0..8).rev() {
            let side = (index % 2 * 2 - 1) as f32;
            let step = heading(0.5 + side * withy.nth(index).between(0.03, 0.08)) * 9.0;
            let stalk = top + vec2(0.3 * withy.signed(), 3.2) * index as f32;
            canvas.leaf(stalk, step, 2.8, ramp, tone + 0.05 * index as f32 - 0.2);
        }
    }
    thicken(canvas, seed, ramp, |canvas, p, leaf| {
        let step = heading(leaf.between(0.46, 0.54)) * 11.0;
        canvas.leaf(p - step / 2.0, step, 3.2, ramp, leaf.of("tone").between(-0.7, -0.4));
    })
}

/// Rosettes of leaves of the given length and width, lighter on top as a bough is.
fn broadleaf(seed: Seed, ramps: &[Ramp], size: Vec2) -> Canvas {
    let mut canvas = clear(ramps[0]);
    for (centre, spray) in seed.scatter((62.0 / size.x) as i32) {
        let (ramp, tone) = (spray.of("ramp").pick(ramps), 0.12 * spray.of("tone").signed());
        for (count, reach, lift) in [(7, 0.35, -0.1), (3, 0.0, 0.26)] {
            for index in 0..count {
                let leaf = spray.nth(count).nth(index);
                let way =
                    heading(spray.nth(count).unit() + (index as f32 + 0.3 * leaf.signed()) / count as f32);
                let step = (way + Vec2::Y * 0.35).normalize() * size.x * leaf.of("size").between(0.85, 1.1);
                canvas.leaf(centre + way * size.x * reach, step, size.y, ramp, tone + lift - 0.24 * way.y);
            }
        }
    }
    thicken(canvas, seed, ramps[0], |canvas, p, leaf| {
        let step = heading(leaf.between(0.3, 0.7)) * size.x;
        canvas.leaf(p - step / 2.0, step, size.y, ramps[0], leaf.of("tone").between(-0.7, -0.4));
    })
}

pub(super) fn pine_leaves(seed: Seed) -> Canvas {
    let ramp = Ramp(0x1b362f, 0x386646, 0x7ca562);
    // A hanging fan of needles, each with a dark line beside it to part it from the next.
    let fan = |canvas: &mut Canvas, from: Vec2, fan: Seed, tone: f32| {
        let (turn, length) = (0.5 + 0.04 * fan.of("way").signed(), fan.of("size").between(8.0, 11.0));
        for spread in [-3, 3, -2, 2, -1, 1, 0] {
            let needle = heading(turn + 0.047 * spread as f32) * length * fan.nth(spread).between(0.8, 1.1);
            canvas.stroke(from + Vec2::ONE, needle, Vec2::ZERO, |_| ramp.at(tone - 0.35));
            canvas.stroke(from, needle, Vec2::ZERO, |out| ramp.at(tone - 0.25 + 0.8 * out));
        }
    };
    let mut canvas = clear(ramp);
    for (p, bough) in seed.scatter(9) {
        let tone = 0.15 * bough.of("tone").signed();
        fan(&mut canvas, p + vec2(2.0 * bough.signed(), 6.0), bough.of("lower"), tone - 0.1);
        fan(&mut canvas, p, bough, tone + 0.1);
    }
    thicken(canvas, seed, ramp, |canvas, p, seed| fan(canvas, p - Vec2::Y * 5.0, seed, -0.55))
}

pub(super) fn snowy_leaves(seed: Seed) -> Canvas {
    snowed_on(seed, 7, vec2(6.0, 2.4))
}

pub(super) fn snowy_leaves_top(seed: Seed) -> Canvas {
    snowed_on(seed, 13, vec2(7.5, 5.2))
}

/// Pine needles under `across`² lumps of snow, each of three lobes of about these radii.
fn snowed_on(seed: Seed, across: i32, radii: Vec2) -> Canvas {
    let snow = Ramp(0xa4b6d2, 0xe0e8f1, 0xffffff);
    let mut canvas = pine_leaves(seed);
    for (p, lump) in seed.of("snow").scatter(across) {
        for lobe in (0..3).map(|index| lump.nth(index)) {
            let size = radii * lobe.of("size").between(0.5, 0.9);
            canvas.stamp(p + lobe.offset() * radii * 0.6, size.x, 0.05, |offset| {
                ((offset / size).length() < 1.0).then(|| snow.at(0.05 - 0.25 * offset.y / size.y))
            });
        }
    }
    canvas
}

pub(super) fn blossom(seed: Seed) -> Canvas {
    let pink = Ramp(0xa2587a, 0xe4a0b4, 0xffe9ea);
    let mut canvas = clear(pink);
    for (centre, bunch) in seed.scatter(8) {
        canvas.leaf(centre, heading(bunch.unit()) * 11.0, 4.0, Ramp(0x4c6238, 0x7f9a52, 0xb4c472), 0.0);
        for index in 0..5 {
            let flower = bunch.nth(index);
            let way =
                heading(bunch.of("turn").unit() + index as f32 / 4.0) * if index < 4 { 5.0 } else { 0.0 };
            let tone = 0.15 * flower.signed() - 0.05 * way.y + 0.07 * index as f32;
            let heart = (centre + way).floor() + 0.5;
            for petal in 0..5 {
                let out = heading(flower.of("turn").unit() + petal as f32 / 5.0);
                canvas.stamp(heart + out * 2.2, 2.0, 0.07, |offset| {
                    (offset.length() < 1.6).then(|| pink.at(tone + 0.14 * offset.dot(out)))
                });
            }
            canvas.put(heart, Color::hex(0xc4587a));
        }
    }
    thicken(canvas, seed, pink, |canvas, p, bud| {
        canvas.pebble(p, Vec2::splat(2.8), pink, bud.between(-0.6, -0.3));
    })
}

/// Clear pixels keep a leaf colour, so that filtering and mipmaps leave no dark fringe.
fn clear(ramp: Ramp) -> Canvas {
    Canvas::paint(|_| ramp.at(-0.2).with_alpha(0.0))
}

/// Draws with `filler` behind the widest gaps of `front` until [`COVER`] is reached.
fn thicken(front: Canvas, seed: Seed, ramp: Ramp, filler: impl Fn(&mut Canvas, Vec2, Seed)) -> Canvas {
    let mut back = clear(ramp);
    let mut spots = seed.of("filler").scatter(32);
    // Each spot is used once, since a filler may miss the very gap that it is meant for.
    while !spots.is_empty() {
        let layers = front.pixels().iter().zip(back.pixels());
        let open = layers.filter(|(front, back)| front.is_clear() && back.is_clear()).count();
        if open as f32 <= (1.0 - COVER) * front.pixels().len() as f32 {
            break;
        }
        let gap_around = |centre: Vec2| {
            let near = (0..49).map(|i| centre + vec2((i % 7 - 3) as f32, (i / 7 - 3) as f32));
            near.filter(|&p| front.get(p).is_clear() && back.get(p).is_clear()).count()
        };
        let widest = (0..spots.len()).max_by_key(|&index| gap_around(spots[index].0)).unwrap_or(0);
        let (p, spot) = spots.swap_remove(widest);
        filler(&mut back, p, spot);
    }
    front.glaze(|p, color| if color.is_clear() { back.get(p) } else { color })
}
