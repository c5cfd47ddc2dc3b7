//! The program in a browser, where a link stands for the command line.

use anyhow::{Result, anyhow};
use tetravox::app::App;
use tetravox::materials::builtin;
use tetravox::net::Invite;
use tetravox::web;

use crate::arguments::Graphics;
use crate::game::{Sandbox, WorldLibrary, travel};
use crate::interruption::Interruption;

/// Joins the server of the link's invite, or else goes on in the last world.
pub(crate) fn play() -> Result<()> {
    let library = WorldLibrary::new(builtin())?;
    let link = web::link_fragment().filter(|text| text.to_ascii_lowercase().contains(Invite::PREFIX));
    let join = |link: String| {
        travel::join(link.parse()?, travel::join_options(&library.identity(), library.materials()))
    };
    let (world, home) = match link {
        Some(link) => travel::as_guest(
            join(link)
                .map_err(|error| anyhow!("{error:#}. To play alone, take the invite out of the address"))?,
        ),
        None => travel::alone(library.resume()?),
    };
    Ok(App::new(world).play(Sandbox::new(library, home, Graphics::default(), Interruption::default()))?)
}
