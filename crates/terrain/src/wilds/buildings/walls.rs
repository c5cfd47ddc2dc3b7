//! Walls, and the doors, windows and chimneys in them.
//!
//! A `wall` is a view out of a room from its floor, as [`Plot::walls`] gives.

use glam::IVec3;

use super::Style;
use super::kit::Item::*;
use super::kit::Mat::{self, *};
use super::kit::{OPEN, WALL_LANTERN};
use super::plot::{EAST, NORTH, Plot, Room, SOUTH, WEST};

/// Builds the walls and floors of rooms. Where they overlap, they open into each other.
pub(super) fn raise(plot: Plot, rooms: &[Room]) {
    let palette = plot.palette;
    for &room in rooms {
        let (band, material) =
            if room.min.y == 0 { (palette.footing, palette.wall) } else { (palette.trim, palette.upper) };
        // A bevel along the top of each log shows the courses.
        let course = if material == Log { Log.cut("x4/y3+1/z3+1").lying() } else { material.into() };
        for (wall, last) in plot.walls(room) {
            wall.fill([0; 3], [last - 1, 0, 0], band);
            wall.fill([1, 1, 0], [last - 1, room.height(), 0], course);
            (1..=room.height()).for_each(|y| corner(wall, y, material));
        }
    }
    let floor = if palette.style == Style::Adobe { Sandstone } else { Planks };
    for room in rooms {
        let (low, high) = (room.min + IVec3::ONE, room.max - IVec3::new(1, 0, 1));
        plot.erase(low, high);
        plot.fill(low.with_y(room.min.y), high.with_y(room.min.y), floor);
    }
}

/// One layer of the corner where a wall starts.
fn corner(wall: Plot, y: i32, material: Mat) {
    let trim = wall.palette.trim;
    let piece = match wall.palette.style {
        Style::Adobe => material.cut("x3+1f/y4/z3+1"),
        Style::Stone => trim.cut(if y % 2 == 0 { "x4/y4/z2f" } else { "x2/y4/z4" }).filled(material),
        Style::Log if material == Log => {
            // The logs of the two walls cross, and their ends stand out by turns.
            let end = if y % 2 == 0 { wall.at([0, y, 0], NORTH) } else { wall.at([0, y, 0], WEST) };
            end.add([1, 0, 0], Log.cut("x1+1/y3+1/z4").lying());
            Log.into()
        }
        _ => trim.cut("x2/y4/z2f").filled(material),
    };
    wall.set([0, y, 0], piece);
}

/// A door at x = 0, with a step and a lantern.
pub(super) fn door(wall: Plot) {
    wall.fill([0, 1, -1], [0, 2, 1], Air);
    wall.set([0, 1, 0], wall.pick(&[Door, GlazedDoor]));
    wall.set([0, 0, 1], wall.palette.footing.cut("x4/y2f/z2f/inv"));
    wall.add([1, 2, 1], WALL_LANTERN);
}

/// A lamp on the outside of a wall. It is a block and no prop, so that it shows from afar.
pub(super) fn lamp(wall: Plot, x: i32, y: i32) {
    wall.set([x, y, 1], Lamp.cut("x2/y2f/z2"));
    wall.add([x, y + 1, 1], Iron.cut("x2/y0+1/z0+3"));
}

/// The places for windows in a wall, which are the same from either end.
pub(super) fn bays(last: i32) -> impl Iterator<Item = i32> {
    (2..last - 1).filter(move |&x| x.min(last - x) % 3 == 2)
}

/// Puts windows all around a room.
pub(super) fn windows(plot: Plot, room: Room) {
    for (wall, last) in plot.walls(room) {
        bays(last).for_each(|x| window(wall.at([x, 2, 0], SOUTH)));
    }
}

/// A window at the origin, if that is in a wall, with no door beside it and nothing against it.
pub(super) fn window(wall: Plot) {
    let is_wall = wall.get([0; 3]).solid().volume() > 350 && (-1..=1).all(|x| wall.is_built([x, -1, 0]));
    if !(is_wall && wall.is_air([0, 0, -1]) && wall.is_air([0, 0, 1])) {
        return;
    }
    let palette = wall.palette;
    wall.set([0; 3], Window.of(if palette.wall == Plaster { DarkPlanks } else { Plaster }));
    wall.set([0, 0, -1], Air);
    match palette.style {
        Style::Adobe => wall.add([0, 1, 1], palette.paint.cut("x4/y0+2/z0+2")),
        Style::Stone if palette.wall != Plaster => wall.add([0, 1, 1], palette.trim.cut("x4/y1/z1")),
        _ => wall.add([0, 0, 1], Shutter.of(palette.paint).in_state(OPEN)),
    };
    if palette.style != Style::Adobe && wall.chance(0.4) {
        wall.add([0, -1, 1], WindowBox);
    }
}

/// An opening three wide about x = 0, from the origin's layer up to `top`, whose head is rounded off.
pub(super) fn arch(wall: Plot, top: i32, material: Mat, glazing: Mat) {
    wall.fill([-1, 0, 0], [1, top, 0], glazing);
    for half in wall.mirrored() {
        half.set([1, top - 1, 0], material.cut("x0+1f/y0+4f/z4").filled(glazing));
        half.set([1, top, 0], material.cut("x0+3/y0+4/z4/inv").filled(glazing));
    }
}

/// A buttress against a wall at x = 0, which steps back as it rises to `top`.
pub(super) fn buttress(wall: Plot, top: i32, material: Mat) {
    wall.fill([0, 0, 1], [0, top / 2 - 1, 1], material);
    wall.set([0, top / 2, 1], material.cut("x4/y0+4/z2+2"));
    wall.fill([0, top / 2 + 1, 1], [0, top - 1, 1], material.cut("x4/y4/z2"));
    wall.set([0, top, 1], material.cut("x4/y0+4/z0+2"));
}

/// A fireplace inside a wall at x = 0 and 1, and a chimney outside it that clears the roof.
pub(super) fn hearth(wall: Plot) {
    let stone = if wall.palette.style == Style::Timber { Brick } else { wall.palette.footing };
    wall.at([1, 1, -1], NORTH).set([0; 3], Fireplace.of(stone));
    wall.fill([0, 1, -2], [1, 1, -2], Air);
    let top = (3..20).rfind(|&y| !wall.is_air([0, y, -1])).unwrap_or(3) + 1;
    wall.fill([0, 0, 0], [1, 1, 1], stone);
    wall.at([1, 2, 1], EAST).set([0; 3], stone.cut("x4/y0+4/z0+4"));
    wall.fill([0, 2, 1], [0, top, 1], stone);
    wall.set([0, top + 1, 1], ChimneyPot);
}

/// A lean-to roof on posts, from x = `from` to `to` along a wall.
pub(super) fn lean_to(wall: Plot, from: i32, to: i32, material: Mat) {
    wall.fill([from, 3, 1], [to, 3, 1], material.cut("x4/y2+2/z0+4"));
    wall.fill([from, 3, 2], [to, 3, 2], material.cut("x4/y0+2/z0+4"));
    for x in [from, to] {
        wall.fill([x, 0, 2], [x, 2, 2], Post.of(DarkPlanks));
    }
}
