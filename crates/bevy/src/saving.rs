//! The last save, and reports of those that fail.

use bevy::prelude::*;

use crate::world::VoxelWorld;

pub(crate) fn save(mut world: ResMut<VoxelWorld>) {
    if world.can_save()
        && let Err(error) = world.save()
    {
        error!("the world could not be saved: {error}");
    }
}

/// Autosave keeps trying, so a run of failures is logged once.
pub(crate) fn log_failure(world: Res<VoxelWorld>, mut was_failing: Local<bool>) {
    if let Some(error) = world.save_error().filter(|_| !*was_failing) {
        error!("the world could not be saved, and will be tried again: {error}");
    }
    *was_failing = world.save_error().is_some();
}
