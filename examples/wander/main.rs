//! A fox looks for the seven embers of a lighthouse: `cargo run --example wander`. It saves to `wander.tvx`, or
//! to the file that is named after `--`. docs/games/making-a-game.md builds up to it.

mod beast;
mod breeds;
mod effects;
mod game;
mod herds;
mod island;
mod land;
mod landmarks;
mod meadow;
mod palette;
mod quest;
mod screens;
#[cfg(feature = "sound")]
mod sounds;
#[cfg(test)]
mod tests;
mod woods;

use std::path::Path;
use std::sync::Arc;

use tetravox::prelude::*;
use tetravox::{Result, store};

use crate::game::Wander;
use crate::island::Island;
use crate::land::Land;

fn main() -> Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or("wander.tvx".into());
    let (app, game) = set_up(path.as_ref())?;
    #[cfg(feature = "sound")]
    let game = game.with_sound()?;
    app.play(game)
}

fn set_up(path: &Path) -> Result<(App, Wander)> {
    let land = Arc::new(Land::new());
    let (mut world, _) = store::Options::new().open_or_create(path, Island::new(land.clone()))?;
    let game = Wander::new(&mut world, &land)?;
    let mut view = View::new(Camera::default());
    view.distance = 256.0;
    Ok((App::new(world).title("Wander").view(view), game))
}
