//! Tag for two. One player runs it with no argument, and the other with the invite that it prints.

use std::ops::ControlFlow;

use tetravox::cameras::wished_direction;
use tetravox::net::{
    Client, ClientEvent, Invite, JoinOptions, Message, PlayerId, PlayerKey, Role, Server, ServerEvent,
    ServerOptions, ServerThread,
};
use tetravox::prelude::*;
use tetravox::{Error, Result, render::Label};

#[derive(serde::Serialize, serde::Deserialize)]
struct It(PlayerId);

impl Message for It {
    const NAME: &'static str = "it";
}

fn host() -> Result<(Invite, Option<ServerThread<Error>>)> {
    let mut world = World::new(Hills::new(7))?;
    let server = Server::start(&mut world, ServerOptions::new())?;
    let (invite, mut it, mut were_apart) = (server.invite(Role::Builder), None, false);
    let serving = server.spawn(world, move |_, server, events| {
        let feet = |id| Some(server.body(id)?.position());
        let gap = |id| Some(feet(id)?.distance(feet(it.filter(|&it| it != id)?)?));
        let touched =
            server.players().map(|player| player.id).find(|&id| gap(id).is_some_and(|gap| gap < 1.0));
        let joined = events
            .iter()
            .find_map(|event| if let ServerEvent::Joined(id) = event { Some(*id) } else { None });
        if let Some(next) = joined.or(touched.filter(|_| were_apart)) {
            server.broadcast(&It(*it.insert(next)))?;
        }
        were_apart = joined.is_none() && touched.is_none();
        Ok(ControlFlow::Continue(()))
    })?;
    println!("{invite}");
    Ok((invite, Some(serving)))
}

struct Tag {
    client: Client,
    it: Option<PlayerId>,
}

impl Game for Tag {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("dig", [Button::MouseLeft, Button::Q]);
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        context.look_around();
        let mut intent = Intent::towards(wished_direction(&context.view.camera, &context.input));
        intent.jump = context.input.held("up");
        self.client.advance(&context.world, intent, context.seconds());
        context.view.camera.position = self.client.drawn_eye();

        // An ordinary edit. The server checks its reach, and passes it on.
        if let Some(hit) = context.pointed_at(6.0).filter(|_| context.input.pressed("dig")) {
            context.world.set(hit.cell, Block::AIR)?;
        }
        for event in self.client.update(&mut context.world)? {
            if let ClientEvent::Message(payload) = event {
                self.it = payload.read::<It>().map(|it| it.0);
            }
        }
        for player in self.client.players() {
            let Some(feet) = player.replica.map(|replica| replica.position) else { continue };
            let text = if self.it == Some(player.id) { "It!" } else { "Catch me" };
            context.extras.cuboid(
                feet - DVec3::new(0.3, 0.0, 0.3),
                feet + DVec3::new(0.3, 1.8, 0.3),
                [1.0; 4],
            );
            context.extras.label(Label::new(feet + DVec3::Y * 2.0, text));
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let (invite, _serving) = match std::env::args().nth(1) {
        Some(line) => (line.parse()?, None),
        None => host()?,
    };
    let (world, client) = Client::join(&invite, JoinOptions::new(PlayerKey::generate(), "runner"))?;
    App::new(world).title("Tetravox tag").play(Tag { client, it: None })
}
