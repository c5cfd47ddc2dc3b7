//! Gather and build by day, and keep the hearth burning by night, with up to three friends:
//! `cargo run --example outpost -- NAME [INVITE]`. docs/games/outpost.md has the rules.

mod creatures;
mod figures;
mod game;
mod host;
mod hud;
mod land;
mod missiles;
mod models;
mod orders;
mod state;
#[cfg(test)]
mod tests;

use std::net::Ipv4Addr;
use std::ops::ControlFlow;
use std::path::Path;

use tetravox::net::{Invite, PlayerKey, Role};
use tetravox::{Error, Result};

const SAVE: &str = "outpost.tvx";

fn main() -> Result<()> {
    let arguments =
        Vec::from_iter(std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()));
    let (name, address) = match &arguments[..] {
        [] => ("Keeper", Ipv4Addr::LOCALHOST),
        [name] if !name.starts_with('-') && !name.starts_with(Invite::PREFIX) => {
            (name.as_str(), Ipv4Addr::LOCALHOST)
        }
        [name, flag] if flag == "--open" => (name.as_str(), Ipv4Addr::UNSPECIFIED),
        [name, invite] => return play(&invite.parse()?, name),
        _ => return Err(Error::other("usage: outpost [NAME [--open | INVITE]]")),
    };
    let (world, server, mut host) = host::start(Path::new(SAVE), address)?;
    let invite = server.invite(Role::Visitor);
    println!("Friends join with: outpost THEIR_NAME {invite}");
    let serving = server.spawn(world, move |world, server, events| {
        host.tick(world, server, events).map(ControlFlow::Continue)
    })?;
    let played = play(&invite, name);
    serving.stop().and(played)
}

fn play(invite: &Invite, name: &str) -> Result<()> {
    let (app, game) = game::join(invite, key_of(name)?, name)?;
    app.play(game)
}

/// A player is known by their key, so it is kept for the next time.
fn key_of(name: &str) -> Result<PlayerKey> {
    let path = format!("{SAVE}.{}.key", name.replace(|letter: char| !letter.is_alphanumeric(), "_"));
    if !Path::new(&path).exists() {
        std::fs::write(&path, PlayerKey::generate().to_secret_text()).map_err(Error::other)?;
    }
    Ok(std::fs::read_to_string(path).map_err(Error::other)?.trim().parse()?)
}
