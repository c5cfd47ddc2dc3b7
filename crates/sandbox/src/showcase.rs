//! What a new player sees first.

use anyhow::Result;
use tetravox::prelude::*;

use crate::arguments::Terrain;
use crate::player::SavedPlayer;

/// Puts the player above the hills' clearing, looking over it. Other presets are left as they are.
pub(crate) fn stamp(world: &mut World, terrain: &Terrain) -> Result<()> {
    if terrain.hills().is_some() {
        let spawn = world.generator().spawn();
        let mut player = SavedPlayer::of(world);
        player.set_camera(&Camera::new(spawn + DVec3::Y * 12.0).looking_at(spawn + DVec3::NEG_Z * 40.0));
        player.store(world);
    }
    Ok(())
}
