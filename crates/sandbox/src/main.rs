//! The `tetravox` program: a sandbox game, and a command line for its worlds.

mod arguments;
mod buried;
mod cli;
mod clock;
mod commands;
mod folders;
mod gallery;
mod game;
mod interruption;
mod logging;
mod output;
mod player;
mod progress;
mod records;
mod rules;
mod sharing;
mod showcase;
mod sky;
mod weather;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    let cli = cli::Cli::parse();
    match logging::start(cli.default_log()).and_then(|_trace| cli.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
