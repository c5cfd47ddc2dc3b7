//! The subcommands. Each keeps its arguments and its work in a file of its own.

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::commands::shapes;

/// A voxel sandbox whose blocks are not only cubes
#[derive(Parser)]
#[command(name = "tetravox", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Shapes(shapes::Arguments),
}

impl Cli {
    pub(crate) fn run(self) -> Result<()> {
        match self.command {
            Command::Shapes(arguments) => shapes::run(arguments),
        }
    }
}
