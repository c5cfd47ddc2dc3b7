//! What stands in rooms, and the ways between floors.

use super::kit::Item::{self, *};
use super::kit::Mat::*;
use super::plot::{EAST, NORTH, Plot, Room, SOUTH, WEST};

/// Each is a pile of props against a wall, from the floor up.
pub(super) type Piles = &'static [&'static [Item]];

pub(super) const KITCHEN: Piles =
    &[&[Cupboard, Lantern], &[Barrel, Shelf], &[Cauldron], &[Armchair, Painting], &[Sack, Shelf]];
pub(super) const BEDROOM: Piles =
    &[&[Bed], &[Cupboard, Lantern], &[Chest], &[Bookshelf, Bookshelf], &[Stool, Painting], &[FlowerPot]];
pub(super) const STORES: Piles = &[&[Barrel, Lantern], &[Chest], &[Crate, Pot], &[Sack], &[Crate]];

/// Stands piles against a room's walls, as far as there is space, and keeps the cell before each clear.
pub(super) fn furnish(plot: Plot, room: Room, piles: Piles) {
    let along = |(wall, last): (_, i32)| (1..last).map(move |x| Plot::at(wall, [x, 1, -1], NORTH));
    let mut places = Vec::from_iter(plot.walls(room).into_iter().flat_map(along));
    for pile in piles {
        let (first, front) = (plot.roll(0, places.len() as i32 - 1), if pile[0] == Bed { 2 } else { 1 });
        places.rotate_left(first as usize);
        let suits = |place: &&Plot| {
            place.is_built([0, 0, -1])
                && (0..=front).all(|z| place.is_air([0, 0, z]) && place.is_built([0, -1, z]))
                && (pile.len() == 1 || place.is_built([0, 1, -1]))
        };
        if let Some(place) = places.iter().filter(suits).find(|place| place.add([0; 3], pile[0])) {
            place.add([0, 0, front], Air);
            pile.get(1).map(|&top| place.add([0, 1, 0], top));
        }
    }
}

/// A table at the origin, with a candle and seats.
pub(super) fn table(plot: Plot) {
    if plot.add([0; 3], plot.pick(&[Table, RoundTable])) {
        plot.add([0, 1, 0], Candle);
        let seat = plot.pick(&[Chair, Chair, Stool]);
        for side in [EAST, WEST] {
            plot.at([0; 3], side).add([0, 0, -1], seat);
        }
    }
}

/// A ladder from the origin up to a layer, on a wall to its north, with room to step on and off.
pub(super) fn ladder(plot: Plot, top: i32) {
    plot.fill([0; 3], [0, top, 0], Ladder);
    for [x, z] in [[0, 0], [0, 1], [1, 0], [1, 1]] {
        plot.add([x, 0, z], Air);
        plot.add([x, top + 1, z], Air);
    }
}

/// The way up from a ground floor, along its back wall: stairs if there is space, or else a ladder.
pub(super) fn stairs(plot: Plot, room: Room) {
    let foot = plot.at(room.min + 1, SOUTH);
    if room.max.x - room.min.x < 8 {
        return ladder(foot, 3);
    }
    // The foot, the stairwell and the landing stay clear.
    foot.fill([0; 3], [0, 1, 1], Air);
    foot.fill([1, 3, 0], [3, 3, 0], Air);
    foot.fill([0, 4, 0], [5, 4, 1], Air);
    for step in 0..4 {
        foot.set([step + 1, step, 0], Planks.cut("x2/y2f/z4/inv"));
        if step < 3 {
            foot.set([step + 2, step, 0], DarkPlanks.cut("x0+4/y0+4f/z4"));
            foot.set([step + 1, 4, 1], Railing);
        }
    }
}
