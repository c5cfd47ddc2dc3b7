//! A subcommand's connection to a shared world.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use tetravox::chunk::Materials;
use tetravox::console::Console;
use tetravox::net::{Answer, Client, ClientEvent, Command, Invite, JoinOptions};
use tetravox::world::World;

use super::commands::{self, Request};
use super::identity::PlayerIdentity;
use crate::interruption::Interruption;

/// Between two updates a script's changes pile up, and are then sent as one.
const UPDATE_INTERVAL: Duration = Duration::from_millis(5);
/// The pauses that keep a script within the server's rate limits.
const COMMAND_INTERVAL: Duration = Duration::from_millis(60);
const CHAT_INTERVAL: Duration = Duration::from_millis(1100);

pub(crate) struct ToolClient {
    client: Client,
    updated: Instant,
    /// When the next request may be made.
    next_request: Instant,
}

impl ToolClient {
    /// Joins as the user's first player, who may be playing meanwhile.
    pub(crate) fn join(invite: &Invite, materials: Materials) -> Result<(World, Self)> {
        let identity = PlayerIdentity::first();
        let options =
            JoinOptions::new(identity.key.clone(), &identity.name).for_script().materials(materials);
        let (world, client) = Client::join(invite, options)?;
        Ok((world, Self { client, updated: Instant::now(), next_request: Instant::now() }))
    }

    pub(crate) fn client(&self) -> &Client {
        &self.client
    }

    /// Takes in what others have done.
    pub(crate) fn update(&mut self, world: &mut World) -> Result<()> {
        if self.updated.elapsed() >= UPDATE_INTERVAL {
            self.client.update(world)?;
            self.updated = Instant::now();
        }
        Ok(())
    }

    /// What a line prints as a command for a shared world, and whether it is nothing else.
    pub(crate) fn answer(
        &mut self,
        world: &mut World,
        console: &Console,
        line: &str,
        is_for_a_person: bool,
        interruption: &Interruption,
    ) -> Result<(Vec<String>, bool)> {
        match commands::parse(line, console, world) {
            Some(request) => Ok((commands::lines(&self.ask(world, request?, interruption)?), true)),
            None => Ok(commands::help(line, is_for_a_person)),
        }
    }

    /// Makes a request, and waits until the server has dealt with it.
    fn ask(&mut self, world: &mut World, request: Request, interruption: &Interruption) -> Result<Answer> {
        std::thread::sleep(self.next_request.saturating_duration_since(Instant::now()));
        let is_chat = matches!(request, Request::Say(_));
        self.next_request = Instant::now() + if is_chat { CHAT_INTERVAL } else { COMMAND_INTERVAL };
        let command = match request {
            Request::Command(command) => command,
            // Chat has no answer, so this one tells that it has arrived.
            Request::Say(text) => self.client.say(&text).map(|()| Command::Regions)?,
        };
        let number = self.client.command(command)?;
        loop {
            for event in self.client.update(world)? {
                match event {
                    ClientEvent::Answer(answered, answer) if answered == number => {
                        return Ok(answer.map(|answer| if is_chat { Answer::Done } else { answer })?);
                    }
                    _ => {}
                }
            }
            ensure!(!interruption.is_requested(), "interrupted");
            std::thread::sleep(UPDATE_INTERVAL);
        }
    }
}
