//! Shaping, painting and planting the ground, and flooding it.

use std::sync::Arc;

use glam::DVec3;
use tetravox_chunk::{Grid, Material};
use tetravox_edit::{Action, GroundBrush, Mask, Relief};

use crate::call::{Call, Command};
use crate::error::Result;
use crate::starters::plant_or_starter;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "raise",
        parameters: "X Y Z RADIUS [HEIGHT] [on MATERIAL] [slope LEAST MOST]",
        help: "Raises a hill around a point on the ground.",
        run: |call| relief(call, |call| Ok(Relief::Raise(blocks(call, "HEIGHT")?))),
    },
    Command {
        name: "lower",
        parameters: "X Y Z RADIUS [DEPTH] [on MATERIAL] [slope LEAST MOST]",
        help: "Sinks a hollow around a point on the ground.",
        run: |call| relief(call, |call| Ok(Relief::Lower(blocks(call, "DEPTH")?))),
    },
    Command {
        name: "smooth",
        parameters: "X Y Z RADIUS [on MATERIAL] [slope LEAST MOST]",
        help: "Evens out the ground around a point on it.",
        run: |call| relief(call, |_| Ok(Relief::Smooth)),
    },
    Command {
        name: "flatten",
        parameters: "X Y Z RADIUS [on MATERIAL] [slope LEAST MOST]",
        help: "Levels the ground around a point, at that point's height.",
        run: |call| relief(call, |_| Ok(Relief::Flatten)),
    },
    Command {
        name: "spray",
        parameters: "X Y Z RADIUS MATERIAL [MATERIAL…] [on MATERIAL] [slope LEAST MOST]",
        help: "Paints the ground with a material, or with a mix. One that is named twice gets twice the share.",
        run: spray,
    },
    Command {
        name: "scatter",
        parameters: "X Y Z RADIUS PERCENT PLANT [PLANT…] [on MATERIAL] [slope LEAST MOST]",
        help: "Stands props or starter blueprints, such as poppy or oak, on the ground at random.",
        run: scatter,
    },
    Command {
        name: "flood",
        parameters: "X Y Z [MATERIAL]",
        help: "Fills a hollow up to the top of a cell, with water unless told. It is refused if that would run out.",
        run: flood,
    },
    Command {
        name: "drain",
        parameters: "X Y Z",
        help: "Removes all the liquid that is joined to a cell's.",
        run: |call| {
            let cell = call.words.cell()?;
            call.build(Action::Drain(cell))
        },
    },
];

const MASKS: [&str; 2] = ["on", "slope"];
const LONGEST_LIST: usize = 64;

fn circle(call: &mut Call<'_>) -> Result<(DVec3, u16)> {
    Ok((call.words.point()?, call.words.count_within("RADIUS", 1..=250)?))
}

fn blocks(call: &mut Call<'_>, what: &str) -> Result<u8> {
    if is_at_end_or_mask(call) { Ok(1) } else { call.words.count_within(what, 1..=u8::MAX) }
}

fn is_at_end_or_mask(call: &Call<'_>) -> bool {
    call.words.is_empty() || MASKS.iter().any(|mask| call.words.clone().flag(mask))
}

/// One item, and all the others that come before a mask.
fn list<T>(call: &mut Call<'_>, item: fn(&mut Call<'_>) -> Result<T>) -> Result<Vec<T>> {
    let mut items = vec![item(call)?];
    while !is_at_end_or_mask(call) {
        if items.len() == LONGEST_LIST {
            return Err(call.words.misuse(format!("a mix may have up to {LONGEST_LIST} names")));
        }
        items.push(item(call)?);
    }
    Ok(items)
}

fn mask(call: &mut Call<'_>) -> Result<Mask> {
    let mut mask = Mask::new();
    loop {
        mask = if call.words.flag("on") {
            mask.on(call.material()?)
        } else if call.words.flag("slope") {
            let least = call.words.count_within("LEAST", 0..=90)?;
            mask.slope(least..=call.words.count_within("MOST", least..=90)?)
        } else {
            return Ok(mask);
        };
    }
}

fn dab(call: &mut Call<'_>, center: DVec3, brush: GroundBrush) -> Result {
    let brush = brush.masked(mask(call)?);
    call.build(Action::Dab { brush, center })
}

fn relief(call: &mut Call<'_>, read: fn(&mut Call<'_>) -> Result<Relief>) -> Result {
    let ((center, radius), relief) = (circle(call)?, read(call)?);
    dab(call, center, GroundBrush::relief(relief, radius))
}

fn spray(call: &mut Call<'_>) -> Result {
    let ((center, radius), mix): (_, Vec<Material>) = (circle(call)?, list(call, |call| call.material())?);
    if !mix.iter().all(|material| material.is_solid()) {
        return Err(call.words.misuse("the ground can be painted only with solid materials"));
    }
    dab(call, center, GroundBrush::paint(mix, radius))
}

fn scatter(call: &mut Call<'_>) -> Result {
    let ((center, radius), percent) = (circle(call)?, call.words.count_within("PERCENT", 1..=100)?);
    let plants: Vec<Arc<Grid>> = list(call, |call| {
        let name = call.words.required("PLANT")?;
        plant_or_starter(call.world, name).map(Arc::new)
    })?;
    dab(call, center, GroundBrush::scatter(plants, percent, radius))
}

fn flood(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    let material = call.material_or_water()?;
    call.build(Action::Flood { cell, material })
}
