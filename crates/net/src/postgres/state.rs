//! What one server's store, its polling thread and its tick share.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use postgres::Client;
use tetravox_chunk::Materials;
use tetravox_world::Revision;

use super::connections::Address;
use crate::error::NetError;
use crate::protocol::Definition;
use crate::server::News;
use crate::sync::definitions::SentDefinitions;
use crate::sync::{Pending, keys};

/// A save in the log: each piece's message, and what must be added before it.
pub(super) type LoggedPieces = Vec<(Vec<Definition>, Bytes)>;

/// What the polling thread has found, in order.
pub(super) enum Found {
    /// A save of this server's, with its revision and the serial of its last piece.
    Own(i64, u64),
    /// A save of another's.
    Foreign(i64, LoggedPieces),
    /// This server has begun a term, and this is the simulation's data.
    Lead(i64, Vec<(String, Vec<u8>)>),
    Reconnected,
    Fatal(NetError),
}

#[derive(Default)]
pub(super) struct State {
    pub pending: Pending,
    pub told: SentDefinitions,
    /// The world's, as of the last tick.
    pub materials: Arc<Materials>,
    pub found: VecDeque<Found>,
    /// Revisions of the world, each with that of the log that it had taken in by then.
    pub cursors: VecDeque<(Revision, i64)>,
    /// This server's term as the one that simulates, for as long as no other is known to have begun.
    pub own_term: Option<i64>,
    /// Whether the writer's connection has the lock for that.
    pub has_lock: bool,
    /// The term whose data the world has, with the world's revision when it got that.
    pub loaded_term: Option<(i64, Revision)>,
    /// Whether the last poll has failed.
    pub is_away: bool,
    pub news_out: Vec<News>,
    pub news_in: Vec<(u64, News)>,
}

impl State {
    /// The term in which the world is simulating, and its revision when that began.
    pub(super) fn term(&self) -> Option<(i64, Revision)> {
        self.loaded_term.filter(|&(term, _)| self.own_term == Some(term))
    }

    /// Takes in the world's changes up to a revision.
    pub(super) fn collect(&mut self, up_to: Revision, materials: &Arc<Materials>) {
        for change in self.pending.take_changes(up_to) {
            // Only the server that simulates needs its data, which then changes in every tick.
            self.pending.push(&change, materials, |key| !keys::is_simulation(key));
        }
    }
}

/// The connection that saves.
#[derive(Default)]
pub(super) struct Writer {
    pub client: Option<Client>,
    /// The serial of the last piece that is known to be saved.
    pub saved: u64,
    /// Whether a later one may be, since a connection broke during a save.
    pub is_in_doubt: bool,
}

pub(super) struct Shared {
    pub address: Address,
    /// A random number that tells this run of this server from all others.
    pub server: i64,
    pub state: Mutex<State>,
    /// When both are locked, this one is first.
    pub writer: Mutex<Writer>,
}

impl Shared {
    /// Does some work on the writer's connection, which is made if need be, and dropped if the work fails.
    pub(super) fn write<T>(
        &self,
        writer: &mut Writer,
        work: impl FnOnce(&mut Client, &mut Writer) -> Result<T, NetError>,
    ) -> Result<T, NetError> {
        let mut client = match writer.client.take() {
            Some(client) => client,
            None => self.address.connect()?,
        };
        let outcome = work(&mut client, writer);
        match outcome {
            Ok(_) => writer.client = Some(client),
            Err(_) => crate::sync::lock(&self.state).has_lock = false,
        }
        outcome
    }
}
