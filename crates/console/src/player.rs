//! The fields of the saved player that commands read and write.

use glam::DVec3;
use serde_json::{Map, Value};
use tetravox_world::World;

use crate::error::Result;

/// The key of the [data](tetravox_world::World::data) that holds the player: a JSON object whose `position`
/// is that of the eye, and whose `hour` is the time of day.
pub const PLAYER_KEY: &str = "tetravox.player";

/// From a standing player's feet to their eye.
pub(crate) const EYE: DVec3 = DVec3::new(0.0, 1.62, 0.0);

pub(crate) fn fields(world: &World) -> Result<Map<String, Value>> {
    Ok(world.data(PLAYER_KEY)?.and_then(|bytes| serde_json::from_slice(&bytes).ok()).unwrap_or_default())
}

pub(crate) fn set_field(world: &mut World, name: &str, value: Value) -> Result {
    let mut player = fields(world)?;
    player.insert(name.into(), value);
    world.set_data(PLAYER_KEY, Value::Object(player).to_string());
    Ok(())
}

/// Where the player stands, or a new one would.
pub(crate) fn feet(world: &World) -> Result<DVec3> {
    let eye = fields(world)?.remove("position").and_then(|eye| serde_json::from_value::<[f64; 3]>(eye).ok());
    Ok(eye.map_or_else(|| world.generator().spawn(), |eye| DVec3::from(eye) - EYE))
}
