use std::path::Path;

use anyhow::{Context as _, Result};
use tetravox::app::{App, Desktop};
use tetravox::chunk::Texture;
use tetravox::materials::Image;
use tetravox::net::sanitize_name;
use tetravox::prelude::*;
use tetravox::render::{Quality, RenderError};
use tetravox::scene::Size;
use tetravox::store::WorldFile;

use crate::arguments::{Graphics, MaterialFolders, Terrain};
use crate::commands::render;
use crate::game::{Sandbox, WorldLibrary, travel};
use crate::interruption::Interruption;
use crate::player::SavedPlayer;
use crate::sharing::WorldSource;
use crate::{folders, output};

/// Play a world, making it if it is missing
#[derive(clap::Args, Default)]
pub(crate) struct Arguments {
    /// The world's file, or an invite; without it, a world in your data folder: the default one, or one for the preset and seed
    #[arg(value_parser = WorldSource::parser())]
    world: Option<WorldSource>,
    /// Your name in shared worlds, from now on [default: your last, or your login name]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    terrain: Terrain,
    #[command(flatten)]
    graphics: Graphics,
    #[command(flatten)]
    materials: MaterialFolders,
}

impl Arguments {
    pub(crate) fn of_world(world: WorldSource) -> Self {
        Self { world: Some(world), ..Self::default() }
    }
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    run_on(Desktop::connect()?, arguments)
}

pub(crate) fn run_on(desktop: Desktop, arguments: Arguments) -> Result<()> {
    let interruption = Interruption::catch()?;
    let library = WorldLibrary::new(arguments.materials.load()?)?;
    if let Some(name) = &arguments.name {
        library.identity().name =
            sanitize_name(&name.replace(' ', "_")).context("a name needs a letter or a digit")?;
        library.identity().save_name()?;
    }
    let terrain = &arguments.terrain;
    let (world, home) = match arguments.world {
        Some(WorldSource::Invite(invite)) => {
            let options = travel::join_options(&library.identity(), library.materials());
            travel::as_guest(travel::join(invite, options)?)
        }
        Some(WorldSource::File(path)) => travel::alone(open(&library, &path, terrain, false)?),
        None => travel::alone(open(&library, &terrain.world_path()?, terrain, true)?),
    };
    let game = Sandbox::new(library, home, arguments.graphics, interruption);
    let icon = Image::decode(&Texture::from_png(include_bytes!("../../desktop/tetravox.png").as_slice()))?;
    Ok(App::new(world).icon(icon).play_on(desktop, game)?)
}

/// A world that the player has not named starts with the hamlet.
fn open(
    library: &WorldLibrary,
    path: &Path,
    terrain: &Terrain,
    is_unnamed: bool,
) -> Result<(World, WorldFile)> {
    let (world, file) = if path.symlink_metadata().is_ok() {
        library.open(path)?
    } else if is_unnamed {
        library.create(path, &terrain.or_demo(), true)?
    } else {
        library.create(path, terrain, false)?
    };
    if terrain.is_given() && world.generator().identity() != terrain.generator().identity() {
        output::tell(format_args!("note: {} exists, so it keeps its own preset and seed", path.display()));
    }
    Ok((world, file))
}

/// Plays the default world. Where no window can be had, it draws what the window would have shown.
pub(crate) fn run_default() -> Result<()> {
    let Err(error) = run(Arguments::default()) else { return Ok(()) };
    match error.downcast_ref() {
        Some(tetravox::Error::NoDisplay(_) | tetravox::Error::Render(RenderError::NoAdapter(_))) => {}
        _ => return Err(error),
    }
    // `run` may have replaced the default signal handlers, so make Ctrl-C end the program again.
    Interruption::watch()?;
    output::tell(format_args!("{error}\nDrawing the starting view to a picture instead."));
    let mut world = render::new_world(&Terrain::default(), &MaterialFolders::default())?;
    let view = View::new(SavedPlayer::of(&world).camera(&world));
    let picture = render::draw(&mut world, &view, Size::new(1280, 720)?, Some(Quality::Medium))?;
    let path = folders::unused_path(&std::env::current_dir()?, "tetravox", "png");
    let path = picture.save_png(&path).map(|()| path).or_else(|_| {
        let path = folders::unused_path(&folders::pictures()?, "tetravox", "png");
        anyhow::Ok(picture.save_png(&path).map(|()| path)?)
    })?;
    Ok(output::results(|out| writeln!(out, "{}", path.display()))?)
}
