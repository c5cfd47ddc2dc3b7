//! The `tetravox` program: a sandbox game, and a command line for its worlds.
#![cfg_attr(
    target_family = "wasm",
    allow(dead_code, unused_imports, reason = "the command line is left out there")
)]

mod arguments;
mod buried;
mod clock;
mod folders;
mod gallery;
mod game;
mod import_options;
mod interruption;
mod output;
mod player;
mod records;
mod rules;
mod sharing;
mod showcase;
mod sky;
mod weather;

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
#[cfg(not(target_family = "wasm"))]
mod logging;
#[cfg(not(target_family = "wasm"))]
mod progress;

#[cfg(target_family = "wasm")]
fn main() -> tetravox::Result<()> {
    browser::play().map_err(|error| tetravox::Error::other(format!("{error:#}")))
}

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    use std::process::ExitCode;

    let cli = <cli::Cli as clap::Parser>::parse();
    match logging::start(cli.default_log()).and_then(|_trace| cli.run()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::tell(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
