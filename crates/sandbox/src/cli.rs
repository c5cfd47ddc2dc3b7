//! The subcommands. Each keeps its arguments and its work in a file of its own.

use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{
    bench, check, completions, copy, edit, export, import, info, new, open, play, render, serve, shapes,
};

/// A voxel sandbox whose blocks are not only cubes. Without a command, it plays the default world
#[derive(Parser)]
#[command(name = "tetravox", version, args_conflicts_with_subcommands = true)]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// A world or an invite to play, or a build of any format that `import` reads to look at
    #[arg(value_parser = open::parse_file)]
    file: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Arguments),
    Serve(serve::Arguments),
    New(new::Arguments),
    Render(render::Arguments),
    Edit(edit::Arguments),
    Info(info::Arguments),
    Check(check::Arguments),
    Copy(copy::Arguments),
    Import(import::Arguments),
    Export(export::Arguments),
    Shapes(shapes::Arguments),
    Bench(bench::Arguments),
    Completions(completions::Arguments),
}

impl Cli {
    /// What is logged unless the environment says otherwise.
    pub(crate) fn default_log(&self) -> Option<&'static str> {
        matches!(self.command, Some(Command::Serve(_)))
            .then_some("warn,tetravox_net=info,quinn=error,wtransport=off")
    }

    pub(crate) fn run(self) -> Result<()> {
        let Some(command) = self.command else {
            return self.file.as_deref().map_or_else(play::run_default, open::run);
        };
        match command {
            Command::Play(arguments) => play::run(arguments),
            Command::Serve(arguments) => serve::run(arguments),
            Command::New(arguments) => new::run(arguments),
            Command::Render(arguments) => render::run(arguments),
            Command::Edit(arguments) => edit::run(arguments),
            Command::Info(arguments) => info::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Copy(arguments) => copy::run(arguments),
            Command::Import(arguments) => import::run(arguments),
            Command::Export(arguments) => export::run(arguments),
            Command::Shapes(arguments) => shapes::run(arguments),
            Command::Bench(arguments) => bench::run(arguments),
            Command::Completions(arguments) => completions::run(arguments, Self::command()),
        }
    }
}
