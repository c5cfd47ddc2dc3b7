//! The table of commands, and `help`, which lists it. Each file holds a family of them.

mod aimed;
mod brushes;
mod building;
mod files;
mod land;
mod probes;
mod props;
mod regions;
mod roofs;
mod selections;
mod simulation;
mod state;
mod sweeps;
mod wayfinding;
mod weather;

use serde_json::json;

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::unknown;

const FAMILIES: &[&[Command]] = &[
    building::COMMANDS,
    props::COMMANDS,
    aimed::COMMANDS,
    selections::COMMANDS,
    brushes::COMMANDS,
    roofs::COMMANDS,
    sweeps::COMMANDS,
    land::COMMANDS,
    simulation::COMMANDS,
    probes::COMMANDS,
    regions::COMMANDS,
    files::COMMANDS,
    wayfinding::COMMANDS,
    weather::COMMANDS,
    state::COMMANDS,
    HELP,
];

const HELP: &[Command] =
    &[Command { name: "help", parameters: "[COMMAND]", help: "Describes one command, or all.", run: help }];

impl Command {
    /// Whether its cost grows with a region or a file. Such a command needs only blocks and materials.
    pub(crate) fn is_slow(&self) -> bool {
        let families = [
            selections::COMMANDS,
            brushes::COMMANDS,
            roofs::COMMANDS,
            sweeps::COMMANDS,
            land::COMMANDS,
            regions::COMMANDS,
            files::COMMANDS,
        ];
        match self.name {
            "fill" | "liquid" | "route" => true,
            "mirror" | "blueprints" => false,
            name => families.into_iter().flatten().any(|command| command.name == name),
        }
    }
}

pub(crate) fn all() -> impl Iterator<Item = &'static Command> {
    FAMILIES.iter().copied().flatten()
}

pub(crate) fn find(name: &str) -> Result<&'static Command> {
    let command = all().find(|command| command.name.eq_ignore_ascii_case(name));
    command.ok_or_else(|| unknown("command", name, all().map(|command| command.name)))
}

fn help(call: &mut Call<'_>) -> Result {
    let wanted = call.words.next().map(find).transpose()?;
    call.words.end()?;
    for command in all().filter(|command| wanted.is_none_or(|wanted| wanted.name == command.name)) {
        let (usage, help) = (command.syntax().usage(), command.help);
        if call.console.is_interactive {
            call.answer(format_args!("{usage}: {help}"))?;
        } else {
            call.answer(json!({ "command": command.name, "help": help, "usage": usage }))?;
        }
    }
    Ok(())
}
