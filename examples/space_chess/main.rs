//! Chess for two on an 8 × 8 × 8 board: `cargo run --example space_chess`. With `-- --board fractal` or
//! `-- --board multiverse` it is played on other boards, and `-- --dimensions N` shows how one piece moves in
//! 2 to 7 dimensions. docs/games/space-chess.md has the rules.

mod board;
mod chess;
mod cube;
mod duel;
mod flat;
mod fractal;
mod layout;
mod men;
mod multiverse;
mod panel;
mod piece;
mod rules;
mod stage;
mod table;
#[cfg(test)]
mod tests;
mod tour;

use tetravox::prelude::*;
use tetravox::{Error, Result};

use crate::cube::Stack;
use crate::duel::Duel;
use crate::fractal::Nest;
use crate::multiverse::Map;
use crate::stage::Stage;
use crate::tour::Tour;

const USAGE: &str =
    "usage: space_chess [--board fractal | --board multiverse | --dimensions N], with N from 2 to 7";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    Cube,
    Fractal,
    Multiverse,
    Tour(usize),
}

fn main() -> Result<()> {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned());
    let mode = mode(&Vec::from_iter(arguments))?;
    let (app, stage) = set_up()?;
    match mode {
        Mode::Cube => app.play(Duel::new(stage, Stack::new())),
        Mode::Fractal => app.title("Fractal chess").play(Duel::new(stage, Nest::new()?)),
        Mode::Multiverse => app.title("Multiverse chess").play(Duel::new(stage, Map::new())),
        Mode::Tour(dimensions) => app.play(Tour::new(stage, dimensions)),
    }
}

fn set_up() -> Result<(App, Stage)> {
    let mut world = World::new(Void::new())?;
    let stage = Stage::new(&mut world)?;
    Ok((App::new(world).title("Space chess").view(Stage::view()), stage))
}

fn mode(arguments: &[String]) -> Result<Mode> {
    let mode = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => Some(Mode::Cube),
        ["--board", "fractal"] => Some(Mode::Fractal),
        ["--board", "multiverse"] => Some(Mode::Multiverse),
        ["--dimensions", number] => {
            number.parse().ok().filter(|number| Tour::DIMENSIONS.contains(number)).map(Mode::Tour)
        }
        _ => None,
    };
    mode.ok_or_else(|| Error::other(USAGE))
}
