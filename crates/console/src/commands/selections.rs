//! The tools that work on a box of cells, the clipboard, and the mirror.

use glam::IVec3;
use tetravox_chunk::{Block, Region};
use tetravox_edit::{Action, Mirror, Paste};
use tetravox_shape::{Axis, Symmetry};

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::{AXES, SIDES};

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "box",
        parameters: "X Y Z X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Builds four walls, a floor and a ceiling.",
        run: |call| outline(call, |region, block| Action::Shell { region, block }),
    },
    Command {
        name: "walls",
        parameters: "X Y Z X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Builds four walls.",
        run: |call| outline(call, |region, block| Action::Walls { region, block }),
    },
    Command {
        name: "line",
        parameters: "X Y Z X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Builds a straight line from one cell to the other.",
        run: line,
    },
    Command {
        name: "replace",
        parameters: "X Y Z X Y Z OLD NEW",
        help: "Puts one material in place of another, and keeps the shapes.",
        run: replace,
    },
    Command {
        name: "move",
        parameters: "X Y Z X Y Z DX DY DZ",
        help: "Moves a region's blocks.",
        run: shift,
    },
    Command {
        name: "stack",
        parameters: "X Y Z X Y Z east|west|up|down|south|north [COPIES]",
        help: "Repeats a region's blocks side by side.",
        run: stack,
    },
    Command {
        name: "turn",
        parameters: "X Y Z X Y Z 90|180|270 [x|y|z]",
        help: "Turns a region's blocks anticlockwise about their middle, and about y unless told.",
        run: turn,
    },
    Command {
        name: "flip",
        parameters: "X Y Z X Y Z x|y|z",
        help: "Reverses a region's blocks along an axis.",
        run: flip,
    },
    Command { name: "copy", parameters: "X Y Z X Y Z", help: "Copies a region to the clipboard.", run: copy },
    Command { name: "cut", parameters: "X Y Z X Y Z", help: "Copies a region, and clears it.", run: cut },
    Command {
        name: "paste",
        parameters: "X Y Z [90|180|270] [x|y|z] [air]",
        help: "Puts the clipboard's lowest corner at a cell: turned about y, then flipped, and with its air if told.",
        run: paste,
    },
    Command {
        name: "mirror",
        parameters: "x|y|z|xz|four|off [X Y Z]",
        help: "Repeats what is built from now on across planes through a point, or four ways around it.",
        run: mirror,
    },
];

const QUARTER_TURNS: &[(&str, usize)] = &[("0", 0), ("90", 1), ("180", 2), ("270", 3), ("-90", 3)];

fn turned(axis: Axis, quarters: usize) -> Symmetry {
    std::iter::repeat_n(Symmetry::turn(axis), quarters).fold(Symmetry::IDENTITY, Symmetry::then)
}

fn outline(call: &mut Call<'_>, action: fn(Region, Block) -> Action) -> Result {
    let (region, block) = (call.words.region()?, call.block()?);
    call.build(action(region, block))
}

fn line(call: &mut Call<'_>) -> Result {
    let (from, to, block) = (call.words.cell()?, call.words.cell()?, call.block()?);
    call.build(Action::Line { from, to, block })
}

fn replace(call: &mut Call<'_>) -> Result {
    let (region, old, new) = (call.words.region()?, call.material()?, call.material()?);
    call.build(Action::Replace { region, old, new })
}

fn shift(call: &mut Call<'_>) -> Result {
    let region = call.words.region()?;
    let step = IVec3::new(call.words.integer("DX")?, call.words.integer("DY")?, call.words.integer("DZ")?);
    call.build(Action::Move {
        region,
        symmetry: Symmetry::IDENTITY,
        corner: region.min() + step,
        paste: Paste::SkipAir,
    })
}

fn stack(call: &mut Call<'_>) -> Result {
    let (region, towards) = (call.words.region()?, call.words.choice("the direction", SIDES)?);
    let copies = if call.words.is_empty() { 1 } else { call.words.count_within("COPIES", 1..=1 << 20)? };
    call.build(Action::Stack { region, towards, copies })
}

fn turn(call: &mut Call<'_>) -> Result {
    let (region, quarters) = (call.words.region()?, call.words.choice("the angle", QUARTER_TURNS)?);
    let axis = call.words.option(AXES).unwrap_or(Axis::Y);
    call.build(Action::Transform { region, symmetry: turned(axis, quarters) })
}

fn flip(call: &mut Call<'_>) -> Result {
    let (region, axis) = (call.words.region()?, call.words.choice("the axis", AXES)?);
    call.build(Action::Transform { region, symmetry: Symmetry::mirror(axis) })
}

fn copy(call: &mut Call<'_>) -> Result {
    let region = call.words.region()?;
    call.perform(Action::Copy(region)).map(drop)
}

fn cut(call: &mut Call<'_>) -> Result {
    let region = call.words.region()?;
    call.build(Action::Cut(region))
}

fn paste(call: &mut Call<'_>) -> Result {
    let corner = call.words.cell()?;
    let turn = turned(Axis::Y, call.words.option(QUARTER_TURNS).unwrap_or(0));
    let flip = call.words.option(AXES).map_or(Symmetry::IDENTITY, Symmetry::mirror);
    let paste = if call.words.flag("air") { Paste::WithAir } else { Paste::SkipAir };
    call.build(Action::Paste { symmetry: turn.then(flip), corner, paste })
}

fn mirror(call: &mut Call<'_>) -> Result {
    let planes: [(_, &[Axis]); 6] = [
        ("x", &[Axis::X]),
        ("y", &[Axis::Y]),
        ("z", &[Axis::Z]),
        ("xz", &[Axis::X, Axis::Z]),
        ("four", &[]),
        ("off", &[]),
    ];
    let mirror = if call.words.flag("off") {
        None
    } else {
        let (axes, point) = (call.words.choice("the kind", &planes)?, call.words.point()?);
        Some(if axes.is_empty() { Mirror::four_way(point) } else { Mirror::across(axes, point) })
    };
    call.perform(Action::SetMirror(mirror)).map(drop)
}
