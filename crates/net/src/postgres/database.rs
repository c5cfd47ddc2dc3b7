//! Bringing the other servers' saves into this one's world.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use tetravox_chunk::ChunkPos;
use tetravox_world::internal::{ChangeExt, WorldExt, WorldReplicaExt};
use tetravox_world::{Change, World};

use super::state::{Found, LoggedPieces, Shared};
use crate::error::Result;
use crate::server::{Cluster, News};
use crate::sync::{definitions, keys, lock};

/// A save is made of a batch that is at most this many ticks old, or else is written as patches.
const CURSORS_KEPT: usize = 64;
/// While the database is away, no more news than this wait for it.
const MOST_NEWS: usize = 64;
/// The saves that are left after this long wait for the next tick.
const BUDGET: Duration = Duration::from_millis(20);

/// One server's connection to a world's database. Give it to
/// [`ServerOptions::database`](crate::ServerOptions::database).
pub struct Database {
    pub(super) shared: Arc<Shared>,
    /// The revision of the last save that the world has taken in.
    pub(super) cursor: i64,
    /// Its lock keeps another server from starting, which would make other keys and invites.
    pub(super) starting: Option<postgres::Client>,
    /// Dropping the sender stops the thread.
    pub(super) poller: Option<(Sender<()>, JoinHandle<()>)>,
    /// The chunks in which another server's changes have been written over this one's.
    pub(super) covered: BTreeSet<ChunkPos>,
}

impl Database {
    fn take_in(&mut self, world: &mut World, found: Found, changes: &mut Vec<Change>) -> Result {
        match found {
            Found::Own(revision, serial) => {
                self.restore_own(world, changes)?;
                let pending = &mut lock(&self.shared.state).pending;
                (self.cursor, pending.settled) = (revision, serial);
                pending.forget_up_to(serial);
            }
            Found::Foreign(revision, pieces) => {
                self.apply(world, pieces, changes)?;
                self.cursor = revision;
            }
            Found::Lead(term, data) => {
                // An earlier simulation of this server must hand over its last state before that is replaced.
                world.attach(None)?;
                let known = keys::SIMULATION.iter().map(|prefix| world.data_keys(prefix));
                match known.collect::<Result<Vec<_>, _>>() {
                    Ok(known) => known.concat().into_iter().for_each(|key| world.remove_data(key)),
                    // The database has gone again, and the lock with it.
                    Err(_) => {
                        lock(&self.shared.state).own_term = None;
                        return Ok(());
                    }
                }
                data.into_iter().for_each(|(key, value)| world.set_data(key, value));
                lock(&self.shared.state).loaded_term = Some((term, world.save_revisions()[1]));
                tracing::info!("this server is now the one that simulates");
            }
            Found::Reconnected => world.retry_failures(),
            Found::Fatal(error) => return Err(error),
        }
        Ok(())
    }

    /// Puts this server's later changes on top again, for its clients too.
    fn restore_own(&mut self, world: &mut World, changes: &mut Vec<Change>) -> Result {
        for position in std::mem::take(&mut self.covered) {
            let state = lock(&self.shared.state);
            let own = Vec::from_iter(
                state.pending.in_chunk(position).filter_map(|change| change.in_chunk(position)),
            );
            drop(state);
            write_over(world, position, own, changes)?;
        }
        Ok(())
    }

    fn apply(&mut self, world: &mut World, pieces: LoggedPieces, changes: &mut Vec<Change>) -> Result {
        for (needed, bytes) in pieces {
            for definition in &needed {
                definitions::apply(world, definition)?;
                lock(&self.shared.state).told.note(definition);
            }
            let change = world.decode_change(&bytes)?;
            for position in change.chunks() {
                write_over(world, position, change.in_chunk(position), changes)?;
                self.covered.insert(position);
            }
            for (key, value) in change.data() {
                if !lock(&self.shared.state).pending.writes(key) {
                    changes.push(Change::default().with_data(key, value.map(Vec::from)));
                    world.apply(&changes[changes.len() - 1])?;
                }
            }
        }
        Ok(())
    }
}

/// Writes changes of one chunk into the world if it has that chunk, and adds them to what clients are told.
fn write_over(
    world: &mut World,
    position: ChunkPos,
    parts: impl IntoIterator<Item = Change>,
    changes: &mut Vec<Change>,
) -> Result {
    let parts = Vec::from_iter(parts);
    let Some(changed) = parts.iter().filter_map(Change::region).reduce(|all, next| all.union(next)) else {
        return Ok(());
    };
    match world.chunk_in_memory(position).cloned() {
        Some(old) => {
            let new = parts.iter().fold(old, |chunk, part| part.written_over(position, chunk));
            world.with_author(parts[0].author(), |world| world.replace_chunk(changed, new))?;
        }
        None => world.note_stored(position, None),
    }
    changes.extend(parts);
    Ok(())
}

impl Cluster for Database {
    fn note_started(&mut self) {
        self.starting = None;
    }

    fn receive(&mut self, world: &mut World) -> Result<Vec<Change>> {
        let mut state = lock(&self.shared.state);
        state.collect(world.revision(), world.materials());
        state.pending.begin_receiving();
        let materials = state.materials.clone();
        drop(state);
        let (mut changes, mut outcome, deadline) = (Vec::new(), Ok(()), Instant::now() + BUDGET);
        while outcome.is_ok() && Instant::now() < deadline {
            let Some(found) = lock(&self.shared.state).found.pop_front() else { break };
            outcome = self.take_in(world, found, &mut changes);
        }
        outcome = outcome.and_then(|()| self.restore_own(world, &mut changes));
        if !Arc::ptr_eq(&materials, world.materials()) {
            // They may have lacked one of the new colours.
            world.retry_failures();
        }
        let mut state = lock(&self.shared.state);
        state.pending.end_receiving();
        state.materials = world.materials().clone();
        if state.cursors.len() >= CURSORS_KEPT {
            state.cursors.pop_front();
        }
        state.cursors.push_back((world.revision(), self.cursor));
        outcome.map(|()| changes)
    }

    fn exchange(&mut self, news: Option<News>) -> Vec<(u64, News)> {
        let mut state = lock(&self.shared.state);
        let has_room = state.news_out.len() < MOST_NEWS;
        state.news_out.extend(news.filter(|_| has_room));
        std::mem::take(&mut state.news_in)
    }

    fn term(&self) -> Option<u64> {
        lock(&self.shared.state).term().map(|(term, _)| term as u64)
    }

    fn is_away(&self) -> bool {
        let state = lock(&self.shared.state);
        state.is_away || state.own_term.is_some() && !state.has_lock
    }
}

impl Drop for Database {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.poller.take() {
            drop(stop);
            drop(thread.join());
        }
        // That lets another server simulate.
        lock(&self.shared.writer).client = None;
    }
}

impl fmt::Debug for Database {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("revision", &self.cursor).finish_non_exhaustive()
    }
}
