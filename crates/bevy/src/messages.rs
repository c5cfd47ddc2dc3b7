//! The world's events and changes as Bevy messages.

use bevy::prelude::*;
use tetravox::world::{Change, ChangeFeed, Event, Events};

use crate::per_world::PerWorld;

/// A chunk has been loaded or unloaded, has failed to load, or has changed.
#[derive(Message, Clone, Debug, Deref)]
pub struct VoxelEvent(pub Event);

/// An edit, with each cell's old and new block. Those made before the plugin first saw the world are left out.
#[derive(Message, Clone, Debug, Deref)]
pub struct VoxelChange(pub Change);

pub(crate) fn write(
    mut feeds: PerWorld<(Events, ChangeFeed)>,
    mut event_writer: MessageWriter<VoxelEvent>,
    mut change_writer: MessageWriter<VoxelChange>,
) {
    if let Some((_, (events, changes))) = feeds.get(|world| (world.subscribe(), world.subscribe_changes())) {
        event_writer.write_batch(events.drain().map(VoxelEvent));
        change_writer.write_batch(changes.drain().map(VoxelChange));
    }
}
