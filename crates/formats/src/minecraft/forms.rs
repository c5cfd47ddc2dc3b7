//! The shape of a block state.

use std::str::FromStr;

use tetravox_shape::{Axis, Extent, Shape, Symmetry};

use super::state::State;
use crate::stairs::{INNER_STAIRS, OUTER_STAIRS};

/// A rule that gives each state of a block its shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Cube,
    Skip,
    /// Left out, but for the water that it always stands in.
    Submerged,
    Stairs,
    Slab,
    Layers,
    Liquid,
    Trapdoor,
    Door,
    Gate,
    Fence,
    Wall,
    Rod,
    Torch,
    Lantern,
    /// A stand-in, drawn for a block that faces west.
    Like(Shape),
}

const NAMED: [(&str, Form); 15] = [
    ("cube", Form::Cube),
    ("skip", Form::Skip),
    ("submerged", Form::Submerged),
    ("stairs", Form::Stairs),
    ("slab", Form::Slab),
    ("layers", Form::Layers),
    ("liquid", Form::Liquid),
    ("trapdoor", Form::Trapdoor),
    ("door", Form::Door),
    ("gate", Form::Gate),
    ("fence", Form::Fence),
    ("wall", Form::Wall),
    ("rod", Form::Rod),
    ("torch", Form::Torch),
    ("lantern", Form::Lantern),
];

impl FromStr for Form {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let named = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|&(_, form)| form);
        named.or_else(|| text.parse().ok().map(Self::Like)).ok_or_else(|| {
            format!("{text:?} is neither a shape nor one of {}", NAMED.map(|(name, _)| name).join(", "))
        })
    }
}

impl Form {
    /// The shape, and whether it is the state's true one.
    pub(super) fn shape(self, state: &State) -> (Shape, bool) {
        let placed = |shape: Shape| shape.transformed(facing(state)).transformed(half(state));
        let open = state.get("open") == "true";
        match self {
            Self::Cube => (Shape::CUBE, true),
            Self::Skip | Self::Submerged => (Shape::AIR, false),
            Self::Stairs => {
                let (shape, exact) = stairs(state.get("shape"));
                (placed(shape), exact)
            }
            Self::Slab if state.get("type") == "double" || state.name.contains("double_") => {
                (Shape::CUBE, true)
            }
            Self::Slab => (Shape::SLAB.transformed(half(state)), true),
            Self::Layers => {
                let eighths: u8 = state.get("layers").parse().unwrap_or(1).clamp(1, 8);
                (cuboid([4, eighths.div_ceil(2), 4]), eighths.is_multiple_of(2))
            }
            Self::Liquid => match state.get("level").parse::<u8>() {
                Ok(level @ 1..8) => (cuboid([4, (8 - level).div_ceil(2), 4]), false),
                _ => (Shape::CUBE, true),
            },
            Self::Trapdoor if open => (placed(panel_behind()), false),
            Self::Trapdoor => (placed(cuboid([4, 1, 4])), false),
            Self::Door if open && state.get("hinge") == "right" => (placed(Shape::PANEL), false),
            Self::Door if open => (placed(mirrored(Shape::PANEL, Axis::Z)), false),
            Self::Door => (placed(panel_behind()), false),
            Self::Gate if open => (cuboid([1, 4, 1]), false),
            Self::Gate if matches!(state.get("facing"), "east" | "west") => (cuboid([1, 3, 4]), false),
            Self::Gate => (cuboid([4, 3, 1]), false),
            Self::Fence => (joined(state, 1), false),
            Self::Wall => (joined(state, 2), false),
            Self::Rod => (rod(state), false),
            Self::Torch => (placed(mirrored(cuboid([1, 3, 1]), Axis::X)), false),
            Self::Lantern => (cuboid([2, 2, 2]).transformed(half(state)), false),
            Self::Like(shape) => (placed(shape), false),
        }
    }
}

/// Stairs whose tall side is west. Left is then south.
fn stairs(corner: &str) -> (Shape, bool) {
    match corner {
        "outer_right" => (OUTER_STAIRS, false),
        "outer_left" => (mirrored(OUTER_STAIRS, Axis::Z), false),
        "inner_right" => (INNER_STAIRS, true),
        "inner_left" => (mirrored(INNER_STAIRS, Axis::Z), true),
        _ => (Shape::STAIRS, true),
    }
}

/// No shape is centred in its cell, so fences and walls move to the north-west corner of their cells. Their
/// arms to the east and the south then reach the next post.
fn joined(state: &State, thickness: u8) -> Shape {
    let reaches = |side| matches!(state.get(side), "true" | "low" | "tall");
    match (reaches("east"), reaches("south")) {
        (true, true) => {
            let gap = cuboid([4 - thickness, 4, 4 - thickness]);
            mirrored(mirrored(gap, Axis::X), Axis::Z).inverted()
        }
        (true, false) => cuboid([4, 4, thickness]),
        (false, true) => cuboid([thickness, 4, 4]),
        (false, false) => cuboid([thickness, 4, thickness]),
    }
}

fn rod(state: &State) -> Shape {
    match (state.get("axis"), state.get("facing")) {
        ("x", _) | (_, "east" | "west") => cuboid([4, 1, 1]),
        ("z", _) | (_, "north" | "south") => cuboid([1, 1, 4]),
        _ => Shape::POST,
    }
}

/// A panel on the east side, where a block that faces west has its back.
fn panel_behind() -> Shape {
    mirrored(cuboid([1, 4, 4]), Axis::X)
}

/// The turn that takes west to the state's `facing`.
fn facing(state: &State) -> Symmetry {
    let turns = match state.get("facing") {
        "west" => 0,
        "south" => 1,
        "east" => 2,
        _ => 3,
    };
    (0..turns).fold(Symmetry::IDENTITY, |turned, _| turned.then(Symmetry::turn(Axis::Y)))
}

fn half(state: &State) -> Symmetry {
    let is_top = state.get("half") == "top" || state.get("type") == "top" || state.get("hanging") == "true";
    if is_top { Symmetry::mirror(Axis::Y) } else { Symmetry::IDENTITY }
}

fn mirrored(shape: Shape, axis: Axis) -> Shape {
    shape.transformed(Symmetry::mirror(axis))
}

/// A box at the cell's lowest corner, in quarters.
fn cuboid(lengths: [u8; 3]) -> Shape {
    Shape::new(lengths.map(|length| Extent::new(length, 0, false).unwrap_or(Extent::FULL)))
}
