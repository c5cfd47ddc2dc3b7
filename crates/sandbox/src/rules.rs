//! What goes on in a world by itself, as it is saved in that world.

use serde::{Deserialize, Serialize};
use tetravox::prelude::*;

use crate::gallery;
use crate::records;

const KEY: &str = "sandbox.rules";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Rules {
    /// Whether liquids flow, sand falls and animals come.
    pub lives: bool,
    pub time_passes: bool,
    /// Fields that this version does not know are kept.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

/// Those of a world without a record, whose builds may depend on water and sand that stay put.
impl Default for Rules {
    fn default() -> Self {
        Self { lives: false, time_passes: true, others: serde_json::Map::new() }
    }
}

impl Rules {
    /// A record that is missing or unreadable gives the defaults.
    pub(crate) fn of(world: &World) -> Self {
        records::read(world, KEY)
    }

    pub(crate) fn store(&self, world: &mut World) {
        records::write(world, KEY, self);
    }

    /// Makes a new world live, unless it is the gallery, whose exhibits must stay as they are.
    pub(crate) fn start_new(world: &mut World) {
        if !gallery::is_gallery(world) {
            Self { lives: true, ..Self::default() }.store(world);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_damaged_record_leaves_a_world_still_and_unknown_fields_are_kept() {
        let mut world = World::new(Flat::new()).unwrap();
        assert!(!Rules::of(&world).lives && Rules::of(&world).time_passes);
        world.set_data(KEY, r#"{"lives":"#);
        assert!(!Rules::of(&world).lives);
        world.set_data(KEY, r#"{"lives":true,"rain":2}"#);
        Rules { time_passes: false, ..Rules::of(&world) }.store(&mut world);
        assert_eq!(world.data(KEY).unwrap().unwrap(), br#"{"lives":true,"time_passes":false,"rain":2}"#);
    }
}
