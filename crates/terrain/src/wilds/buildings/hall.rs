//! The landmark of a village.

use super::furniture::{Piles, STORES, furnish, ladder};
use super::kit::Item::*;
use super::kit::Mat::*;
use super::kit::{HANGING, WALL_LANTERN};
use super::plot::{EAST, NORTH, Plot, Room, SOUTH, WEST};
use super::roof::{self, EVEN, GABLE, HALF_HIP, HIP, Roof, STEEP};
use super::{Kind, Style, house, walls, yard};

pub(super) fn hall(plot: Plot) {
    let choices: &[fn(Plot)] = match plot.palette.style {
        Style::Timber | Style::Log => &[house::inn, house::inn, chapel, chapel, barn],
        Style::Stone | Style::Adobe => &[house::inn, chapel],
    };
    plot.pick(choices)(plot);
}

/// A buttressed nave behind a belfry.
fn chapel(mut plot: Plot) {
    let (style, masonry) = (plot.palette.style, plot.palette.masonry);
    if style == Style::Timber {
        (plot.palette.style, plot.palette.trim) = (Style::Stone, masonry);
        (plot.palette.wall, plot.palette.roof) = (plot.pick(&[Plaster, Cobblestone]), RoofTiles);
    }
    if style == Style::Log {
        (plot.palette.wall, plot.palette.roof) = (Planks, Shingles);
    }
    plot.palette.upper = plot.palette.wall;
    let (wall, top) = (plot.palette.wall, plot.roll(15, 17));
    let nave = Room::new([-4, 0, -9], [4, plot.roll(6, 7), 3]);
    let belfry = Room::new([-2, 0, 3], [2, top, 7]);
    walls::raise(plot, &[nave]);
    if style == Style::Adobe {
        walls::raise(plot, &[belfry]);
        roof::flat(plot, &[nave, belfry]);
        roof::dome(plot.at([0, nave.max.y + 2, -3], SOUTH), 3);
        roof::dome(plot.at([0, top + 2, 5], SOUTH), 2);
    } else {
        roof::pitched(
            plot,
            &[Roof { room: nave, sides: [GABLE, HIP, plot.pick(&[GABLE, HALF_HIP]), HIP] }],
            EVEN,
        );
        walls::raise(plot, &[belfry]);
        plot.palette.roof = plot.pick(&[plot.palette.roof, Copper]);
        roof::pitched(plot, &[Roof { room: belfry, sides: [HIP; 4] }], STEEP);
    }
    for (side, _) in plot.walls(belfry) {
        walls::arch(side.at([2, top - 3, 0], SOUTH), 2, wall, Air);
        side.fill([0, top - 4, 1], [4, top - 4, 1], plot.palette.trim.cut("x4/y0+2f/z0+1"));
        walls::window(side.at([2, 7, 0], SOUTH));
    }
    plot.fill([-1, top - 4, 4], [1, top - 4, 6], Planks);
    plot.set([0, top - 3, 5], Lamp.cut("slab"));
    plot.set([0, top - 1, 5], Pot.of(Gold));
    plot.fill([0, top, 4], [0, top, 6], DarkPlanks);
    walls::arch(plot.at([0, 1, 3], SOUTH), 3, wall, Air);
    ladder(plot.at([-1, 1, 5], EAST), top - 5);
    walls::arch(plot.at([0, 3, -9], SOUTH), 3, wall, StainedGlass);
    for half in plot.mirrored() {
        for z in [-9, -5, -1, 3] {
            walls::buttress(half.at([4, 0, z], EAST), 4, if wall == Planks { DarkPlanks } else { masonry });
        }
        for z in [-7, -3, 1] {
            half.fill([4, 2, z], [4, 4, z], Pane.of(StainedGlass));
            half.at([3, 3, z + 1], WEST).set([0; 3], WALL_LANTERN);
        }
        for z in [-4, -2, 0] {
            half.at([0, 1, z], NORTH).fill([-1, 0, 0], [-2, 0, 0], Bench);
        }
        half.fill([0, 1, -7], [1, 1, -7], Marble);
        half.set([1, 2, -7], Candle);
        for z in [-7, -4, -1, 2].into_iter().filter(|_| plot.chance(0.6)) {
            half.set([7, 0, z], Stone.cut(plot.pick(&["x3/y3/z1", "x2+1/y3+1/z1", "x1+2f/y2+1/z1"])));
        }
    }
    plot.fill([0, 1, -6], [0, 1, 2], Rug);
    let (front, _) = plot.walls(belfry)[SOUTH];
    walls::door(front.at([2, 0, 0], SOUTH));
    walls::lamp(front, 2, 4);
    yard::garden(plot, belfry, 0, Kind::Hall.radius());
}

/// A boarded barn with stalls and a hayloft.
fn barn(mut plot: Plot) {
    const HAY: Piles = &[&[HayBale, HayBale], &[HayBale], &[HayBale, HayBale], &[HayBale]];
    (plot.palette.wall, plot.palette.upper) = (Planks, Planks);
    let (half, ends) = (plot.roll(5, 6), plot.pick(&[GABLE, HALF_HIP + 1]));
    let room = Room::new([-half, 0, -9], [half, 4, 4]);
    walls::raise(plot, &[room]);
    roof::pitched(plot, &[Roof { room, sides: [ends, HIP, ends, HIP] }], EVEN);
    let front = plot.at([0, 0, 4], SOUTH);
    walls::arch(front.at([0, 1, 0], SOUTH), 3, Planks, Air);
    walls::lamp(front, 0, 5);
    walls::window(front.at([0, 7, 0], SOUTH));
    plot.fill([1 - half, 4, -8], [half - 1, 4, -4], Planks);
    ladder(plot.at([0, 1, -8], SOUTH), 3);
    plot.set([0, 3, -4], Lantern.piece().in_state(HANGING));
    for side in plot.mirrored() {
        side.fill([0, 0, 5], [1, 0, 5], plot.palette.footing.cut("x4/y0+4/z0+4"));
        side.fill([2, 1, 5], [3, 3, 5], DarkPlanks.cut("panel"));
        for z in [-4, -1] {
            side.fill([2, 1, z], [half - 1, 1, z], Fence);
        }
        side.fill([2, 1, -4], [2, 3, -4], Post.of(DarkPlanks));
    }
    walls::lean_to(plot.at([half, 0, -2], EAST), -3, 3, plot.palette.roof);
    walls::windows(plot, room);
    [STORES, HAY, HAY].into_iter().for_each(|piles| furnish(plot, room, piles));
    (0..3).for_each(|_| furnish(plot, Room::new([-half, 4, -9], [half, 7, -4]), HAY));
    yard::garden(plot, room, 0, Kind::Hall.radius());
}
