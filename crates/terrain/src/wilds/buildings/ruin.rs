//! Ruins. Each is built whole and then weathered, and has a crypt under its middle.

use glam::DVec2;
use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Symmetry};

use super::crypt::crypt;
use super::kit::Item::*;
use super::kit::Mat::{self, *};
use super::kit::WALL_TORCH;
use super::plot::{EAST, NORTH, Plot, Room, SOUTH, WEST};
use super::round::{self, Octagon};
use super::weathering::{collapse, overgrow};
use super::{Style, roof, walls};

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
    bailey.wall(plot, [0, 3], if stone == StoneBrick { MossyCobblestone } else { Sandstone });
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
    let (top, shaft) = (plot.roll(7, 8), stone.cut("x1+2/y4/z1+2"));
    plot.fill([-8, 0, -10], [8, 0, 10], plot.palette.masonry);
    for (edge, last) in plot.walls(Room::new([-9, 0, -11], [9, 0, 11])) {
        edge.fill([1, 0, 0], [last - 1, 0, 0], plot.palette.masonry.cut("x4/y2f/z2f/inv"));
    }
    let column = |half: Plot, [x, z]: [i32; 2], height: i32| {
        for quarter in round::quarters(half.at([x, 0, z], SOUTH)) {
            quarter.fill([0, 1, 0], [0, height, 0], shaft);
            quarter.add(
                [0, height + 1, 0],
                stone.cut(if height == top { "x3+1/y1+1f/z3+1" } else { "x0+3/y0+2/z1+2" }),
            );
        }
    };
    for half in plot.mirrored() {
        // The back row still bears its pediment.
        half.fill([0, top + 1, -9], [7, top + 1, -8], stone);
        [2, 6].into_iter().for_each(|x| column(half, [x, -9], top));
        for x in 0..=7 {
            let (low, y) = (2 * (7 - x) % 4, top + 2 + (7 - x) / 2);
            half.fill([x, top + 1, -9], [x, y - 1, -8], stone);
            half.fill([x, y, -9], [x, y, -8], stone.shaped(round::fold([low + 2, low, low, low + 2])));
        }
        let mut follows = true;
        for [x, z] in [[6, -5], [6, -1], [6, 3], [6, 7], [2, 7]] {
            let stands = plot.chance(0.6);
            column(half, [x, z], if stands { top } else { plot.roll(1, 4) });
            if stands && follows {
                half.fill([x, top + 1, if x == 6 { z - 4 } else { z }], [7, top + 1, z + 1], stone);
            } else if !stands && x == 6 {
                let fallen = half.at([10, 1, z], SOUTH).transformed(Symmetry::quarter_turns(Axis::Z, 3));
                round::quarters(fallen)
                    .into_iter()
                    .for_each(|quarter| quarter.fill([0; 3], [0, 2, 0], shaft));
            }
            follows = stands;
        }
    }
    plot.fill([-1, 1, -5], [1, 1, -5], stone);
    plot.set([0, 2, -5], Campfire);
}

/// A ring of standing stones around a barrow.
fn circle(plot: Plot) {
    let stone = plot.pick(&[Stone, Stone, DarkStone]);
    for side in plot.around() {
        let has_lintel = plot.chance(0.65);
        for half in side.mirrored() {
            menhir(half.at([1, 0, 12], SOUTH), if has_lintel { 6 } else { plot.roll(2, 5) }, stone);
            if has_lintel {
                half.fill([0, 5, 12], [2, 5, 13], stone);
                half.fill([3, 5, 12], [3, 5, 13], stone.cut("x1+1/y2+2/z4"));
            }
        }
        for [x, z] in [[6, 10], [10, 6]].into_iter().filter(|_| plot.chance(0.9)) {
            menhir(side.at([x, 0, z], SOUTH), plot.roll(3, 6), stone);
        }
    }
    plot.fill([-2, 0, 1], [2, 1, 5], stone);
    plot.fill([-2, 2, 4], [2, 2, 5], stone.cut("x4/y2+1/z3+1"));
    plot.fill([-1, 2, 1], [1, 2, 3], Moss);
    plot.fill([-1, 0, 1], [1, 1, 9], Air);
    Octagon::new(8).pyramid(plot, 0.5, 3.5, Moss);
}

/// A rough stone, two cells thick at most, that narrows to its tip.
fn menhir(plot: Plot, height: i32, stone: Mat) {
    for quarter in round::quarters(plot) {
        let [shaft, tip] = plot.pick(&[
            ["x2+2/y4/z2+2", "x2+2/y0+4/z2+2"],
            ["x1+3/y4/z1+3", "x1+3/y0+3/z1+3"],
            ["x2+1/y4/z1+3", "x2+1/y1+3/z1+3"],
        ]);
        quarter.fill([0; 3], [0, height - 2, 0], stone.cut(shaft));
        quarter.set([0, height - 1, 0], stone.cut(tip));
    }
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
        side.fill([2, top, 2], [2, top + 2, 2], band.cut("x3+1/y4/z3+1"));
    }
    plot.fill([-2, top + 3, -2], [2, top + 3, 2], stone);
    roof::dome(plot.at([0, top + 4, 0], SOUTH), 2);
    plot.set([0, top, 0], BlueLamp.cut("slab"));
    plot.fill([-2, -1, 1], [2, 4, top + 2], stone);
    plot.fill([-1, 0, 1], [1, 2, top + 1], Air);
    walls::arch(plot.at([0, 0, top + 2], SOUTH), 3, stone, Air);
    plot.at([1, 1, 7], WEST).set([0; 3], WALL_TORCH);
}
