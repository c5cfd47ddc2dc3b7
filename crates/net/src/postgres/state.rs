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
use crate::sync::definitions::Told;
use crate::sync::{Pending, keys};

/// A save in the log: each piece's message, and what must be added before it.
pub(super) type LoggedPieces = Vec<(Vec<Definition>, Bytes)>;

/// What the polling thread has found, in order.
pub(super) enum Found {
    /// A save of this server's, with its revision and the serial of its last piece.
    Own(i64, u64),
    /// A save of another's.
    Foreign(i64, LoggedPieces),
    /// The connection of this number has the lock on the simulation, whose data this is.
    Lead(u64, Vec<(String, Vec<u8>)>),
    Reconnected,
    Fatal(NetError),
}

#[derive(Default)]
pub(super) struct State {
    pub pending: Pending,
    pub told: Told,
    /// The world's, as of the last tick.
    pub materials: Arc<Materials>,
    pub found: VecDeque<Found>,
    /// Revisions of the world, each with that of the log that it had taken in by then.
    pub cursors: VecDeque<(Revision, i64)>,
    /// The number of the connection that has the lock on the simulation.
    pub leader: Option<u64>,
    /// The same once the world has the simulation's data, with the world's revision then.
    pub term: Option<(u64, Revision)>,
    pub news_out: Vec<News>,
    pub news_in: Vec<(u64, News)>,
}

impl State {
    /// Takes in the world's changes up to a revision.
    pub(super) fn collect(&mut self, up_to: Revision, materials: &Arc<Materials>) {
        for change in self.pending.take_changes(up_to) {
            // Only the server that simulates needs its data, which then changes in every tick.
            self.pending.push(&change, materials, |key| !keys::is_simulation(key));
        }
    }
}

/// The connection that saves. The lock on the simulation is on it too, so a server that has lost that lock cannot
/// save an entity.
#[derive(Default)]
pub(super) struct Writer {
    pub client: Option<Client>,
    /// It counts the connections.
    pub number: u64,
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
            None => self.address.connect().inspect(|_| writer.number += 1)?,
        };
        let outcome = work(&mut client, writer);
        match outcome {
            Ok(_) => writer.client = Some(client),
            Err(_) => crate::sync::lock(&self.state).leader = None,
        }
        outcome
    }
}
