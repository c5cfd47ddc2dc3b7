//! Placing blocks, undo and redo.

use tetravox_chunk::Region;
use tetravox_edit::Action;

use crate::call::{Call, Command};
use crate::error::Result;

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "set",
        parameters: "X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Puts a block in a cell. FILL is the material of the rest of the cell.",
        run: set,
    },
    Command {
        name: "fill",
        parameters: "X Y Z X Y Z MATERIAL [SHAPE [FILL]]",
        help: "Puts a block in every cell from one corner to the other.",
        run: fill,
    },
    Command {
        name: "undo",
        parameters: "",
        help: "Takes back the last edit.",
        run: |call| call.perform(Action::Undo).map(drop),
    },
    Command {
        name: "redo",
        parameters: "",
        help: "Makes the last undone edit again.",
        run: |call| call.perform(Action::Redo).map(drop),
    },
];

fn set(call: &mut Call<'_>) -> Result {
    let cell = call.words.cell()?;
    place(call, cell.into())
}

fn fill(call: &mut Call<'_>) -> Result {
    let region = call.words.region()?;
    place(call, region)
}

fn place(call: &mut Call<'_>, region: Region) -> Result {
    let block = call.block()?;
    call.build(Action::Fill { region, block })
}
