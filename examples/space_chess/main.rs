//! Chess for two on an 8 × 8 × 8 board: `cargo run --example space_chess`. With `-- --dimensions N`, it shows
//! how one piece moves in 2 to 7 dimensions. docs/space-chess.md has the rules.

mod board;
mod duel;
mod men;
mod panel;
mod piece;
mod rules;
mod stack;
mod stage;
#[cfg(test)]
mod tests;
mod tour;

use tetravox::prelude::*;
use tetravox::{Error, Result};

use crate::duel::Duel;
use crate::stage::Stage;
use crate::tour::Tour;

fn main() -> Result<()> {
    let dimensions = dimensions(&Vec::from_iter(std::env::args().skip(1)))?;
    let (app, stage) = set_up()?;
    match dimensions {
        None => app.play(Duel::new(stage)),
        Some(dimensions) => app.play(Tour::new(stage, dimensions)),
    }
}

fn set_up() -> Result<(App, Stage)> {
    let mut world = World::new(Void::new())?;
    let stage = Stage::new(&mut world)?;
    Ok((App::new(world).title("Space chess").view(Stage::view()), stage))
}

fn dimensions(arguments: &[String]) -> Result<Option<usize>> {
    let number = match arguments {
        [] => return Ok(None),
        [flag, number] if flag == "--dimensions" => number.parse().ok(),
        _ => None,
    };
    let number = number.filter(|number| Tour::DIMENSIONS.contains(number));
    number.map(Some).ok_or_else(|| Error::other("usage: space_chess [--dimensions N], with N from 2 to 7"))
}
