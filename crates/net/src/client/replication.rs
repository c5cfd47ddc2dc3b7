//! Bringing the server's blocks, data and definitions into a client's world. The lock on the link is never held while
//! the world is changed, since that may wait for a job that needs it.

use std::collections::BTreeSet;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tetravox_chunk::ChunkPos;
use tetravox_platform::Instant;
use tetravox_world::internal::{ChangeExt, WorldExt, WorldReplicaExt};
use tetravox_world::{Change, World};

use super::link::Link;
use crate::error::{NetError, Result};
use crate::protocol::{ChunkAt, Definition, KEY_BYTES, ToServer};
use crate::sync::{codec, definitions, keys};

/// What a client takes of its server: edited chunks, bytes of data, and bytes of definitions.
const MOST_EDITED: usize = 1 << 22;
const MOST_DATA_BYTES: usize = 256 << 20;
const MOST_DEFINED_BYTES: usize = 512 << 20;
/// What a key costs beside its bytes.
const KEY_OVERHEAD: usize = 128;
const RETRY_INTERVAL: Duration = Duration::from_secs(5);

fn over_limit(what: &str) -> NetError {
    NetError::Refused(format!("the server's world has more {what} than a client takes"))
}

#[derive(Default)]
pub(super) struct Replication {
    /// While a welcome is coming in, the keys that it has not named yet.
    unconfirmed: BTreeSet<String>,
    data_bytes: usize,
    /// The size of each definition, and of all.
    defined: FxHashMap<(String, bool), usize>,
    defined_bytes: usize,
    /// The chunks that the server could not read, and since when.
    unavailable: BTreeSet<ChunkPos>,
    failed: Option<Instant>,
}

impl Replication {
    /// Invalidates all that an earlier connection has brought.
    pub(super) fn begin(&mut self, world: &mut World, link: &Link, settled: u64) -> Result {
        self.unconfirmed = world.data_keys("")?.into_iter().filter(|key| !keys::is_private(key)).collect();
        let mut state = link.lock();
        state.uploads.pending.settled = settled;
        let mut stale = BTreeSet::from_iter(state.chunks.copies.keys().copied());
        stale.extend(world.chunks().map(|(at, _)| at).filter(|&at| !state.chunks.is_generated(at)));
        drop(state);
        stale.extend(world.unsaved().chunks.into_iter().map(|(position, _)| position));
        stale.into_iter().for_each(|position| invalidate(world, link, position));
        world.retry_failures();
        Ok(())
    }

    /// Removes the keys that the welcome has not named.
    pub(super) fn finish(&mut self, world: &mut World, link: &Link) -> Result {
        std::mem::take(&mut self.unconfirmed)
            .into_iter()
            .try_for_each(|key| self.put_data(world, link, key, None))
    }

    pub(super) fn put_data(
        &mut self,
        world: &mut World,
        link: &Link,
        key: String,
        value: Option<Vec<u8>>,
    ) -> Result {
        self.unconfirmed.remove(&key);
        let (old, size) = (world.data(&key)?, |value: &Vec<u8>| KEY_OVERHEAD + key.len() + value.len());
        if old != value && !link.lock().uploads.pending.writes(&key) {
            self.data_bytes =
                self.data_bytes.saturating_sub(old.as_ref().map_or(0, size)) + value.as_ref().map_or(0, size);
            if self.data_bytes > MOST_DATA_BYTES {
                return Err(over_limit("data"));
            }
            world.apply(&Change::default().with_data(key, value))?;
        }
        Ok(())
    }

    /// Asks again for all that a change of this world has touched, since the server has not made it, or not now.
    pub(super) fn refetch(&mut self, world: &mut World, link: &Link, change: &Change) -> Result {
        change.chunks().for_each(|position| invalidate(world, link, position));
        for (key, _) in change.data().filter(|(key, _)| !keys::is_private(key)) {
            match key.len() {
                ..=KEY_BYTES => link.send(ToServer::Recall(key.into())),
                _ => self.put_data(world, link, key.into(), None)?,
            }
        }
        Ok(())
    }

    /// Takes in a chunk that was asked for, or the news that it is unavailable.
    pub(super) fn take_chunk(
        &mut self,
        world: &mut World,
        link: &Link,
        position: ChunkPos,
        body: Option<&[u8]>,
    ) -> Result {
        let Some(chunk) = body.map(|body| codec::decode_chunk(world, body)).transpose()? else {
            link.lock().chunks.finish_request(position);
            self.unavailable.insert(position);
            self.failed.get_or_insert_with(Instant::now);
            return Ok(());
        };
        let mut state = link.lock();
        let chunk = state.uploads.pending.over(position, chunk);
        state.materials = world.materials().clone();
        state.chunks.copies.insert(position, chunk.clone());
        state.chunks.finish_request(position);
        drop(state);
        match world.chunk_in_memory(position) {
            Some(_) => drop(world.replace_chunk(position.region(), chunk)?),
            None => world.note_stored(position, Some(chunk)),
        }
        Ok(())
    }

    /// Asks again for the chunks that the server could not read, since its store may be back.
    pub(super) fn retry_unavailable(&mut self, world: &mut World, link: &Link) {
        if self.failed.take_if(|failed| failed.elapsed() >= RETRY_INTERVAL).is_some() {
            std::mem::take(&mut self.unavailable)
                .into_iter()
                .for_each(|position| invalidate(world, link, position));
        }
    }

    pub(super) fn define(&mut self, world: &mut World, link: &Link, definition: &Definition) -> Result {
        let size = KEY_OVERHEAD + definition.size();
        if !matches!(definition, Definition::Color(_)) {
            self.defined_bytes += size;
            self.defined_bytes -= self.defined.insert(definitions::name_of(definition)?, size).unwrap_or(0);
        }
        if self.defined_bytes > MOST_DEFINED_BYTES {
            return Err(over_limit("materials and props"));
        }
        link.lock().uploads.told.note(definition);
        let added = definitions::apply(world, definition);
        // A full list is no matter until a block has that colour.
        if matches!(definition, Definition::Color(_)) { Ok(()) } else { added }
    }
}

/// Drops the copy of a chunk. One that the world is using is fetched again.
fn invalidate(world: &mut World, link: &Link, position: ChunkPos) {
    let (is_in_use, mut state) = (world.chunk_in_memory(position).is_some(), link.lock());
    state.chunks.note_edited(position);
    state.chunks.copies.remove(&position);
    if is_in_use {
        state.chunks.request(position);
    } else {
        drop(state);
        world.note_stored(position, None);
    }
}

pub(super) fn note_edited(world: &mut World, link: &Link, positions: &[ChunkAt]) -> Result {
    for &ChunkAt(position) in positions {
        if link.lock().chunks.edited_count >= MOST_EDITED {
            return Err(over_limit("edited chunks"));
        }
        invalidate(world, link, position);
    }
    Ok(())
}

pub(super) fn apply_change(world: &mut World, link: &Link, change: &Change, is_flow: bool) -> Result {
    for (position, mut region) in change.chunks().zip(change.regions()) {
        let mut state = link.lock();
        let (in_memory, is_requested) =
            (world.chunk_in_memory(position), state.chunks.is_requested(position));
        let Some(old) = in_memory.or(state.chunks.copies.get(&position)).cloned() else {
            drop(state);
            if !is_requested {
                link.send(ToServer::Forget(ChunkAt(position)));
            }
            note_edited(world, link, &[ChunkAt(position)])?;
            continue;
        };
        let theirs = change.written_over(position, old);
        let chunk = state.uploads.pending.over(position, theirs.clone());
        if chunk != theirs {
            region = position.region();
        }
        state.chunks.note_edited(position);
        if in_memory.is_none() {
            state.chunks.copies.insert(position, chunk.clone());
            drop(state);
            world.note_stored(position, Some(chunk));
            continue;
        }
        // Until the world's next save, a job may only read the store for this chunk if it finds a copy there.
        if !is_requested {
            state.chunks.copies.insert(position, chunk.clone());
        }
        drop(state);
        world.with_author(change.author(), |world| match is_flow && world.chunk(position).is_some() {
            true => Ok(world.commit_flow(vec![(region, chunk, true)])),
            false => world.replace_chunk(region, chunk),
        })?;
    }
    Ok(())
}
