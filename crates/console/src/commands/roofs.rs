//! Roofs and dormers.

use tetravox_edit::{Action, Brush, Cover, Pitch, RoofStyle};

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::Words;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "roof",
        parameters: "X Y Z X Y Z MATERIAL [hipped|gabled|cross_gabled] [RISE:RUN] [hollow]",
        help: "Adds a roof with its eaves on a region's lowest layer, hipped and at 1:1 unless told.",
        run: roof,
    },
    Command {
        name: "cover",
        parameters: "X Y Z X Y Z MATERIAL [hipped|gabled|cross_gabled] [RISE:RUN] [overhang CELLS] [courtyards]",
        help: "Roofs the outline of what stands in a region's top layer. Holes are closed, unless courtyards are asked for.",
        run: cover,
    },
    Command {
        name: "dormer",
        parameters: "X Y Z MATERIAL [WIDTH]",
        help: "Builds a dormer with walls of the material on the roof at a cell, 4 wide unless told.",
        run: dormer,
    },
];

const STYLES: &[(&str, RoofStyle)] = &[
    ("hipped", RoofStyle::Hipped),
    ("stepped", RoofStyle::Stepped),
    ("gabled", RoofStyle::Gabled),
    ("cross_gabled", RoofStyle::CrossGabled),
];

/// Reads the rest of the line, in any order. `own_option` reads one of the command's own, and says whether it has.
fn options(
    words: &mut Words<'_>,
    mut own_option: impl FnMut(&mut Words<'_>) -> Result<bool>,
) -> Result<(Pitch, RoofStyle)> {
    let names = Vec::from_iter(Pitch::ALL.iter().map(Pitch::to_string));
    let pitches = Vec::from_iter(names.iter().map(String::as_str).zip(Pitch::ALL.iter().copied()));
    let (mut style, mut pitch) = (RoofStyle::default(), Pitch::default());
    while !words.is_empty() {
        if let Some(chosen) = words.option(STYLES) {
            style = chosen;
        } else if !own_option(words)? {
            pitch = words.choice("the pitch", &pitches)?;
        }
    }
    Ok((pitch, style))
}

fn roof(call: &mut Call<'_>) -> Result {
    let (eaves, material, mut is_hollow) = (call.words.region()?, call.material()?, false);
    let (pitch, style) =
        options(&mut call.words, |words| Ok(words.flag("hollow").then(|| is_hollow = true).is_some()))?;
    let brush = Brush::roof(eaves, pitch, style);
    call.build(Action::Brush { brush: if is_hollow { brush.hollow() } else { brush }, material })
}

fn cover(call: &mut Call<'_>) -> Result {
    let (walls, material) = (call.words.region()?, call.material()?);
    let (mut overhang, mut has_courtyards) = (0, false);
    let (pitch, style) = options(&mut call.words, |words| {
        if words.flag("overhang") {
            overhang = if words.is_empty() || words.is_at_name() {
                1
            } else {
                words.count_within("CELLS", 0..=8)?
            };
        } else if words.flag("courtyards") {
            has_courtyards = true;
        } else {
            return Ok(false);
        }
        Ok(true)
    })?;
    let cover = Cover::new(walls, pitch, style).with_overhang(overhang);
    call.build(Action::Cover {
        cover: if has_courtyards { cover.with_courtyards() } else { cover },
        material,
    })
}

fn dormer(call: &mut Call<'_>) -> Result {
    let (cell, walls) = (call.words.cell()?, call.material()?);
    let width = if call.words.is_empty() { 4 } else { call.words.count_within("WIDTH", 4..=16)? };
    let pane = call.world.prop("pane")?;
    let window = call.world.materials().prop_block(pane);
    call.build(Action::Dormer { cell, width, walls, window })
}
