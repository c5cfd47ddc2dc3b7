//! Numbering a world's changes, and sending them to whoever follows it.

use std::sync::Mutex;
use std::sync::mpsc::{Receiver, Sender, channel};

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::ChunkPos;

use super::change::Change;
use super::stamps::{Author, Revision};
use crate::jobs::lock;

/// One reader's queue of a world's [`Change`]s. It grows until it is read or dropped.
#[derive(Debug)]
pub struct ChangeFeed(Mutex<Receiver<Change>>);

impl ChangeFeed {
    /// The changes since the last call, oldest first. It never waits.
    pub fn drain(&self) -> impl Iterator<Item = Change> {
        std::iter::from_fn(|| lock(&self.0).try_recv().ok())
    }
}

#[derive(Default)]
pub(crate) struct Journal {
    revision: Revision,
    blocks_revision: Revision,
    first_blocks_revision: Option<Revision>,
    /// When each chunk last changed.
    changed_at: FxHashMap<ChunkPos, Revision>,
    /// The chunks whose last change was a flow of liquid.
    pub flowed: FxHashSet<ChunkPos>,
    /// The author of the changes that are being made.
    pub author: Author,
    feeds: Vec<Sender<Change>>,
}

impl Journal {
    pub(crate) fn revision(&self) -> Revision {
        self.revision
    }

    pub(crate) fn blocks_revision(&self) -> Revision {
        self.blocks_revision
    }

    /// Whether the blocks were as the source gave them until this change.
    pub(crate) fn is_first(&self, change: &Change) -> bool {
        self.first_blocks_revision == Some(change.revision)
    }

    pub(crate) fn has_changed_since(&self, position: ChunkPos, revision: Revision) -> bool {
        self.changed_at.get(&position).is_some_and(|&changed| changed > revision)
    }

    pub(crate) fn subscribe(&mut self) -> ChangeFeed {
        let (sender, receiver) = channel();
        self.feeds.push(sender);
        ChangeFeed(receiver.into())
    }

    pub(crate) fn has_feeds(&self) -> bool {
        !self.feeds.is_empty()
    }

    /// Counts a change of some chunks, or of none.
    pub(crate) fn advance(&mut self, chunks: impl IntoIterator<Item = ChunkPos>) -> Revision {
        self.revision.0 += 1;
        for position in chunks {
            self.changed_at.insert(position, self.revision);
            self.flowed.remove(&position);
            self.blocks_revision = self.revision;
            self.first_blocks_revision.get_or_insert(self.revision);
        }
        self.revision
    }

    /// Stamps a change that has been made. Unless it is empty, it is counted and sent to the feeds.
    pub(crate) fn record(&mut self, mut change: Change) -> Change {
        (change.author, change.revision) = (self.author, self.revision);
        if !change.is_empty() {
            change.revision = self.advance(change.chunks());
            self.feeds.retain(|feed| feed.send(change.clone()).is_ok());
        }
        change
    }
}
