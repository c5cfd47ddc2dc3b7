//! The `tetravox` program: a sandbox game, and a command line for its worlds.

mod arguments;
mod buried;
mod cli;
mod commands;
mod folders;
mod game;
mod interruption;
mod output;
mod player;
mod progress;
mod showcase;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match cli::Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
