//! Going from one world to another: opening, joining, inviting, and playing alone again.

use std::time::Duration;

use anyhow::{Context as _, Result, anyhow, ensure};
use tetravox::net::{Client, Invite, JoinOptions, Role};
use tetravox::prelude::*;
use tetravox::store::WorldFile;

use crate::game::WorldLibrary;
use crate::game::home::Home;
use crate::game::life::Life;
use crate::game::session::Session;
use crate::game::together::{Host, Together, arrival};
use crate::sharing::identity::PlayerIdentity;
use crate::sky::SharedSky;

/// A world that is ready to be played.
pub(crate) type Destination = (World, Home);

pub(crate) fn alone((world, file): (World, WorldFile)) -> Destination {
    (world, Home::File(file))
}

pub(crate) fn join_options(identity: &PlayerIdentity, materials: &Materials) -> JoinOptions {
    JoinOptions::new(identity.key.clone(), &identity.name).materials(materials.clone())
}

/// Waits until the server has let the player in.
pub(crate) fn join(invite: Invite, options: JoinOptions) -> Result<(World, Client, Invite)> {
    let (mut world, client) = Client::join(&invite, options)?;
    arrival::settle(&mut world, client.id());
    Ok((world, client, invite))
}

pub(crate) fn as_guest((world, client, invite): (World, Client, Invite)) -> Destination {
    (world, Home::Shared(Together::new(client, invite, None).into()))
}

/// A world is left only once it is saved.
pub(crate) fn enter(
    context: &mut Context,
    session: &mut Session,
    open: impl FnOnce() -> Result<Destination>,
) -> Result<()> {
    if let Err(error) = session.save(context) {
        // A guest cannot make the server come back, so they may leave all the same once they know.
        let guest = session
            .together_mut()
            .filter(|together| together.host.is_none())
            .ok_or_else(|| anyhow!("{error:#}"))?;
        ensure!(
            std::mem::replace(&mut guest.has_warned_of_loss, true),
            "{error:#}. Choose that again to drop them"
        );
    }
    let (world, home) = open()?;
    if session.together().is_some_and(|together| together.host.is_some()) {
        stop_hosting(context, session)?;
        session.save(context)?;
    }
    // The old client goes before its world, whose jobs may be waiting for it.
    let _old_world = context.replace_world(world);
    *session = Session::begin(context, home);
    Ok(())
}

/// Hands the open world to a server, and goes on playing in it as its owner.
pub(crate) fn invite(
    context: &mut Context,
    session: &mut Session,
    library: &WorldLibrary,
    opens_to_network: bool,
) -> Result<()> {
    let file = session.file().context("this world is shared already")?.clone();
    session.save(context)?;
    // From here on the simulation is the server's. If that fails to start, the next frame makes one again.
    *session.console.simulation_mut() = None;
    session.life = Life::of(&context.world);
    let mut server = Host::listen(&mut context.world, library.identity().key.id(), opens_to_network)?;
    let invite = server.invite(Role::Owner).at("127.0.0.1")?;
    // With the same list, the handles in the history and on the clipboard stay right.
    let (options, own) = (join_options(&library.identity(), context.world.materials()), invite.clone());
    let joining = context.world.workers().spawn_blocking(move |_| Client::join(&own, options));
    while !joining.is_finished() {
        server.update(&mut context.world)?;
        tetravox_platform::sleep(Duration::from_millis(2));
    }
    let (mut world, client) = joining.wait()??;
    session.saved_player().store(&mut world);
    SharedSky::from_now(session.clock.hour, session.saved_player().weather()).store(&mut world);
    let editor = std::mem::take(session.console.editor_mut()).with_author(client.id().into());
    let host = Host::start(context.replace_world(world), server, file);
    *session = Session::begin(context, Home::Shared(Together::new(client, invite, Some(host)).into()));
    *session.console.editor_mut() = editor;
    session.remember_player(context);
    Ok(())
}

/// Takes the world back from its server, if the player is its host.
pub(crate) fn stop_hosting(context: &mut Context, session: &mut Session) -> Result<()> {
    if session.together().is_none_or(|together| together.host.is_none()) {
        return Ok(());
    }
    // If the server cannot save, its world still has the changes, and is dealt with as any other.
    drop(session.save(context));
    let Some(mut host) = session.together_mut().and_then(|together| together.host.take()) else {
        return Ok(());
    };
    let _old_world = context.replace_world(host.stop()?);
    *session = Session::begin(context, Home::File(host.file.clone()));
    Ok(())
}
