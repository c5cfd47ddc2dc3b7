//! Walls and pavements.

use super::palette::{FIELD_STONES, GREY_STONE, MOSS, SANDSTONE, WARM_STONE};
use crate::kit::{Bond, Canvas, Cells, Piece, Ramp, Seed, Vec2, heading, vec2, when};

/// How pieces are coloured and finished. The amounts are tones.
struct Finish<'a> {
    ramps: &'a [Ramp],
    mortar: Ramp,
    /// The width of the bevel, in pixels.
    bevel: f32,
    /// Of one piece from the next.
    variety: f32,
    bulge: f32,
    /// The number of tool marks across and down the tile.
    marks: [i32; 2],
}

impl Finish<'_> {
    fn paint(&self, seed: Seed, piece_at: impl Fn(Vec2) -> Piece) -> Canvas {
        Canvas::paint(|p| {
            let piece = piece_at(p);
            let chipped = piece.inset < 1.0 && seed.of("chips").dabs(p, [64, 64]) > 0.95;
            if piece.inset < 0.0 || chipped {
                return self.mortar.at(0.3 * seed.of("mortar").dabs(p, [40, 40]));
            }
            let mark = |p| piece.seed.dabs(p, self.marks);
            let hollow = |p| when(mark(p) < -0.72, 1.0);
            let tooling = 0.1 * mark(p) + 0.14 * (hollow(p - Vec2::Y) - hollow(p));
            let form = 0.4 * piece.bevel(self.bevel) + self.bulge * piece.dome();
            piece.seed.of("ramp").pick(self.ramps).at(self.variety * piece.tone() + form + tooling)
        })
    }
}

const DARK_MORTAR: Ramp = Ramp(0x3a3738, 0x544e49, 0x736a5c);

pub(super) fn brick(seed: Seed) -> Canvas {
    let red = Ramp(0x64302c, 0xa4533c, 0xd0855c);
    let (orange, burnt) = (Ramp(0x70392d, 0xb16342, 0xda9565), Ramp(0x552c2d, 0x904a3b, 0xbd7658));
    let bond = Bond::running(seed, 16, 8).rounded(1.9);
    let mortar = Ramp(0x857060, 0xab967e, 0xc8b69a);
    Finish {
        ramps: &[red, red, orange, burnt],
        mortar,
        bevel: 1.0,
        variety: 0.18,
        bulge: 0.0,
        marks: [30, 50],
    }
    .paint(seed, |p| bond.at(p))
}

pub(super) fn stone_brick(seed: Seed) -> Canvas {
    let bond = Bond::random(seed, 5, 16).rounded(3.2);
    let ramps = FIELD_STONES;
    Finish { ramps, mortar: DARK_MORTAR, bevel: 2.0, variety: 0.17, bulge: 0.05, marks: [24, 34] }
        .paint(seed, |p| bond.at(p))
}

pub(super) fn sandstone_brick(seed: Seed) -> Canvas {
    let bond = Bond::running(seed, 32, 16).rounded(2.6);
    let ramps =
        &[SANDSTONE, SANDSTONE, Ramp(0x986c48, 0xc9a46e, 0xe9cf9a), Ramp(0x9e7d58, 0xd3b786, 0xf0deb0)];
    let mortar = Ramp(0x76583f, 0x94744f, 0xb39366);
    Finish { ramps, mortar, bevel: 2.0, variety: 0.16, bulge: 0.04, marks: [12, 54] }
        .paint(seed, |p| bond.at(p))
}

pub(super) fn paving(seed: Seed) -> Canvas {
    // Each square of the grid is whole, halved either way, or quartered.
    let grid = Bond::stacked(seed, 32).rounded(3.5);
    let halves = Bond::running(seed.of("halves"), 32, 16).rounded(3.5);
    let quarters = Bond::stacked(seed.of("quarters"), 16).rounded(3.5);
    let flag = |p: Vec2| {
        let p = p + vec2(when(p.y % 64.0 > 32.0, 16.0), 0.0);
        let aligned = |p: Vec2| halves.at(p + vec2(when(p.y % 32.0 > 16.0, 16.0), 0.0));
        match grid.at(p).seed.of("cut").pick(&[0, 1, 1, 2, 2, 3]) {
            0 => grid.at(p),
            1 => aligned(p),
            2 => aligned(vec2(p.y, p.x)).transposed(),
            _ => quarters.at(p),
        }
    };
    let ramps = &[Ramp(0x6c625c, 0xaa9f8c, 0xd6cab0), Ramp(0x666262, 0xa19b90, 0xcec6b4), WARM_STONE];
    let mortar = Ramp(0x4c4c3c, 0x68614f, 0x837862);
    Finish { ramps, mortar, bevel: 1.0, variety: 0.13, bulge: 0.05, marks: [22, 26] }.paint(seed, flag)
}

/// Plain and mossy cobbles share their stones, so that a wall can mix the two.
fn cobbles() -> (Cells, Canvas) {
    let seed = Seed::named("cobbles");
    let cells = Cells::pack(seed, vec2(10.5, 7.5), 0.5).jointed(0.9, 2.6);
    let ramps = FIELD_STONES;
    let canvas =
        Finish { ramps, mortar: DARK_MORTAR, bevel: 2.0, variety: 0.2, bulge: 0.13, marks: [30, 36] }
            .paint(seed, |p| cells.at(p));
    (cells, canvas)
}

pub(super) fn cobblestone(_: Seed) -> Canvas {
    cobbles().1
}

pub(super) fn mossy_cobblestone(seed: Seed) -> Canvas {
    let (cells, canvas) = cobbles();
    canvas.glaze(|p, color| {
        let stone = cells.at(p);
        let fuzz = seed.of("fuzz").dabs(p, [70, 70]);
        // Moss starts in the joints and creeps over the tops of the stones.
        let reach = 0.5 + 4.5 * seed.clouds(p, [6, 6]) + fuzz - 1.2 * stone.outward.y;
        match reach - stone.inset {
            depth if depth > 0.0 => MOSS.at(0.2 * fuzz + 0.3 * stone.dome() - when(stone.inset < 0.0, 0.5)),
            depth if depth > -1.2 => color.mix(MOSS.at(0.0), 0.25),
            _ => color,
        }
    })
}

pub(super) fn marble(seed: Seed) -> Canvas {
    let ramp = Ramp(0x9a9496, 0xe4ddd0, 0xfdfaf1);
    let slabs = Bond::running(seed, 64, 32);
    Canvas::paint(|p| {
        let slab = slabs.at(p);
        if slab.inset < 0.0 {
            return ramp.at(-0.5);
        }
        let q = seed.warp(vec2(p.x + slab.seed.pick(&[-1.0, 1.0]) * p.y, p.y), 22, 1.8);
        let vein = |purpose, counts| 1.0 - (slab.seed.of(purpose).clouds(q, counts).abs() * 11.0).min(1.0);
        let depth = 0.6 + 0.4 * seed.of("depth").waves(p, [8, 8]);
        let veins = depth * (0.7 * vein("bold", [6, 3])).max(0.28 * vein("fine", [9, 4]));
        ramp.at(0.14 * slab.seed.clouds(q, [8, 4]) + 0.08 * slab.tone() + 0.3 * slab.bevel(1.0) - veins + 0.08)
    })
}

pub(super) fn plaster(seed: Seed) -> Canvas {
    let ramp = Ramp(0xb5a085, 0xe5d8bb, 0xfaf2dc);
    let mut canvas = Canvas::paint(|p| ramp.at(0.1 * seed.dabs(p, [14, 14])));
    // Sweeps of the trowel, each of which leaves a ridge along one side.
    for (centre, sweep) in seed.scatter(11) {
        let way = heading(0.25 + 0.12 * sweep.of("way").signed());
        let tone = 0.13 * sweep.of("tone").signed();
        canvas.stamp(centre, 13.0, 0.02, |offset| {
            let along = offset.dot(way) / 12.0;
            let across = way.perp_dot(offset) - 3.0 * along * along;
            let half = 5.0 * (1.0 - along * along);
            (across.abs() < half).then(|| ramp.at(tone + when(across < 1.0 - half, 0.2)))
        });
    }
    for (p, _) in seed.of("pits").scatter(7) {
        canvas.put(p, GREY_STONE.at(0.5).mix(ramp.at(-0.2), 0.7));
        canvas.put(p + Vec2::Y, ramp.at(0.3));
    }
    canvas
}
