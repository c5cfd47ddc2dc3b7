use std::net::{IpAddr, SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use serde_json::json;
use tetravox::net::{Role, Server, ServerOptions};
use tetravox::prelude::*;
use tetravox::store::WorldFile;

use crate::arguments::{MaterialFolders, Terrain};
use crate::commands::render;
use crate::game::{WorldLibrary, hosting, rescue};
use crate::interruption::Interruption;
use crate::output;
use crate::rules::Rules;
use crate::sharing::database;

/// Share a world with no window, and print its invites
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The world's file, or a postgres:// address. A missing file is made only if a preset or a seed is given
    world: PathBuf,
    /// The UDP address. 0.0.0.0 lets other machines in. Port 0 is the world's last port, or any free one
    #[arg(long, value_name = "ADDRESS:PORT", default_value = "127.0.0.1:0", value_parser = parse_listen)]
    listen: SocketAddr,
    /// Where players reach it, for the invites [default: the address that it listens on]
    #[arg(long, value_name = "HOST[:PORT]")]
    address: Option<String>,
    /// The most players at one time
    #[arg(long, value_name = "N", default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=4096))]
    players: u16,
    #[command(flatten)]
    terrain: Terrain,
    #[command(flatten)]
    materials: MaterialFolders,
}

fn parse_listen(text: &str) -> Result<SocketAddr, &'static str> {
    let without_port = text.parse::<IpAddr>().ok().map(|address| (address, 0).into());
    let named = || text.to_socket_addrs().ok()?.min_by_key(SocketAddr::is_ipv6);
    without_port.or_else(named).ok_or("write an address of this machine and a port, as in 0.0.0.0:4747")
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let interruption = Interruption::catch()?;
    let ((mut world, options), file) = match database::url(&arguments.world) {
        Some(url) => (open_database(url, &arguments)?, None),
        None => open_file(&arguments.world, &arguments)
            .map(|(world, file)| ((world, ServerOptions::new()), Some(file)))?,
    };
    let mut rules = hosting::rules();
    rules.max_players = arguments.players.into();
    let server = Server::start(&mut world, options.listen(arguments.listen).rules(rules))?;
    let invite = |role| {
        let invite = server.invite(role);
        let moved = |address: &String| invite.at(address).with_context(|| format!("--address {address}"));
        anyhow::Ok(arguments.address.as_ref().map_or(Ok(invite.clone()), moved)?.to_string())
    };
    let lines = [json!({ "invite": invite(Role::Builder)? }), json!({ "owner": invite(Role::Owner)? })];
    // Whoever started it may have read enough after the first.
    drop(output::results(|out| lines.iter().try_for_each(|line| output::json_line(out, line))));
    if server.address().ip().is_loopback() && arguments.address.is_none() {
        output::tell("note: only this machine can join. For others, add --listen 0.0.0.0:4747");
    }
    let served = hosting::serve(&mut world, server, |_| !interruption.is_requested());
    if let Some(file) =
        file.filter(|file| world.has_unsaved_changes() && served.is_err() && file.rescue_path().is_none())
    {
        rescue(&world, &file);
    }
    served
}

fn open_file(path: &Path, Arguments { terrain, materials, .. }: &Arguments) -> Result<(World, WorldFile)> {
    let library = WorldLibrary::new(materials.load()?)?;
    let is_new = terrain.is_given() && path.symlink_metadata().is_err();
    let (world, file) = if is_new { library.create(path, terrain, false)? } else { library.open(path)? };
    ensure!(file.knows_generator(), "{} has a generator that this program lacks", path.display());
    Ok((world, file))
}

/// An empty database gets the default world, or the preset's.
fn open_database(
    url: &str,
    Arguments { terrain, materials, .. }: &Arguments,
) -> Result<(World, ServerOptions)> {
    if !database::has_world(url)? {
        let mut new = match terrain.is_given() {
            true => World::builder(terrain.generator()).materials(materials.load()?).build()?,
            false => render::new_world(terrain, materials)?,
        };
        Rules::start_new(&mut new);
        database::create(url, &new)?;
    }
    database::open(url, materials.load()?)
}
