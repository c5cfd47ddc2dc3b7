//! Ruins. Each is built whole and then weathered, and has a crypt under its middle.

use glam::DVec2;

use super::kit::Item::*;
use super::kit::Mat::{self, *};
use super::kit::WALL_TORCH;
use super::plot::{EAST, NORTH, Plot, Room, SOUTH, WEST};
use super::round::{self, Octagon};
use super::weathering::{collapse, overgrow};
use super::{Style, walls};

pub(super) fn ruin(plot: Plot) {
    let choices: &[fn(Plot)] = match plot.palette.style {
        Style::Timber => &[abbey, abbey, keep, temple, circle],
        Style::Stone => &[abbey, keep, keep, circle, temple],
        Style::Log => &[keep, circle, circle, abbey],
        Style::Adobe => &[shrine, shrine, temple, temple, keep],
    };
    plot.pick(choices)(plot);
    crypt(plot);
    overgrow(plot);
}

/// A round tower within what is left of its curtain wall.
fn keep(plot: Plot) {
    let (stone, tower, bailey) = (plot.palette.masonry, Octagon::new(7), Octagon::new(13));
    let top = plot.roll(14, 18);
    tower.floor(plot, -1, stone);
    tower.wall(plot, [0, top], stone);
    bailey.wall(plot, [0, 3], plot.palette.footing);
    for side in plot.around() {
        for y in [5, 10] {
            walls::arch(side.at([0, y, 7], SOUTH), 2, stone, Air);
        }
        for half in side.mirrored() {
            walls::buttress(half.at([3, 0, 7], SOUTH), 8, stone);
            half.fill([0, top, 8], [3, top, 8], stone.cut("x4/y0+4f/z0+4"));
            half.fill([0, top + 1, 8], [3, top + 1, 8], stone);
            [1, 3].into_iter().for_each(|x| half.set([x, top + 2, 8], stone));
        }
    }
    for step in 0..7 {
        plot.fill([step - 3, -1, -6], [step - 3, step - 1, -6], stone);
        plot.set([step - 3, step, -6], stone.cut("x2/y2f/z4/inv"));
    }
    walls::arch(plot.at([0, 0, 7], SOUTH), 3, stone, Air);
    plot.erase([-2, 0, 13], [2, 3, 13]);
    let lean = DVec2::new(plot.random(|rng| rng.between(0.3, 0.9)), -0.8);
    collapse(plot, 9.0, |at| if at.length() > 10.0 { 1.5 } else { f64::from(top) - 3.0 + lean.dot(at) });
}

/// A roofless nave with arcades, between gables that still stand.
fn abbey(plot: Plot) {
    let stone = plot.palette.masonry;
    plot.fill([-5, -1, -12], [5, -1, 12], Paving);
    for (wall, last) in plot.walls(Room::new([-6, 0, -12], [6, 0, 12])) {
        wall.fill([0; 3], [last, 8, 0], stone);
        for x in (0..=last).step_by(if last > 12 { 4 } else { 12 }) {
            walls::buttress(wall.at([x, 0, 0], SOUTH), 6, stone);
        }
        if last > 12 {
            (2..last).step_by(4).for_each(|x| walls::arch(wall.at([x, 2, 0], SOUTH), 4, stone, Air));
            continue;
        }
        for half in wall.at([6, 0, 0], SOUTH).mirrored() {
            for x in 0..=6 {
                half.fill([x, 8, 0], [x, 15 - x, 0], stone);
                half.set([x, 16 - x, 0], stone.cut(if x == 0 { "slab" } else { "slope" }));
            }
            half.fill([4, 3, 0], [4, 7, 0], Air);
        }
        walls::arch(wall.at([6, 6, 0], SOUTH), 6, stone, Air);
    }
    walls::arch(plot.at([0, 0, 12], SOUTH), 3, stone, Air);
    collapse(plot, 10.0, |at| 5.5 + at.y * at.y / 14.0 + at.x / 3.0 - at.y / 5.0);
    plot.fill([-1, 0, -9], [1, 0, -9], Marble);
    plot.set([1, 1, -9], Candle);
}

/// Columns on a stepped platform. Some have fallen, and brought down their lintels.
fn temple(plot: Plot) {
    let stone = if plot.palette.style == Style::Adobe { Sandstone } else { Marble };
    let (top, room) = (plot.roll(6, 7), Room::new([-6, 0, -9], [6, 0, 9]));
    plot.fill([-7, 0, -10], [7, 0, 10], stone);
    for (edge, last) in plot.walls(Room::new([-8, 0, -11], [8, 0, 11])) {
        edge.fill([1, 0, 0], [last - 1, 0, 0], stone.cut("x4/y2f/z2f/inv"));
        edge.set([0; 3], stone.cut("slab"));
    }
    for (side, (row, last)) in plot.walls(room).into_iter().enumerate() {
        // The front has a wider middle, for the way in.
        let spacing = if last == 12 { 4 } else { 3 };
        let mut previous = None;
        for x in (0..=last).step_by(spacing) {
            let stands = side == NORTH || x == 0 || x == last || plot.chance(0.6);
            row.set([x, 1, 0], stone);
            row.fill([x, 2, 0], [x, if stands { top - 1 } else { plot.roll(2, 4) }, 0], Pillar.of(stone));
            if stands {
                row.set([x, top, 0], stone);
                previous.inspect(|&from| row.fill([from, top + 1, 0], [x, top + 1, 0], stone));
            } else {
                let fallen = row
                    .at([x, 0, 3], SOUTH)
                    .transformed(tetravox_shape::Symmetry::turn(tetravox_shape::Axis::X));
                fallen.fill([0; 3], [0, 1, 0], Pillar.of(stone));
            }
            previous = stands.then_some(x);
        }
    }
    for half in plot.at([0, top + 2, -9], SOUTH).mirrored() {
        for x in 0..=6 {
            let low = 2 * (6 - x);
            half.fill([x, -1, 0], [x, low / 4 - 1, 0], stone);
            half.set([x, low / 4, 0], stone.shaped(round::fold([2, 0, 0, 2].map(|rise| low % 4 + rise))));
        }
    }
    plot.fill([-1, 1, -5], [1, 1, -5], plot.palette.masonry);
    plot.set([0, 2, -5], Campfire);
}

/// A ring of standing stones around a barrow.
fn circle(plot: Plot) {
    let stone = plot.pick(&[Stone, DarkStone]);
    for side in plot.around() {
        if plot.chance(0.7) {
            side.mirrored().into_iter().for_each(|half| menhir(half.at([1, 0, 12], SOUTH), 4, stone));
            side.fill([-1, 4, 12], [1, 4, 12], stone);
            for half in side.mirrored() {
                half.set([1, 3, 12], stone);
                half.set([2, 4, 12], stone.cut("x1+1/y2+2/z4"));
            }
        }
        for [x, z] in [[6, 10], [10, 6]].into_iter().filter(|_| plot.chance(0.9)) {
            let (place, height) = (side.at([x, 0, z], if x > z { EAST } else { SOUTH }), plot.roll(3, 6));
            menhir(place, height, stone);
            menhir(place.mirrored()[1].at([1, 0, 0], SOUTH), height - plot.roll(0, 2), stone);
        }
    }
    plot.fill([-2, 0, 0], [2, 2, 4], stone);
    plot.fill([-1, 3, 0], [1, 3, 4], stone.cut("slab"));
    plot.fill([-1, 0, 1], [1, 1, 7], Air);
    round::heap(plot.at([0, 0, -1], SOUTH), 7, Moss, |at| 3.6 - at.length_squared() / 13.0);
}

/// A stone that narrows to a rough tip.
fn menhir(plot: Plot, height: i32, stone: Mat) {
    plot.fill([0; 3], [0, height - 1, 0], stone.cut("x3+1/y4/z3+1"));
    plot.set(
        [0, height - 1, 0],
        stone.cut(plot.pick(&["x1+3/y1+3/z1+3", "x2+2/y0+4/z2+2", "x1+3/y2+2/z1+3"])),
    );
}

/// A stepped pyramid with stairs up to a beacon, and a passage into its front.
fn shrine(plot: Plot) {
    let (stone, band) = (plot.palette.masonry, plot.pick(&[RedRock, Sandstone]));
    let tiers = plot.roll(4, 5);
    for tier in 0..tiers {
        let (radius, y) = (2 * (tiers - tier) + 1, 2 * tier);
        plot.fill([-radius, y, -radius], [radius, y + 1, radius], stone);
        for side in plot.around() {
            side.fill([-radius, y + 1, radius], [radius, y + 1, radius], band.cut("x4/y3+1/z3+1"));
            side.set([radius, y + 1, radius], band.cut("chamfer"));
        }
    }
    let top = 2 * tiers;
    for side in [EAST, NORTH, WEST].map(|side| plot.at([0; 3], side)) {
        for y in 0..top {
            let z = top + 3 - y;
            side.fill([-2, 0, z], [2, y, z], stone);
            side.fill([-2, y, z], [2, y, z], band.cut("x4/y0+4/z0+4"));
            side.fill([-1, y, z], [1, y, z], stone.cut("x4/y2f/z2f/inv"));
        }
    }
    for side in plot.around() {
        side.fill([2, top, 2], [2, top + 2, 2], Pillar.of(band));
    }
    plot.fill([-2, top + 3, -2], [2, top + 3, 2], stone);
    round::dome(plot.at([0, top + 3, 0], SOUTH), 2);
    plot.set([0, top, 0], BlueLamp.cut("slab"));
    plot.fill([-2, 0, 1], [2, 4, top + 2], stone);
    plot.fill([-1, 0, 1], [1, 2, top + 1], Air);
    walls::arch(plot.at([0, 0, top + 2], SOUTH), 3, stone, Air);
    plot.at([1, 1, 7], WEST).set([0; 3], WALL_TORCH);
}

/// A lit vault with a tomb and a chest, and steps down to it from z = 5.
fn crypt(plot: Plot) {
    let (stone, back) = (plot.palette.masonry, plot.roll(-6, -5));
    plot.fill([-4, -6, back - 1], [4, -1, 1], stone);
    plot.fill([-2, -6, 1], [2, -1, 6], stone);
    plot.fill([-3, -5, back], [3, -2, 0], Air);
    for z in 1..=if plot.is_built([0, 0, 6]) { 6 } else { 5 } {
        plot.fill([-1, z - 6, z], [1, if z > 1 { 0 } else { -2 }, z], Air);
        plot.fill([-1, z - 6, z], [1, z - 6, z], stone.cut("x4/y2f/z2/inv"));
    }
    for half in plot.mirrored() {
        half.fill([3, -2, back], [3, -2, 0], stone.cut("x0+4f/y0+4f/z4"));
        half.at([3, -4, -1], WEST).set([0; 3], WALL_TORCH);
        half.set([3, -5, plot.roll(back + 1, 0)], plot.pick(&[Pot, Pot, Crate, Pebbles]));
        half.set([2, -5, back], Pillar.of(stone));
        half.set([2, -4, back], Candle);
    }
    plot.fill([0, -5, -3], [0, -5, -2], Marble.cut("x4/y3/z4"));
    plot.set([0, -5, back], Chest);
    plot.set([0, -3, back - 1], BlueLamp);
    plot.set([1, -5, back], Gold.cut("x0+3/y0+2/z0+4"));
}
