//! Playing in a shared world, as its host or as a guest. The host is a client of a server in the same program.

// Each module uses only those above it.
mod appearance;
pub(crate) mod arrival;
mod chat;
mod daylight;

pub(crate) mod hosting;
mod people;

use std::collections::BTreeSet;

use anyhow::Result;
use tetravox::edit::History;
use tetravox::net::{Answer, Client, ClientEvent, Command, Invite, Player, PlayerId, Role};
use tetravox::prelude::*;

pub(crate) use appearance::Appearance;
pub(crate) use chat::Line;
pub(crate) use hosting::Host;

use crate::clock::Clock;
use crate::game::animals::RemoteAnimals;
use crate::sharing::commands::{self, Request};
use crate::weather::Forecast;
use chat::ChatLog;
use daylight::SkySync;
use people::RemotePlayers;

/// What the player is to be told.
pub(crate) enum Report {
    Notice(String),
    Warning(String),
    /// The answer to a line of the console.
    Typed(Result<String, String>),
}

/// The connection to the server is down.
pub(crate) struct Outage {
    pub reason: String,
    /// Whether the client has given up, and is not connecting again.
    pub is_final: bool,
}

/// The state of a multiplayer session.
pub(crate) struct Together {
    pub client: Client,
    /// Declared after the client so that it is dropped later, since the client saves through it.
    pub host: Option<Host>,
    /// The invite that the player joined with. Others reach the server at its address.
    invite: Invite,
    pub chat: ChatLog,
    /// `None` while the connection is up.
    pub outage: Option<Outage>,
    /// Whether the player has been told that leaving now would drop changes.
    pub has_warned_of_loss: bool,
    /// The invite that an owner last asked for.
    pub offered: Option<Invite>,
    /// Everyone who has ever joined, as of the last time that was asked.
    pub members: Vec<tetravox::net::Member>,
    /// The numbers of the unanswered commands that came from the console.
    typed: BTreeSet<u32>,
    sky: SkySync,
    people: RemotePlayers,
    animals: RemoteAnimals,
}

impl Together {
    pub(crate) fn new(client: Client, invite: Invite, host: Option<Host>) -> Self {
        let (chat, outage, offered, members, typed, sky, people, animals) = Default::default();
        Self {
            client,
            host,
            invite,
            chat,
            outage,
            has_warned_of_loss: false,
            offered,
            members,
            typed,
            sky,
            people,
            animals,
        }
    }

    pub(crate) fn address(&self) -> String {
        self.invite.address()
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.outage.as_ref().is_some_and(|outage| outage.is_final)
    }

    /// Whether changes to the world's rules and sky would be taken.
    pub(crate) fn may_build(&self) -> bool {
        self.client.role() >= Role::Builder && self.client.is_connected()
    }

    pub(crate) fn others(&self) -> Vec<Player> {
        self.client.players().filter(|player| player.id != self.client.id()).collect()
    }

    /// The colour of a player's clothes, name and ghost.
    pub(crate) fn color(&self, player: PlayerId) -> [u8; 3] {
        self.people.color(player)
    }

    /// Sends a line of the console.
    pub(crate) fn request(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Say(text) => self.client.say(&text)?,
            Request::Command(command) => drop(self.typed.insert(self.client.command(command)?)),
        }
        Ok(())
    }

    pub(crate) fn sync_sky(
        &mut self,
        world: &mut World,
        own: (&mut Clock, &mut Forecast),
        time_passes: bool,
    ) {
        let may_write = self.may_build();
        self.sky.sync(world, own, time_passes, may_write);
    }

    /// Exchanges the frame's changes with the server.
    pub(crate) fn update(&mut self, world: &mut World, history: &mut History) -> Vec<Report> {
        let events = self.client.update(world).unwrap_or_else(|error| {
            self.outage = Some(Outage { reason: error.to_string(), is_final: true });
            Vec::new()
        });
        self.people.choose_colors(self.client.players().map(|player| player.id));
        events.into_iter().filter_map(|event| self.handle_event(event, history)).collect()
    }

    fn handle_event(&mut self, event: ClientEvent, history: &mut History) -> Option<Report> {
        match event {
            ClientEvent::Joined(player) => self.chat.add(None, format!("{} has joined", player.name)),
            ClientEvent::Left(player) => self.chat.add(None, format!("{} has left", player.name)),
            ClientEvent::Chat { from, text, .. } => {
                let speaker = self.client.players().find(|player| Some(&player.name) == from.as_ref());
                self.chat.add(
                    from.map(|name| (name, speaker.map_or([220; 3], |player| self.color(player.id)))),
                    text,
                );
            }
            ClientEvent::Refused(reason) => return Some(Report::Warning(format!("Not built: {reason}"))),
            ClientEvent::Consequence(change) => history.add_consequences(&change),
            ClientEvent::Answer(number, answer) => {
                return self.handle_answer(number, answer.map_err(|error| error.to_string()));
            }
            ClientEvent::Lost(reason) => self.outage = Some(Outage { reason, is_final: false }),
            ClientEvent::Resumed => {
                (self.outage, self.has_warned_of_loss) = (None, false);
                return Some(Report::Notice("Connected again".into()));
            }
            _ => {}
        }
        None
    }

    fn handle_answer(&mut self, number: u32, answer: Result<Answer, String>) -> Option<Report> {
        if self.typed.remove(&number) {
            return Some(Report::Typed(answer.map(|answer| commands::lines(&answer).join("\n"))));
        }
        match answer {
            Ok(Answer::Invite(line)) => {
                // A server does not know by which name its guests reach it.
                let invite = line.parse::<Invite>().ok();
                self.offered = if self.host.is_some() { invite } else { invite?.at(&self.address()).ok() };
            }
            Ok(Answer::Players(members)) => self.members = members,
            Ok(Answer::RolledBack(cells)) => {
                return Some(Report::Notice(format!("Took back {cells} blocks")));
            }
            Ok(Answer::Done) => drop(self.client.command(Command::Players)),
            Ok(_) => {}
            Err(reason) => return Some(Report::Warning(reason)),
        }
        None
    }

    /// Draws the other players and the animals.
    pub(crate) fn draw(&mut self, context: &mut Context) -> Result<()> {
        let (others, seconds) = (self.others(), context.seconds());
        self.people.draw(context, &others)?;
        self.animals.draw(&mut context.world, self.client.entities(), seconds, &mut context.extras)
    }
}
