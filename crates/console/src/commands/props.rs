//! Placing, using and making props.

use std::collections::BTreeMap;

use serde_json::json;
use tetravox_chunk::{Block, PlacedProp, PropDef, nearest_name};
use tetravox_edit::{Action, facing};
use tetravox_materials::builtin_props;

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::SIDES;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "prop",
        parameters: "X Y Z PROP [MATERIAL] [north|south|east|west|up|down] [STATE]",
        help: "Puts a prop, which faces south unless told. A sign with a text is \"sign:The text\".",
        run: put,
    },
    Command { name: "use", parameters: "X Y Z", help: "Opens or shuts the prop in a cell.", run: use_prop },
    Command {
        name: "shrink",
        parameters: "X Y Z X Y Z PROP [RESOLUTION] [STATE]",
        help: "Makes a prop of a region's blocks. If there is one of that name, every copy follows.",
        run: shrink,
    },
    Command {
        name: "expand",
        parameters: "X Y Z X Y Z",
        help: "Builds the prop in the first cell at full size, with its lowest corner at the second.",
        run: expand,
    },
    Command {
        name: "props",
        parameters: "",
        help: "Lists the built-in props and the world's own.",
        run: list,
    },
];

fn put(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    let prop = call.world.prop(call.words.required("PROP")?)?;
    let materials = call.world.materials().clone();
    let names = materials.prop_definition(prop).states.iter().map(|state| state.name.as_str());
    let (states, mut block) = (Vec::from_iter(names.zip(0..)), materials.prop_block(prop));
    let (mut placed, mut has_material) = (PlacedProp::new(prop), false);
    while !call.words.is_empty() {
        if let Some(side) = call.words.option(SIDES) {
            placed = PlacedProp::new(prop).in_state(placed.state()).transformed(facing(side));
        } else if let Some(state) = call.words.option(&states) {
            placed = placed.in_state(state);
        } else if std::mem::replace(&mut has_material, true) || is_nearer_to_option(call, &states) {
            let choices = SIDES.iter().map(|&(side, _)| (side, 0)).chain(states.iter().copied());
            call.words.choice("the facing or the state", &Vec::from_iter(choices))?;
        } else {
            block = call.material()?.into();
        }
    }
    if block.is_air() {
        return Err(call.words.misuse("a prop cannot be made of air"));
    }
    call.build(Action::SetProp { cell, block: Block::from_prop(placed, block.material(), block.fill()) })
}

/// Whether the next word is more like a side or a state than like any material.
fn is_nearer_to_option(call: &Call<'_>, states: &[(&str, usize)]) -> bool {
    let word = call.words.clone().next().unwrap_or_default().to_lowercase();
    let options = || SIDES.iter().map(|side| side.0).chain(states.iter().map(|state| state.0));
    let materials = call.world.materials().iter().map(|(_, definition)| definition.name.as_str());
    !word.starts_with('#')
        && call.world.materials().find(&word).is_none()
        && nearest_name(&word, materials.chain(options()))
            .is_some_and(|nearest| options().any(|option| option == nearest))
}

fn use_prop(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    call.build(Action::Use(cell))
}

fn shrink(call: &mut Call<'_>) -> Result {
    let (region, name) = (call.words.region()?, call.words.required("PROP")?.to_owned());
    let has_resolution = call.words.is_at_number();
    let resolution = has_resolution
        .then(|| call.words.count_within("RESOLUTION", 1..=PropDef::MAX_RESOLUTION))
        .transpose()?;
    let state = call.words.next().map(str::to_owned);
    call.perform(Action::Shrink { region, name, resolution, state }).map(drop)
}

fn expand(call: &mut Call<'_>) -> Result {
    let (cell, corner) = (call.words.cell()?, call.words.cell()?);
    call.build(Action::Expand { cell, corner })
}

fn list(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    let (builtin, own) = (builtin_props(), call.world.materials().clone());
    let all = builtin
        .props()
        .chain(own.props())
        .map(|(_, definition)| definition)
        .filter(|definition| definition.text().is_none());
    for (name, definition) in BTreeMap::from_iter(all.map(|definition| (&definition.name, definition))) {
        let states = Vec::from_iter(definition.states.iter().map(|state| &state.name));
        call.answer(json!({ "prop": name, "size": definition.size(0).to_array(), "states": states }))?;
    }
    Ok(())
}
