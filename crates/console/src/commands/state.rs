//! Commands for key-value data, the list of materials, and saving.

use serde_json::json;

use crate::call::{Call, Command};
use crate::error::Result;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "data",
        parameters: "KEY [TEXT]",
        help: "Tells the data under a key, or stores the rest of the line there.",
        run: data,
    },
    Command { name: "materials", parameters: "", help: "Lists the world's materials.", run: materials },
    Command {
        name: "save",
        parameters: "",
        help: "Saves, and answers once that would survive a power cut.",
        run: save,
    },
];

fn data(call: &mut Call<'_>) -> Result {
    let (key, text) = (call.words.required("KEY")?, call.words.remainder());
    if text.is_empty() {
        let value = call.world.data(key)?;
        return call.answer(json!({ "key": key, "value": value.as_deref().map(String::from_utf8_lossy) }));
    }
    call.world.set_data(key, text);
    Ok(())
}

fn materials(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    let materials = call.world.materials().clone();
    materials.iter().try_for_each(|(_, definition)| call.answer(json!({ "material": definition.name })))
}

fn save(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    call.world.save()?;
    call.answer(r#"{"saved":true}"#)
}
