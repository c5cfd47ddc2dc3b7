//! What a game asks of its server.

use std::net::SocketAddr;

use tetravox_physics::Body;
use tetravox_simulation::{EntityData, Simulation};
use tetravox_world::{CellChange, World};

use super::Server;
use super::cluster::Relay;
use crate::command::Status;
use crate::error::NetError;
use crate::invite::Invite;
use crate::key::PlayerId;
use crate::message::{Message, Payload};
use crate::players::{Player, Replica, Role};
use crate::text::one_line;

impl Server {
    /// The invite that lets a player in with a role. It stays the same after a restart, until it is
    /// [revoked](crate::Command::Revoke).
    pub fn invite(&self, role: Role) -> Invite {
        let (host, secret) = (self.host.clone(), self.access.secrets[&role]);
        Invite { host, port: self.address().port(), server_key: self.key, secret }
    }

    /// The address that the server listens on.
    pub fn address(&self) -> SocketAddr {
        self.listener.address
    }

    /// The server's load, tick times and traffic.
    pub fn status(&self) -> Status {
        let (players, connections) = (self.interest.present.len(), self.peers.len());
        Status { players, connections, simulates: self.life.is_running(), ..self.metrics.status() }
    }

    /// Everyone in the world as of the last update, on its other servers too.
    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.interest.present.values().map(|presence| Player {
            id: presence.id,
            name: presence.name.clone(),
            role: presence.role,
            replica: self.interest.of_player(presence.id).map(Replica::of),
        })
    }

    /// The authoritative body of a player who is connected to this server.
    pub fn body(&self, player: PlayerId) -> Option<&Body> {
        let peer = self.peers.iter().find(|peer| peer.player() == player && peer.is_present())?;
        Some(&peer.avatar.body)
    }

    /// Replaces a player's body, to teleport them, push them or let them fly. Returns whether the player is
    /// connected to this server.
    pub fn set_body(&mut self, player: PlayerId, body: Body) -> bool {
        let peer = self.peers.iter_mut().find(|peer| peer.player() == player && peer.is_present());
        let Some(peer) = peer else { return false };
        (peer.avatar.body, peer.avatar.has_moved) = (body, true);
        peer.send(&peer.avatar.correction());
        true
    }

    /// Gives it a hook that is asked about each cell that a player would change, after the roles and the rules. If it
    /// gives a reason for any, that edit is refused.
    pub fn set_guard(
        &mut self,
        guard: impl FnMut(&World, PlayerId, CellChange) -> Result<(), String> + Send + 'static,
    ) {
        self.guard = Some(Box::new(guard));
    }

    /// Sends a message to a player. Messages keep their order, and those for a player who is not connected are lost.
    ///
    /// # Errors
    /// When it is over [`Payload::LIMIT`].
    pub fn send(&mut self, player: PlayerId, message: &impl Message) -> Result<(), NetError> {
        Payload::new(message, Payload::LIMIT).map(|payload| self.relay(Relay::Message(Some(player), payload)))
    }

    /// Sends a message to every player.
    ///
    /// # Errors
    /// As for [`send`](Self::send).
    pub fn broadcast(&mut self, message: &impl Message) -> Result<(), NetError> {
        Payload::new(message, Payload::LIMIT).map(|payload| self.relay(Relay::Message(None, payload)))
    }

    /// Puts a line in everyone's chat.
    pub fn say(&mut self, text: &str) {
        self.relay(Relay::Chat(None, one_line(text)));
    }

    /// Runs a simulation from now on, near the players' bodies, their latest edits, and the world's viewers. `set_up`
    /// adds the game's callbacks. It is called for each new one: of several servers of a world only one simulates,
    /// and another takes over when that stops.
    ///
    /// # Errors
    /// When the saved simulation cannot be read. Later updates try again.
    pub fn simulate(
        &mut self,
        world: &mut World,
        set_up: impl FnMut(&mut Simulation) + Send + 'static,
    ) -> Result<(), NetError> {
        self.life.set_up(Some(Box::new(set_up)));
        self.life.follow_term(world, self.others.term())
    }

    /// Stops the simulation that [`simulate`](Self::simulate) has started.
    pub fn stop_simulating(&mut self) {
        self.life.set_up(None);
    }

    /// The simulation, while this server runs it.
    pub fn simulation_mut(&mut self) -> Option<&mut Simulation> {
        self.life.simulation_mut()
    }

    /// Replicates the entities that have data of a type, so that clients [see](crate::Client::entities) them.
    /// `describe` turns that data into their appearance, of at most [`Payload::APPEARANCE_LIMIT`] bytes, which is
    /// sent when it changes.
    pub fn replicate<T: EntityData, M: Message>(&mut self, describe: impl Fn(&T) -> M + Send + 'static) {
        self.life.replicate(describe);
    }
}
