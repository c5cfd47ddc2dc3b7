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
