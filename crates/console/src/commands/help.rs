use serde_json::json;

use super::{Command, all, find};
use crate::call::Call;
use crate::error::Result;

pub(super) const COMMANDS: &[Command] =
    &[Command { name: "help", parameters: "[COMMAND]", help: "Describes one command, or all.", run: help }];

fn help(call: &mut Call<'_>) -> Result {
    let wanted = call.words.next().map(find).transpose()?;
    call.words.end()?;
    for command in all().filter(|command| wanted.is_none_or(|wanted| wanted.name == command.name)) {
        let (usage, help) = (command.usage(), command.help);
        if call.console.is_interactive {
            call.answer(format_args!("{usage}: {help}"))?;
        } else {
            call.answer(json!({ "command": command.name, "help": help, "usage": usage }))?;
        }
    }
    Ok(())
}
