//! What stands in the open: gardens, wells and fields.

use super::kit::Item::{self, *};
use super::kit::Mat::*;
use super::kit::{HANGING, Piece};
use super::plot::{EAST, Plot, Room, SOUTH};
use super::roof::{self, EVEN, GABLE, HIP, Roof, SHALLOW};
use super::round::{self, Octagon};
use super::{Kind, Style};

/// A path along z, which nothing is added onto.
pub(super) fn path(plot: Plot, x: i32, from: i32, to: i32) {
    let material = if plot.palette.style == Style::Stone { Paving } else { Path };
    for z in from..=to {
        plot.set([x, -1, z], material);
        plot.add([x, 0, z], Air);
    }
}

fn fencing(plot: Plot) -> Piece {
    match plot.palette.style {
        Style::Timber => plot.pick(&[Fence, PicketFence, Hedge]).into(),
        Style::Log => Fence.into(),
        Style::Stone | Style::Adobe => Wall.of(plot.palette.footing),
    }
}

/// Drops props on free ground at random, within a square.
pub(super) fn scatter(plot: Plot, radius: i32, count: i32, items: &[Item]) {
    for _ in 0..count {
        let [x, z] = [(); 2].map(|()| plot.roll(-radius, radius));
        plot.add([x, 0, z], plot.pick(items));
    }
}

/// The grounds of a house: a path from its door, stores and shrubs along its walls, flowers and perhaps a fence.
pub(super) fn garden(plot: Plot, house: Room, door: i32, radius: i32) {
    path(plot, door, house.max.z + 1, radius);
    let (by_walls, in_the_open): (&[Item], &[Item]) = match plot.palette.style {
        Style::Timber => (&[Barrel, RoseBush, Bush, Firewood, Bench], &[Daisy, Poppy, Lavender, Sunflower]),
        Style::Stone => (&[Barrel, Bush, Firewood, Crate, Bench], &[Heather, Heather, Daisy]),
        Style::Log => (&[Firewood, Firewood, Barrel, Crate, Bench], &[Fern, Heather, Pebbles]),
        Style::Adobe => (&[Pot, Pot, Sack, FlowerPot, Crate], &[DryTuft, DryTuft, SmallCactus]),
    };
    for (wall, last) in plot.walls(house) {
        for x in (0..=last).filter(|_| plot.chance(0.3)) {
            wall.add([x, 0, 1], plot.pick(by_walls));
        }
    }
    if plot.chance(0.6) {
        let fence = fencing(plot);
        for half in plot.mirrored() {
            (0..=radius).for_each(|x| _ = half.add([x, 0, radius], fence));
            (house.max.z..radius).for_each(|z| _ = half.add([radius, 0, z], fence));
        }
        plot.set([door - 1, 0, radius], Pillar.of(plot.palette.footing));
        plot.set([door - 1, 1, radius], Lantern);
    }
    scatter(plot, radius, 4 * radius, in_the_open);
}

pub(super) fn well(mut plot: Plot) {
    let (stone, is_desert) = (plot.palette.footing, plot.palette.style == Style::Adobe);
    let apron = Octagon::new(3);
    for (x, z) in (-3..=3).flat_map(|x| (-3..=3).map(move |z| (x, z))) {
        if apron.halves(x, z) == 2 {
            plot.set([x, -1, z], plot.pick(&[stone, stone, Path]));
        }
    }
    plot.fill([-1, -4, -1], [1, -1, 1], stone);
    plot.fill([0, -3, 0], [0, -1, 0], Water);
    plot.fill([0, 1, 0], [0, 2, 0], Chain);
    for side in plot.around() {
        side.set([0, 0, 1], stone);
        side.set([1, 0, 1], stone.cut("x1+3/y4/z1+3"));
    }
    for half in plot.mirrored() {
        half.fill([1, 1, 0], [1, 2, 0], if is_desert { Pillar.of(stone) } else { Post.of(DarkPlanks) });
    }
    plot.at([2, 0, 1], EAST).add([0; 3], plot.pick(&[Pot, Barrel, FlowerPot]));
    plot.set([0, 2, 1], Lantern.piece().in_state(HANGING));
    if is_desert {
        roof::dome(plot.at([0, 3, 0], SOUTH), 1);
    } else {
        let ends = plot.pick(&[GABLE, HIP]);
        plot.palette.upper = DarkPlanks;
        let roof = Roof { room: Room::new([-1, 0, 0], [1, 2, 0]), sides: [HIP, ends, HIP, ends] };
        roof::pitched(plot, &[roof], plot.pick(&[EVEN, EVEN, SHALLOW]));
    }
}

/// Fenced beds of crops on both sides of a ditch, with a scarecrow and hay.
pub(super) fn field(plot: Plot) {
    let radius = Kind::Field.radius();
    let (half, back) = (plot.roll(5, radius), -plot.roll(5, radius));
    let fence = fencing(plot);
    for (side, last) in plot.walls(Room::new([-half, 0, back], [half, 0, radius - 1])) {
        side.fill([0; 3], [last, 0, 0], fence);
    }
    plot.set([0, 0, radius - 1], Gate);
    path(plot, 0, 3, radius);
    plot.fill([-1, -2, back + 1], [1, -1, 2], Dirt);
    plot.fill([0, -1, back + 2], [0, -1, 1], Water);
    let scarecrow = plot.at([plot.roll(2, 3), 0, plot.roll(-3, 1)], SOUTH);
    scarecrow.set([0; 3], Post);
    scarecrow.set([0, 1, 0], Sack.of(plot.palette.paint));
    scarecrow.set([0, 2, 0], Pumpkin);
    scarecrow.mirrored().into_iter().for_each(|half| half.set([1, 1, 0], Joist.of(Thatch)));
    let stack = plot.at([2 - half, 0, 4], SOUTH);
    for quarter in round::quarters(stack) {
        quarter.set([0; 3], Thatch.cut("x2+2/y4/z2+2"));
        quarter.set([0, 1, 0], Thatch.cut("x1+3/y0+4/z1+3"));
    }
    plot.set([half - 1, 0, 5], HayBale);
    plot.set([half - 2, 0, 5], plot.pick(&[HayBale, Barrel, Sack]));
    for bed in plot.mirrored() {
        let crop = plot.pick(&[Wheat, Wheat, Wheat, Carrot, Cabbage, Pumpkin]);
        bed.fill([1, -1, back + 1], [half - 1, -1, 3], Dirt);
        for (x, z) in (1..half).flat_map(|x| (back + 1..=3).map(move |z| (x, z))) {
            if matches!(crop, Wheat | Carrot) || x % 2 == 1 {
                // Its first state is ripe, and its last nearly so.
                bed.add([x, 0, z], crop.piece().in_state(plot.pick(&[0, 0, 0, 3])));
            }
        }
    }
}
