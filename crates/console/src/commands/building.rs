//! Placing blocks, and taking it back.

use tetravox_chunk::Region;
use tetravox_edit::Selection;

use super::Command;
use crate::ConsoleError;
use crate::call::Call;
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
    Command { name: "undo", parameters: "", help: "Takes back the last edit.", run: undo },
    Command { name: "redo", parameters: "", help: "Makes the last undone edit again.", run: redo },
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
    call.words.end()?;
    if call.console.mirror.is_some() {
        return call.build(&Selection::new(region)?.fill(block));
    }
    let change = call.world.fill(region, block)?;
    call.record(change);
    Ok(())
}

fn undo(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    let was_undone = call.console.history.undo(call.world)?;
    was_undone.then_some(()).ok_or_else(|| ConsoleError::Refused("there is nothing to undo".into()))
}

fn redo(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    let was_redone = call.console.history.redo(call.world)?;
    was_redone.then_some(()).ok_or_else(|| ConsoleError::Refused("there is nothing to redo".into()))
}
