//! What the sandbox keeps in a world's data, as JSON.

use serde::Serialize;
use serde::de::DeserializeOwned;
use tetravox::prelude::*;

/// A record that is missing or unreadable gives the default.
pub(crate) fn read<T: DeserializeOwned + Default>(world: &World, key: &str) -> T {
    let stored = world.data(key).ok().flatten();
    stored.and_then(|json| serde_json::from_slice(&json).ok()).unwrap_or_default()
}

pub(crate) fn write(world: &mut World, key: &str, record: &impl Serialize) {
    if let Ok(json) = serde_json::to_vec(record) {
        world.set_data(key, json);
    }
}
