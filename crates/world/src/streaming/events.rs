use std::sync::mpsc::{Receiver, Sender, channel};

use tetravox_chunk::{ChunkPos, Region};

use crate::error::WorldError;

/// Something that happened to a world.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A chunk has been loaded.
    ChunkReady(ChunkPos),
    /// A chunk has left memory. Its edits are kept.
    ChunkGone(ChunkPos),
    /// A chunk that a viewer wants is unavailable.
    ChunkFailed(ChunkPos, WorldError),
    /// Blocks changed in this region, which lies within one chunk. The
    /// [change feed](crate::World::subscribe_changes) tells which.
    BlocksChanged(Region),
    /// Cells in this region came under open sky or left it. It may reach to the bottom of the world.
    SkyChanged(Region),
}

/// One reader's queue of [`Event`]s. It grows until it is read or dropped.
#[derive(Debug)]
pub struct Events(Receiver<Event>);

impl Events {
    /// The events since the last call, oldest first. It never waits.
    pub fn drain(&self) -> impl Iterator<Item = Event> {
        self.0.try_iter()
    }
}

#[derive(Default)]
pub(crate) struct Subscribers(Vec<Sender<Event>>);

impl Subscribers {
    /// Adds a reader whose queue starts with some events.
    pub(crate) fn add(&mut self, first: impl Iterator<Item = Event>) -> Events {
        let (sender, receiver) = channel();
        first.for_each(|event| drop(sender.send(event)));
        self.0.push(sender);
        Events(receiver)
    }

    pub(crate) fn send(&mut self, event: &Event) {
        self.0.retain(|sender| sender.send(event.clone()).is_ok());
    }
}
