//! Optimistic updates: a world's own changes that the deciding side has not confirmed. They show at once, and stay
//! on top of what comes from there until then. Both sides write a change's new blocks whatever they find, so both
//! end up the same.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use tetravox_chunk::internal::codec::MessageKind;
use tetravox_chunk::{Chunk, ChunkPos, Materials};
use tetravox_world::internal::ChangeExt;
use tetravox_world::{Change, ChangeFeed, Revision};

use super::codec;
use super::definitions::SentDefinitions;
use crate::error::Result;
use crate::protocol::{CHUNKS_PER_EDIT, Definition, KEYS_PER_EDIT};

/// A part of a change that is small enough for one message.
#[derive(Clone)]
pub(crate) struct Piece {
    pub serial: u64,
    /// That of the change that it is a part of.
    #[cfg_attr(not(feature = "postgres"), expect(dead_code))]
    pub revision: Revision,
    /// Its blocks and data, or its definitions.
    pub change: Change,
    /// The list that its handles belong to.
    pub materials: Arc<Materials>,
}

impl Piece {
    /// What the other side must be told first, and the message of its blocks and data.
    pub(crate) fn encode(&self, told: &mut SentDefinitions) -> Result<(Vec<Definition>, Vec<u8>)> {
        let materials =
            Vec::from_iter(self.change.definitions().iter().map(|material| material.name.as_str()));
        let props = Vec::from_iter(self.change.defined_props());
        told.forget(&materials, &props);
        let mut definitions = told.lacking(&materials, &props, &self.materials);
        let is_definition = !materials.is_empty() || !props.is_empty();
        let rest = if is_definition { &Change::default() } else { &self.change };
        let bytes = codec::encode(MessageKind::Change, rest, &self.materials)?;
        let message = codec::parse(MessageKind::Change, &bytes)?;
        definitions.extend(told.lacking(&message.names, &message.props, &self.materials));
        Ok((definitions, bytes))
    }
}

#[derive(Default)]
pub(crate) struct Pending {
    feed: Option<ChangeFeed>,
    /// What has been taken from the feed, and was newer than was asked for.
    ahead: Option<Change>,
    /// While this is set, the feed's changes are the other side's.
    is_receiving: bool,
    /// In the order of their serials.
    pieces: VecDeque<Piece>,
    /// The serials of those that write each chunk and each key, in order.
    by_chunk: FxHashMap<ChunkPos, VecDeque<u64>>,
    by_key: FxHashMap<String, VecDeque<u64>>,
    pub last_serial: u64,
    /// The pieces up to this one are in what has come from the other side, or never will be.
    pub settled: u64,
}

impl Pending {
    pub(crate) fn follow(&mut self, feed: ChangeFeed) {
        self.feed = Some(feed);
    }

    /// The world's own changes up to a revision that have not been taken yet.
    pub(crate) fn take_changes(&mut self, up_to: Revision) -> Vec<Change> {
        let mut changes = Vec::new();
        while !self.is_receiving
            && let Some(change) = self.ahead.take().or_else(|| self.feed.as_ref()?.drain().next())
        {
            if change.revision() > up_to {
                self.ahead = Some(change);
                break;
            }
            changes.push(change);
        }
        changes
    }

    /// All of the world's own changes must have been taken.
    pub(crate) fn begin_receiving(&mut self) {
        self.is_receiving = true;
    }

    pub(crate) fn end_receiving(&mut self) {
        self.feed.iter().flat_map(ChangeFeed::drain).for_each(drop);
        self.is_receiving = false;
    }

    /// Adds a change in pieces, without the data that is not to be sent.
    pub(crate) fn push(&mut self, change: &Change, materials: &Arc<Materials>, sends: impl Fn(&str) -> bool) {
        if !change.definitions().is_empty() || change.defined_props().next().is_some() {
            return self.push_piece(change.clone(), change.revision(), materials);
        }
        let parts = Vec::from_iter(change.chunks().filter_map(|position| change.in_chunk(position)));
        let data = Vec::from_iter(change.data().filter(|(key, _)| sends(key)));
        let (mut parts, mut data) = (parts.chunks(CHUNKS_PER_EDIT), data.chunks(KEYS_PER_EDIT));
        while let (blocks, keys) = (parts.next(), data.next())
            && (blocks.is_some() || keys.is_some())
        {
            let blocks = blocks.into_iter().flatten().cloned().reduce(|all, next| all.followed_by(&next));
            let add = |piece: Change, &(key, value): &(&str, Option<&[u8]>)| {
                piece.with_data(key, value.map(Vec::from))
            };
            self.push_piece(
                keys.into_iter().flatten().fold(blocks.unwrap_or_default(), add),
                change.revision(),
                materials,
            );
        }
    }

    fn push_piece(&mut self, change: Change, revision: Revision, materials: &Arc<Materials>) {
        self.last_serial += 1;
        change
            .chunks()
            .for_each(|position| self.by_chunk.entry(position).or_default().push_back(self.last_serial));
        change
            .data()
            .for_each(|(key, _)| self.by_key.entry(key.into()).or_default().push_back(self.last_serial));
        self.pieces.push_back(Piece {
            serial: self.last_serial,
            revision,
            change,
            materials: materials.clone(),
        });
    }

    /// The pieces after a serial.
    pub(crate) fn after(&self, serial: u64) -> impl Iterator<Item = &Piece> {
        self.pieces.range(self.pieces.partition_point(|piece| piece.serial <= serial)..)
    }

    pub(crate) fn get(&self, serial: u64) -> Option<&Piece> {
        self.after(serial.checked_sub(1)?).next().filter(|piece| piece.serial == serial)
    }

    /// Empties a piece that is never to be made, and gives what it held.
    pub(crate) fn withdraw(&mut self, serial: u64) -> Option<Change> {
        let place = self.pieces.binary_search_by_key(&serial, |piece| piece.serial).ok()?;
        let change = std::mem::take(&mut self.pieces[place].change);
        self.unlist(serial, &change);
        Some(change)
    }

    fn unlist(&mut self, serial: u64, change: &Change) {
        let is_left_empty = |serials: &mut VecDeque<u64>| {
            serials.binary_search(&serial).into_iter().for_each(|place| _ = serials.remove(place));
            serials.is_empty()
        };
        for position in change.chunks() {
            if self.by_chunk.get_mut(&position).is_some_and(is_left_empty) {
                self.by_chunk.remove(&position);
            }
        }
        for (key, _) in change.data() {
            if self.by_key.get_mut(key).is_some_and(is_left_empty) {
                self.by_key.remove(key);
            }
        }
    }

    /// Forgets the settled pieces up to a serial.
    pub(crate) fn forget_up_to(&mut self, serial: u64) {
        let last = serial.min(self.settled);
        while let Some(piece) = self.pieces.pop_front_if(|piece| piece.serial <= last) {
            self.unlist(piece.serial, &piece.change);
        }
    }

    /// The unsettled changes that write a chunk, in order.
    pub(crate) fn in_chunk(&self, position: ChunkPos) -> impl Iterator<Item = &Change> {
        let serials = self.by_chunk.get(&position).into_iter();
        let unsettled =
            serials.flat_map(|all| all.range(all.partition_point(|&serial| serial <= self.settled)..));
        unsettled.filter_map(|&serial| Some(&self.get(serial)?.change))
    }

    /// A chunk of the other side's, with what is unsettled on top.
    pub(crate) fn over(&self, position: ChunkPos, chunk: Chunk) -> Chunk {
        self.in_chunk(position).fold(chunk, |chunk, change| change.written_over(position, chunk))
    }

    /// Whether an unsettled piece writes a key, so that the other side's value is about to be replaced.
    pub(crate) fn writes(&self, key: &str) -> bool {
        self.by_key.get(key).and_then(VecDeque::back).is_some_and(|&last| last > self.settled)
    }
}
