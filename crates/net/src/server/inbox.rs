//! Dealing with what clients say. Each has its turn, so none can use up a tick.

use std::panic::{AssertUnwindSafe, catch_unwind};

use tetravox_platform::Instant;
use tetravox_world::World;

use super::arrivals::personal_value;
use super::cluster::Relay;
use super::peer::Work;
use super::{Server, ServerEvent};
use crate::error::{NetError, Result};
use crate::protocol::{MOST_FETCHES, ToClient, ToServer};
use crate::text::one_line;
use crate::transport::Permit;

/// With this many edits that the store does not have, a client's further work waits.
const MOST_UNSAVED: usize = 4096;

impl Server {
    /// The places of the connections, starting with another in each tick.
    pub(super) fn turns(&self) -> impl Iterator<Item = usize> + use<> {
        let (count, first) = (self.peers.len(), self.metrics.ticks());
        (0..count).map(move |turn| (first + turn) % count)
    }

    /// Takes in all that has arrived. Only what is quick is done now.
    pub(super) fn read_messages(&mut self) {
        for index in 0..self.peers.len() {
            while self.peers[index].ending.is_none()
                && let Some(next) = self.peers[index].pipe.receive()
            {
                match next.and_then(|(message, permit)| self.read_message(index, message, permit)) {
                    Ok(()) => {}
                    Err(NetError::Unreachable(cause)) => self.peers[index].close(cause, true),
                    Err(fault) => self.peers[index]
                        .close(format_args!("the server has ended the connection: {fault}"), false),
                }
            }
        }
    }

    fn read_message(&mut self, index: usize, message: ToServer, permit: Permit) -> Result {
        let (peer, too) = (&mut self.peers[index], |what| Err(NetError::Refused(format!("it {what}"))));
        self.metrics.received_bytes += permit.size() as u64;
        match message {
            ToServer::Fetch(_) if peer.fetches.len() >= MOST_FETCHES => {
                return too("asked for too many chunks");
            }
            ToServer::Fetch(chunks) => peer.fetches.extend(chunks.into_iter().map(|at| at.0)),
            ToServer::Forget(at) => drop(peer.held.remove(&at.0)),
            ToServer::Appearance(payload) => peer.avatar.appearance = Some(payload),
            ToServer::Chat(_) if !peer.chat_rate.allows() => return too("chatted too often"),
            ToServer::Chat(text) => {
                let (from, name, text) = (peer.player(), peer.presence.name.clone(), one_line(&text));
                tracing::info!(?name, ?text, "chat");
                self.events.push(ServerEvent::Chat { from, text: text.clone() });
                self.relay(Relay::Chat(Some(name), text));
            }
            ToServer::Command(..) if !peer.command_rate.allows() => return too("gave commands too often"),
            message => peer.work.push_back((Work::Message(message), permit)),
        }
        Ok(())
    }

    /// Does one piece of each client's work in turn, until none can go on or the time is up.
    pub(super) fn work(&mut self, world: &mut World, deadline: Instant) {
        let mut ready = Vec::from_iter(self.turns());
        while !ready.is_empty() {
            ready.retain(|&index| {
                let (peer, begun) = (&mut self.peers[index], Instant::now());
                let may_go_on =
                    peer.when_saved.len() < MOST_UNSAVED && (peer.resumes..=deadline).contains(&begun);
                let Some((work, permit)) = peer.work.pop_front_if(|_| may_go_on) else { return false };
                let told = self.shared.told_bytes;
                let waiting = self.do_work(world, index, work);
                self.peers[index].charge(begun.elapsed(), self.shared.told_bytes - told);
                waiting.map(|work| self.peers[index].work.push_front((work, permit))).is_none()
            });
        }
        // These are saved together with the edits that they are for, so neither is ever there alone.
        self.peers.iter_mut().for_each(|peer| peer.receipts.store(world));
    }

    /// Gives the work back if it has to wait for a chunk.
    fn do_work(&mut self, world: &mut World, index: usize, work: Work) -> Option<Work> {
        let message = match work {
            Work::Edit { serial, change } => return self.make_edit(world, index, serial, change),
            Work::Message(message) => message,
        };
        let peer = &mut self.peers[index];
        match message {
            ToServer::Define(definition) => self.define(world, index, &definition),
            ToServer::Edit { serial, change } => {
                let change = self.read_edit(world, index, serial, &change)?;
                return self.make_edit(world, index, serial, change);
            }
            ToServer::Save => self.save_up_to = world.revision(),
            ToServer::Steps(_) | ToServer::Place(..) if peer.is_unseen => {}
            ToServer::Steps(ref steps) => {
                if !peer.avatar.is_ready(world, &mut self.residency, steps.end.into()) {
                    return Some(Work::Message(message));
                }
                if let Some(correction) = peer.avatar.follow(world, steps) {
                    peer.send(&correction);
                }
            }
            ToServer::Place(number, body) => {
                if let Some(correction) = peer.avatar.place(number, *body, self.rules.moves_freely) {
                    peer.send(&correction);
                }
            }
            ToServer::Recall(key) => {
                let value = match self.rules.is_personal(&key) {
                    true => personal_value(world, peer.player(), &key).ok()?,
                    false => self.shared.data(&key),
                };
                peer.send(&ToClient::Data(key, value));
            }
            ToServer::Skyline(at) => {
                let skyline = catch_unwind(AssertUnwindSafe(|| world.generator().skyline(at.0.column())));
                peer.send(&ToClient::Skyline(
                    at,
                    skyline.map_or([0, 0], |range| [*range.start(), *range.end()]),
                ));
            }
            ToServer::Message(payload) => {
                self.events.push(ServerEvent::Message { from: peer.player(), payload })
            }
            ToServer::Command(ticket, command) => self.answer_command(world, index, ticket, &command),
            ToServer::Fetch(_) | ToServer::Forget(_) | ToServer::Appearance(_) | ToServer::Chat(_) => {}
        }
        None
    }

    /// Passes something on to players, here and on the other servers.
    pub(super) fn relay(&mut self, relay: Relay) {
        self.others.relay(relay.clone());
        self.deliver(relay);
    }

    pub(super) fn deliver(&mut self, relay: Relay) {
        let (player, message) = match relay {
            Relay::Chat(name, text) => (None, ToClient::Chat(name, text)),
            Relay::Message(player, payload) => (player, ToClient::Message(payload)),
            Relay::Kick(player, reason) => {
                let own = self.peers.iter_mut().filter(|peer| peer.player() == player);
                return own.for_each(|peer| peer.close(&reason, false));
            }
        };
        let addressed =
            self.peers.iter_mut().filter(|peer| player.is_none_or(|player| player == peer.player()));
        super::peer::broadcast(addressed, &message);
    }
}
