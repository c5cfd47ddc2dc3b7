//! The tools that work on one block, which a ray picks as a builder's eye would.

use serde_json::json;
use tetravox_chunk::Region;
use tetravox_edit::{Action, Family, Sculpt, matching_solids};
use tetravox_shape::Solid;

use crate::call::{Call, Command};
use crate::error::Result;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "place",
        parameters: "X Y Z DX DY DZ MATERIAL [FAMILY]",
        help: "Puts a piece where a ray meets a block, turned as a click would turn it.",
        run: place,
    },
    Command {
        name: "paint",
        parameters: "X Y Z DX DY DZ MATERIAL [fill]",
        help: "Changes the material that a ray meets, or that of the rest of its cell.",
        run: paint,
    },
    Command {
        name: "sculpt",
        parameters: "X Y Z DX DY DZ push|pull|bevel [corner|shared]",
        help: "Moves the face that a ray meets, or bevels the nearest edge or corner, by a quarter. With \
               `corner` it moves only the nearest corner, and with `shared` the neighbours follow.",
        run: sculpt,
    },
    Command {
        name: "match",
        parameters: "X Y Z [MATERIAL]",
        help: "Lists the shapes that continue a cell's neighbours, best first, or puts the best there.",
        run: offer_matches,
    },
];

const OFFERS: usize = 9;

fn place(call: &mut Call<'_>) -> Result {
    let (ray, material) = (call.words.ray()?, call.material()?);
    let families = Vec::from_iter(Family::ALL.iter().map(|&family| (family.name(), family)));
    let family = if call.words.is_empty() { Family::Cube } else { call.words.choice("FAMILY", &families)? };
    call.build(Action::Place { ray, material, family })
}

fn paint(call: &mut Call<'_>) -> Result {
    let (ray, material, is_fill) = (call.words.ray()?, call.material()?, call.words.flag("fill"));
    call.build(if is_fill {
        Action::PaintFill { ray, fill: material }
    } else {
        Action::Paint { ray, material }
    })
}

fn sculpt(call: &mut Call<'_>) -> Result {
    let strokes = [("push", Sculpt::Push), ("pull", Sculpt::Pull), ("bevel", Sculpt::Bevel)];
    let (ray, stroke) = (call.words.ray()?, call.words.choice("the stroke", &strokes)?);
    let stroke = match (stroke, call.words.option(&[("corner", false), ("shared", true)])) {
        (_, None) => stroke,
        (Sculpt::Push, Some(false)) => Sculpt::PushCorner,
        (Sculpt::Push, Some(true)) => Sculpt::PushSharedCorner,
        (Sculpt::Pull, Some(false)) => Sculpt::PullCorner,
        (Sculpt::Pull, Some(true)) => Sculpt::PullSharedCorner,
        _ => return Err(call.words.misuse("a corner can be pushed or pulled")),
    };
    call.build(Action::Sculpt { ray, stroke })
}

fn offer_matches(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    if !call.words.is_empty() {
        let material = call.material()?;
        return call.build(Action::Match { cell, material });
    }
    call.world.load(Region::from(cell).grown(2).intersection(Region::WORLD).unwrap_or(cell.into()))?;
    let offer = |solid: Solid| json!({ "shape": solid.nearest_shape().id(), "form": solid.to_string() });
    matching_solids(call.world, cell, OFFERS).into_iter().try_for_each(|solid| call.answer(offer(solid)))
}
