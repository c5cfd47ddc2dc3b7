//! A client's update: handing over what the world has done, and taking in what the server has said.

use std::time::Duration;

use tetravox_platform::Instant;
use tetravox_world::internal::WorldReplicaExt;
use tetravox_world::{Change, Identity, World};

use super::link::{Connection, Inbound};
use super::{Client, replication};
use crate::command::Answer;
use crate::error::{NetError, Result};
use crate::message::Payload;
use crate::players::Player;
use crate::protocol::{Outcome, ToClient, ToServer, Welcome};
use crate::text::{check_name, one_line};

/// What is left after this long waits for the next update.
const BUDGET: Duration = Duration::from_millis(40);
/// Others are told no more often than this.
const APPEARANCE_INTERVAL: Duration = Duration::from_millis(90);

/// What has happened on a server.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum ClientEvent {
    /// Another player has joined.
    Joined(Player),
    /// Another player has left.
    Left(Player),
    /// A player of this name, or else the server, has said a line. It holds no control characters.
    #[non_exhaustive]
    Chat { from: Option<String>, text: String },
    /// The game on the server has sent a message.
    Message(Payload),
    /// A change of this world has been refused for this reason, and is being taken back.
    Refused(String),
    /// Liquids have flowed or blocks have fallen because of this player's edit. Give it to a history's
    /// `add_consequences`, and an undo takes it back with its cause.
    Consequence(Change),
    /// The [command](Client::command) of this number has an outcome.
    Answer(u32, Result<Answer, NetError>),
    /// The connection has dropped for this reason.
    Lost(String),
    /// The connection has been made again.
    Resumed,
}

impl Client {
    /// Sends the world's changes and the body's steps, and takes in the server's. Call it every frame, after editing.
    /// It never waits for the server.
    ///
    /// # Errors
    /// When the connection has ended for good, as after a kick. The world then stays as it is.
    pub fn update(&mut self, world: &mut World) -> Result<Vec<ClientEvent>, NetError> {
        self.exchange(world, |_| false)
    }

    /// Leaves what follows the welcome for the game's first update.
    pub(super) fn finish_joining(&mut self, world: &mut World) -> Result {
        while !self.is_connected {
            self.link.wait_for(|state| state.inbox.front().map(drop))?;
            self.exchange(world, |client| client.is_connected)?;
        }
        Ok(())
    }

    fn exchange(&mut self, world: &mut World, is_enough: impl Fn(&Self) -> bool) -> Result<Vec<ClientEvent>> {
        let _span = tracing::debug_span!("Client::update").entered();
        self.send_local_changes(world);
        let (mut events, deadline) = (Vec::new(), Instant::now() + BUDGET);
        self.link.lock().uploads.pending.begin_receiving();
        let mut outcome = Ok(());
        while outcome.is_ok() && !is_enough(self) && Instant::now() < deadline {
            let Some(next) = self.link.lock().inbox.pop_front() else { break };
            outcome = self.receive(world, next, &mut events);
        }
        let refusals = std::mem::take(&mut self.link.lock().uploads.refusals);
        for refusal in refusals {
            outcome = outcome.and(self.replication.refetch(world, &self.link, &refusal.change));
            events.push(ClientEvent::Refused(refusal.reason));
        }
        self.replication.retry_unavailable(world, &self.link);

        let mut state = self.link.lock();
        let saved = state.uploads.saved;
        state.uploads.pending.end_receiving();
        state.uploads.pending.forget_up_to(saved);
        state.materials = world.materials().clone();
        state.chunks.trim(|position| world.chunk_in_memory(position).is_some());
        self.link.departure.notify_one();
        match (outcome, &state.connection) {
            (Err(error), _) => {
                self.thread.stop();
                state.inbox.clear();
                state.connection = Connection::Ended(error.clone());
                self.is_connected = false;
                Err(error)
            }
            (_, Connection::Ended(error)) if events.is_empty() && state.inbox.is_empty() => {
                self.is_connected = false;
                Err(error.clone())
            }
            _ => Ok(events),
        }
    }

    fn send_local_changes(&mut self, world: &World) {
        // The steps that led to an edit go before it.
        let steps = self.motion.take_messages(world.blocks_revision() > self.revision);
        steps.into_iter().filter(|_| self.is_connected).for_each(|message| self.link.send(message));
        if let Some((payload, is_sent @ false)) = &mut self.appearance
            && self.is_connected
            && self.appearance_sent.elapsed() >= APPEARANCE_INTERVAL
        {
            (*is_sent, self.appearance_sent) = (true, Instant::now());
            self.link.send(ToServer::Appearance(payload.clone()));
        }
        self.link.lock().uploads.collect(world.revision(), world.materials());
    }

    fn receive(&mut self, world: &mut World, next: Inbound, events: &mut Vec<ClientEvent>) -> Result {
        match next {
            Inbound::Welcome(welcome, settled) => {
                self.begin(world, welcome)?;
                self.replication.begin(world, &self.link, settled)?;
            }
            Inbound::Message(message, _permit) => events.extend(self.follow(world, message)?),
            Inbound::Lost(reason) => {
                let unknown = NetError::Unreachable(format!("no answer came, since {reason}"));
                let unanswered = std::mem::take(&mut self.commands).into_iter();
                events.extend(unanswered.map(|number| ClientEvent::Answer(number, Err(unknown.clone()))));
                events.push(ClientEvent::Lost(reason));
                (self.is_connected, self.replicas) = Default::default();
            }
        }
        self.revision = world.blocks_revision();
        Ok(())
    }

    fn begin(&mut self, world: &World, welcome: Welcome) -> Result {
        let (generator, version, settings) = welcome.generator;
        if Identity::new(generator, version, settings) != world.generator().identity() {
            return Err(NetError::Refused(
                "the server's world has another generator now: join it again".into(),
            ));
        }
        check_name(&welcome.name).map_err(NetError::malformed)?;
        self.name = welcome.name;
        self.motion.resume(world, *welcome.body, welcome.moves_freely);
        self.appearance.iter_mut().for_each(|(_, is_sent)| *is_sent = false);
        Ok(())
    }

    fn follow(&mut self, world: &mut World, message: ToClient) -> Result<Option<ClientEvent>> {
        let link = &*self.link;
        match message {
            ToClient::Ready => {
                self.replication.finish(world, link)?;
                self.is_connected = true;
                return Ok(Some(ClientEvent::Resumed));
            }
            ToClient::Access(role, mut regions) => {
                regions.iter_mut().for_each(|protected| protected.name = one_line(&protected.name));
                link.lock().uploads.access = Some((role, regions.clone()));
                (self.role, self.regions) = (role, regions);
            }
            ToClient::Define(definition) => self.replication.define(world, link, &definition)?,
            ToClient::Data(key, value) => {
                self.replication.put_data(world, link, key, value.map(Into::into))?
            }
            ToClient::Edited(positions) => replication::note_edited(world, link, &positions)?,
            ToClient::Chunk(at, body) => {
                self.replication.take_chunk(world, link, at.0, body.as_deref().ok())?
            }
            ToClient::Change { change, is_flow, cause } => {
                let change = world.decode_change(&change)?;
                replication::apply_change(world, link, &change, is_flow)?;
                return Ok((cause == Some(self.id)).then_some(ClientEvent::Consequence(change)));
            }
            ToClient::Answered(serial, outcome) => {
                let mut state = link.lock();
                state.uploads.pending.settled = serial;
                // It has been on top of chunks in which others may have changed its cells since.
                let piece = state.uploads.pending.get(serial).filter(|_| outcome == Outcome::Duplicate);
                let stale = piece.map(|piece| piece.change.clone()).unwrap_or_default();
                drop(state);
                self.replication.refetch(world, link, &stale)?;
            }
            ToClient::Correction(through, body) => self.motion.correct(world, through, *body),
            ToClient::Present(presence) => {
                let id = presence.id;
                let is_news = self.replicas.add(presence)? && self.is_connected && id != self.id;
                return Ok(self.replicas.player(id).filter(|_| is_news).map(ClientEvent::Joined));
            }
            ToClient::Absent(id) => return Ok(self.replicas.remove(id).map(ClientEvent::Left)),
            ToClient::Sightings(changed, gone) => self.replicas.follow(&changed, &gone)?,
            ToClient::Chat(from, text) => {
                return Ok(Some(ClientEvent::Chat {
                    from: from.as_deref().map(one_line),
                    text: one_line(&text),
                }));
            }
            ToClient::Message(payload) => return Ok(Some(ClientEvent::Message(payload))),
            ToClient::Answer(number, answer) => {
                let answer =
                    answer.map(Answer::in_plain_text).map_err(|reason| NetError::Refused(one_line(&reason)));
                return Ok(self.commands.remove(&number).then_some(ClientEvent::Answer(number, answer)));
            }
            ToClient::Welcome(_) => return Err(NetError::malformed("it is a second welcome")),
            // The network thread has dealt with these.
            ToClient::Closed(_) | ToClient::Saved(_) | ToClient::NotSaved(_) | ToClient::Skyline(..) => {}
        }
        Ok(None)
    }
}
