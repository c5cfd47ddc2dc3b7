//! The tools that work on one block, which a ray picks as a builder's eye would.

use serde_json::json;
use tetravox_chunk::{Block, Ray, Region};
use tetravox_edit::{Aim, Family, Plan, Sculpt, matching_shapes};
use tetravox_shape::Shape;

use super::Command;
use super::probes::USUAL_REACH;
use crate::ConsoleError;
use crate::call::Call;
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
        parameters: "X Y Z DX DY DZ push|pull|bevel",
        help: "Moves the face that a ray meets, or bevels the nearest edge or corner, by a quarter.",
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
    call.words.end()?;
    let placement = aim(call, ray)?.placement(call.world, family);
    call.build(
        &placement.ok_or_else(|| refused("there is no free cell in front of that face"))?.plan(material),
    )
}

fn paint(call: &mut Call<'_>) -> Result {
    let (ray, material, is_fill) = (call.words.ray()?, call.material()?, call.words.flag("fill"));
    call.words.end()?;
    let aim = aim(call, ray)?;
    call.build(&if is_fill { aim.paint_fill(material) } else { aim.paint(material) })
}

fn sculpt(call: &mut Call<'_>) -> Result {
    let strokes = [("push", Sculpt::Push), ("pull", Sculpt::Pull), ("bevel", Sculpt::Bevel)];
    let (ray, stroke) = (call.words.ray()?, call.words.choice("the stroke", &strokes)?);
    call.words.end()?;
    let plan = aim(call, ray)?.sculpt(call.world, stroke);
    call.build(&plan.ok_or_else(|| refused("the table has no shape for that stroke: try another face"))?)
}

fn offer_matches(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    let material = if call.words.is_empty() { None } else { Some(call.material()?) };
    call.words.end()?;
    load_around(call, cell.into())?;
    let shapes = matching_shapes(call.world, cell, OFFERS);
    let Some(material) = material else {
        let offer = |shape: Shape| json!({ "shape": shape.id(), "form": shape.to_string() });
        return shapes.into_iter().try_for_each(|shape| call.answer(offer(shape)));
    };
    let &best = shapes.first().ok_or_else(|| refused("no shaped block leads into that cell"))?;
    call.build(&Plan::from_iter([(cell, Block::new(best, material))]))
}

fn aim(call: &mut Call<'_>, ray: Ray) -> Result<Aim> {
    let crossing = call.world.read_cast(ray, USUAL_REACH)?;
    let crossing =
        crossing.ok_or_else(|| refused(format!("the ray meets nothing within {USUAL_REACH} blocks")))?;
    load_around(call, crossing.cell.into())?;
    Ok(Aim::new(ray, crossing))
}

/// These tools look at the cells near their own, and see only what is loaded.
fn load_around(call: &mut Call<'_>, region: Region) -> Result {
    Ok(call.world.load(region.grown(2).intersection(Region::WORLD).unwrap_or(region))?)
}

fn refused(reason: impl Into<String>) -> ConsoleError {
    ConsoleError::Refused(reason.into())
}
