//! Queries about one cell or one ray.

use serde_json::{Value, json};
use tetravox_chunk::{Block, Crossing, Materials};
use tetravox_edit::Action;
use tetravox_shape::{Axis, Face, Section};

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::{AXES, SIDES};

pub(super) const COMMANDS: &[Command] = &[
    Command { name: "get", parameters: "X Y Z", help: "Tells the block in a cell.", run: get },
    Command {
        name: "light",
        parameters: "X Y Z",
        help: "Tells the sky and lamp light in a cell.",
        run: light,
    },
    Command {
        name: "ray",
        parameters: "X Y Z DX DY DZ [REACH]",
        help: "Tells where a ray first meets something solid, within 256 blocks or REACH.",
        run: ray,
    },
];

const LONGEST_REACH: f64 = 65_536.0;

/// The fields of a block's JSON object, without the braces.
pub(super) fn block_fields(block: Block, materials: &Materials) -> String {
    let [material, fill] = [block.material(), block.fill()].map(|part| json!(materials.name(part)));
    let mut fields = format!(r#""material":{material},"shape":{},"fill":{fill}"#, block.shape().id());
    let mut add = |key: &str, value: Value| fields += &format!(r#","{key}":{value}"#);
    if block.solid().shape().is_none() {
        add("solid", json!(block.solid().to_string()));
    }
    if block.grain() != Axis::Y {
        add("grain", json!(AXES[block.grain().index()].0));
    }
    if block.reveal() != Section::EMPTY {
        add("reveal", json!(f64::from(block.reveal().area()) / 32.0));
    }
    if block.is_spring() {
        add("spring", json!(true));
    } else if block.liquid().is_some() && block.liquid_height() < 1.0 {
        add("level", json!((block.liquid_height() * 1e4).round() / 1e4));
    }
    if let Some(placed) = block.prop() {
        let definition = materials.prop_definition(placed.prop());
        add("prop", json!(definition.base_name()));
        add("state", json!(definition.state(placed.state()).name));
        add("facing", json!(SIDES[placed.symmetry().face(Face::PosZ).index()].0));
        if definition.size(placed.state()).element_product() > 1 {
            add("part", json!(placed.part().to_array()));
        }
        definition.text().into_iter().for_each(|text| add("text", json!(text)));
    }
    fields
}

fn get(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    call.words.end()?;
    // A script's next cell is likely to be near, so the chunk is worth keeping.
    call.world.load(cell.into())?;
    let fields = block_fields(call.world.read_block(cell)?, call.world.materials());
    call.answer(format_args!("{{{fields}}}"))
}

fn light(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    call.words.end()?;
    let light = call.world.light(cell)?;
    call.answer(format_args!(r#"{{"sky":{},"rgb":{}}}"#, light.sky(), json!(light.rgb())))
}

fn ray(call: &mut Call<'_>) -> Result {
    let words = &mut call.words;
    let ray = words.ray()?;
    let reach = if words.is_empty() { Action::REACH } else { words.number("REACH")? };
    words.end()?;
    if !(0.0..=LONGEST_REACH).contains(&reach) {
        return Err(words.misuse(format!("REACH must be from 0 to {LONGEST_REACH}")));
    }
    let Some(Crossing { cell, distance, normal, .. }) = call.world.read_cast(ray, reach)? else {
        return call.answer("null");
    };
    let [distance, x, y, z] = [distance, normal.x, normal.y, normal.z].map(without_noise);
    call.answer(format_args!(r#"{{"at":[{cell}],"distance":{distance},"normal":[{x},{y},{z}]}}"#))
}

/// Without rounding noise, and without the sign of a negative zero.
pub(super) fn without_noise(number: f64) -> f64 {
    (number * 1e10).round() / 1e10 + 0.0
}
