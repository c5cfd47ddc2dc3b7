//! The tools that work on a box of cells, the clipboard, and the mirror.

use tetravox_chunk::Block;
use tetravox_edit::{Mirror, Paste, Plan, Selection};
use tetravox_shape::{Axis, Face, Symmetry};

use super::Command;
use crate::ConsoleError;
use crate::call::Call;
use crate::error::Result;
use crate::words::AXES;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "box",
        parameters: "X Y Z X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Builds four walls, a floor and a ceiling.",
        run: |call| outline(call, Selection::shell),
    },
    Command {
        name: "walls",
        parameters: "X Y Z X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Builds four walls.",
        run: |call| outline(call, Selection::walls),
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

fn selection(call: &mut Call<'_>) -> Result<Selection> {
    Ok(Selection::new(call.words.region()?)?)
}

fn turned(axis: Axis, quarters: usize) -> Symmetry {
    std::iter::repeat_n(Symmetry::turn(axis), quarters).fold(Symmetry::IDENTITY, Symmetry::then)
}

fn outline(call: &mut Call<'_>, tool: fn(Selection, Block) -> Plan) -> Result {
    let (selection, block) = (selection(call)?, call.block()?);
    call.words.end()?;
    call.build(&tool(selection, block))
}

fn line(call: &mut Call<'_>) -> Result {
    let (from, to, block) = (call.words.cell()?, call.words.cell()?, call.block()?);
    call.words.end()?;
    call.build(&Plan::line(from, to, block)?)
}

fn replace(call: &mut Call<'_>) -> Result {
    let (selection, old, new) = (selection(call)?, call.material()?, call.material()?);
    call.words.end()?;
    call.apply(&selection.replace(call.world, old, new)?)
}

fn shift(call: &mut Call<'_>) -> Result {
    let selection = selection(call)?;
    let step = [call.words.integer("DX")?, call.words.integer("DY")?, call.words.integer("DZ")?];
    call.words.end()?;
    call.apply(&selection.moved(call.world, step.into())?)
}

fn stack(call: &mut Call<'_>) -> Result {
    let faces = Vec::from_iter(["west", "east", "down", "up", "north", "south"].into_iter().zip(Face::ALL));
    let (selection, face) = (selection(call)?, call.words.choice("the direction", &faces)?);
    let copies = if call.words.is_empty() { 1 } else { call.words.count_within("COPIES", 1..=1 << 20)? };
    call.words.end()?;
    call.build(&selection.stacked(call.world, face, copies)?)
}

fn turn(call: &mut Call<'_>) -> Result {
    let (selection, quarters) = (selection(call)?, call.words.choice("the angle", QUARTER_TURNS)?);
    let axis = call.words.option(AXES).unwrap_or(Axis::Y);
    call.words.end()?;
    call.apply(&selection.transformed(call.world, turned(axis, quarters))?)
}

fn flip(call: &mut Call<'_>) -> Result {
    let (selection, axis) = (selection(call)?, call.words.choice("the axis", AXES)?);
    call.words.end()?;
    call.apply(&selection.transformed(call.world, Symmetry::mirror(axis))?)
}

fn copy(call: &mut Call<'_>) -> Result {
    let selection = selection(call)?;
    call.words.end()?;
    call.console.set_clipboard(selection.copy(call.world)?);
    Ok(())
}

fn cut(call: &mut Call<'_>) -> Result {
    let selection = selection(call)?;
    call.words.end()?;
    let (grid, plan) = selection.cut(call.world)?;
    call.apply(&plan).map(|()| call.console.set_clipboard(grid))
}

fn paste(call: &mut Call<'_>) -> Result {
    let corner = call.words.cell()?;
    let turn = turned(Axis::Y, call.words.option(QUARTER_TURNS).unwrap_or(0));
    let flip = call.words.option(AXES).map_or(Symmetry::IDENTITY, Symmetry::mirror);
    let paste = if call.words.flag("air") { Paste::WithAir } else { Paste::SkipAir };
    call.words.end()?;
    let empty = || ConsoleError::Refused("the clipboard is empty: copy or cut first".into());
    let grid = call.console.clipboard().ok_or_else(empty)?.transformed(turn.then(flip));
    call.build(&Plan::paste(&grid, corner, paste)?)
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
    call.words.end()?;
    call.console.set_mirror(mirror);
    Ok(())
}
