//! Watchtowers and windmills.

use tetravox_shape::internal::SymmetryExt;
use tetravox_shape::{Axis, Symmetry};

use super::furniture::ladder;
use super::kit::Item::*;
use super::kit::Mat::{self, *};
use super::plot::{Plot, Room, SOUTH};
use super::roof::{self, EVEN, HIP, Roof, STEEP};
use super::round::Octagon;
use super::{Kind, Style, walls, yard};

pub(super) fn tower(plot: Plot) {
    let palette = plot.palette;
    let is_mill = plot.chance(if palette.style == Style::Timber { 0.6 } else { 0.25 });
    let top = if is_mill { plot.roll(10, 12) } else { plot.roll(11, 16) };
    let is_square = !is_mill && matches!(palette.style, Style::Timber | Style::Log);
    let outline = if is_square { Octagon { radius: 2, diagonal: 5 } } else { Octagon::new(3) };
    let material = match palette.style {
        Style::Log => Planks,
        Style::Timber if is_mill => plot.pick(&[Plaster, Brick]),
        Style::Timber => palette.masonry,
        _ => palette.wall,
    };
    shaft(plot, outline, top, material);
    let deck = plot.at([0, top, 0], SOUTH);
    match (is_mill, is_square) {
        (true, _) => mill(deck, outline),
        (_, true) => lookout(deck),
        _ => battlements(deck, outline, material),
    }
    ladder(plot.at([0, 1, 1 - outline.radius], SOUTH), top - 1);
    yard::path(plot, 0, outline.radius + 1, Kind::Tower.radius());
}

/// Hollow walls on a battered base, with a door, windows and a lit landing every few layers.
fn shaft(plot: Plot, outline: Octagon, top: i32, material: Mat) {
    let (palette, radius) = (plot.palette, outline.radius);
    outline.wall(plot, [1, 3], palette.footing);
    outline.wall(plot, [4, top], material);
    for y in (0..top - 2).step_by(4) {
        plot.set([1, y + 1, -1], plot.pick(&[Barrel, Crate]));
        plot.set([1, y + 2, -1], Lantern);
        plot.set([-1, y + 1, 1], plot.pick(&[Chest, Sack, Stool]));
        if y > 0 {
            outline.floor(plot, y, palette.trim);
            plot.around().into_iter().for_each(|side| walls::window(side.at([0, y + 2, radius], SOUTH)));
        }
    }
    walls::door(plot.at([0, 0, radius], SOUTH));
    outline.grown(1).pyramid(plot, 1.0, 1.0, palette.footing);
}

/// A railed wooden gallery under a hipped roof.
fn lookout(deck: Plot) {
    deck.fill([-3, 0, -3], [3, 0, 3], DarkPlanks);
    for side in deck.around() {
        side.fill([-2, 1, 3], [2, 1, 3], Railing);
        side.fill([3, 1, 3], [3, 3, 3], DarkPlanks.cut("x2+1/y4/z2+1"));
        [-2, 0, 2].into_iter().for_each(|x| side.set([x, -1, 3], Bracket.of(DarkPlanks)));
        side.set([0, 3, 3], Lamp.cut("x2/y2f/z2"));
    }
    let roof = Roof { room: Room::new([-3, 0, -3], [3, 3, 3]), sides: [HIP; 4] };
    roof::pitched(deck, &[roof], deck.pick(&[EVEN, STEEP]));
}

/// A corbelled parapet around a beacon. In the desert that is under a dome.
fn battlements(deck: Plot, outline: Octagon, material: Mat) {
    let (rim, trim) = (outline.grown(1), deck.palette.trim);
    rim.floor(deck, 0, trim);
    rim.wall(deck, [1, 1], material);
    for side in deck.around() {
        for half in side.mirrored() {
            half.fill([0, -1, 4], [1, -1, 4], trim.cut("x4/y0+4f/z0+4"));
            half.set([2, -1, 3], trim.cut("x0+4f/y0+4/z0+4f/inv"));
            half.set([2, -1, 4], trim.cut("x0+4/y0+4f/z0+4"));
            half.set([1, 2, 4], material.cut("x4/y3+1/z3+1"));
        }
        side.set([3, -1, 3], trim.cut("x0+4/y0+4f/z0+4"));
        side.set([3, 2, 3], material.cut("x0+4/y4/z0+4"));
    }
    deck.fill([0, 1, 0], [0, 2, 0], Pillar.of(trim));
    deck.set([0, 3, 0], Lamp);
    if deck.palette.style == Style::Adobe {
        for side in deck.around() {
            side.fill([1, 1, 1], [1, 3, 1], material.cut("x2f/y4/z2f"));
        }
        deck.fill([-1, 4, -1], [1, 4, 1], trim);
        roof::dome(deck.at([0, 5, 0], SOUTH), 1);
    } else {
        deck.set([0, 4, 0], Campfire);
    }
}

/// A conical cap, and four sails set as a saltire.
fn mill(deck: Plot, outline: Octagon) {
    let material = if deck.palette.style == Style::Adobe { Thatch } else { deck.palette.roof };
    outline.floor(deck, 0, DarkPlanks);
    outline.wall(deck, [1, 2], deck.palette.upper);
    deck.set([1, 1, 1], Lantern);
    for side in deck.around() {
        walls::lamp(side.at([0, 0, outline.radius], SOUTH), 0, 2);
    }
    outline.grown(1).pyramid(deck.at([0, 3, 0], SOUTH), 1.0, 4.0, material);
    deck.set([0, 7, 0], Peak.of(material));
    let hub = deck.at([0, 1, 6], SOUTH);
    // Right triangles a quarter thick, named for the corner that they fill.
    let [low_left, low_right, high_left, high_right] =
        ["x0+4/y0+4/z1f", "x0+4f/y0+4/z1f", "x0+4/y0+4f/z1f", "x0+4f/y0+4f/z1f"]
            .map(|shape| Plaster.cut(shape));
    for arm in (0..4).map(|turns| hub.transformed(Symmetry::quarter_turns(Axis::Z, turns))) {
        for step in 1..=5 {
            arm.set([step, step, 0], DarkPlanks.cut("x0+4f/y0+4/z1"));
            arm.set([step, step - 1, 0], DarkPlanks.cut("x0+4/y0+4f/z1"));
        }
        for step in 2..=4 {
            arm.set([step + 1, step, -1], Plaster.cut("x4/y4/z1f"));
            arm.set([step + 1, step - 1, -1], if step == 2 { high_right } else { Plaster.cut("x4/y4/z1f") });
            arm.set([step + 2, step - 1, -1], high_left);
            arm.set([step, step, -1], low_right);
        }
        arm.set([6, 4, -1], low_left);
    }
    hub.set([0; 3], DarkPlanks.cut("x4/y4/z2"));
    hub.fill([0, 0, -2], [0, 0, -1], DarkPlanks);
}
