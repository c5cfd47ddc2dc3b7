//! The table of commands. Each file holds a family of them.

mod aimed;
mod brushes;
mod building;
mod files;
mod help;
mod land;
mod living;
mod probes;
mod props;
mod regions;
mod roofs;
mod selections;
mod state;
mod sweeps;
mod wayfinding;
mod weather;

pub use weather::WeatherChoice;

use crate::call::Call;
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
    living::COMMANDS,
    probes::COMMANDS,
    regions::COMMANDS,
    files::COMMANDS,
    wayfinding::COMMANDS,
    weather::COMMANDS,
    state::COMMANDS,
    help::COMMANDS,
];

pub(crate) struct Command {
    pub name: &'static str,
    /// A word for each argument. Completion knows `MATERIAL`, `FILL`, `SHAPE`, `PROP`, `PLANT`, `STARTER`, `PLACE`,
    /// `COMMAND` and `this|that`.
    pub parameters: &'static str,
    pub help: &'static str,
    pub run: fn(&mut Call<'_>) -> Result,
}

impl Command {
    pub(crate) fn usage(&self) -> String {
        format!("{} {}", self.name, self.parameters).trim_end().to_owned()
    }

    /// Whether its cost grows with a region or a file. Such a command needs only blocks and materials.
    pub(crate) fn works_on_regions(&self) -> bool {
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
