//! The player's state, as it is saved in a world.

use serde::{Deserialize, Serialize};
use tetravox::console::{PLAYER_KEY, WeatherChoice};
use tetravox::prelude::*;
use tetravox::scene::Daylight;

use crate::gallery;
use crate::records;

/// The stored form. Every field is optional, since a script's `tp` writes only the position.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedPlayer {
    /// The position of the eye.
    pub position: Option<[f64; 3]>,
    pub yaw: f64,
    pub pitch: f64,
    pub walks: bool,
    pub no_clip: bool,
    /// The camera of build mode, while that is on.
    pub overview: Option<SavedCamera>,
    pub hour: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weather: Option<String>,
    pub hotbar: Vec<SavedSlot>,
    pub slot: usize,
    /// In a shared world, the ID of the player whose record it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub player: Option<String>,
    /// Fields that this version does not know are kept.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedSlot {
    pub material: String,
    pub shape: u16,
    pub locked: bool,
    pub fill: Option<String>,
    /// The ID of a solid that the table lacks. `shape` is then the nearest one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solid: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prop: Option<SavedProp>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedProp {
    pub name: String,
    pub state: usize,
    /// A place in `Symmetry::all`.
    pub symmetry: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SavedCamera {
    position: [f64; 3],
    yaw: f64,
    pitch: f64,
}

impl SavedCamera {
    pub(crate) fn of(camera: &Camera) -> Self {
        Self { position: camera.position.into(), yaw: camera.yaw, pitch: camera.pitch }
    }

    pub(crate) fn camera(self) -> Camera {
        let mut camera = Camera::new(within_world(self.position));
        camera.turn(self.yaw, self.pitch);
        camera
    }
}

/// A place that was saved just past the edge of the world is still near what was built there.
fn within_world(point: [f64; 3]) -> DVec3 {
    let (low, high) = (Region::WORLD.min().corner(), Region::WORLD.max().corner() + 1.0);
    DVec3::from(point).clamp(low, high.map(f64::next_down))
}

impl SavedPlayer {
    /// A record that is missing or unreadable gives a new player.
    pub(crate) fn of(world: &World) -> Self {
        records::read(world, PLAYER_KEY)
    }

    pub(crate) fn store(&self, world: &mut World) {
        records::write(world, PLAYER_KEY, self);
    }

    pub(crate) fn camera(&self, world: &World) -> Camera {
        if self.position.is_none() && gallery::is_gallery(world) {
            return gallery::first_camera();
        }
        let saved = self.position.map(within_world);
        let mut camera = Camera::new(saved.unwrap_or_else(|| tetravox::cameras::first_eye(world)));
        camera.turn(self.yaw, self.pitch);
        camera
    }

    pub(crate) fn set_camera(&mut self, camera: &Camera) {
        (self.position, self.yaw, self.pitch) = (Some(camera.position.into()), camera.yaw, camera.pitch);
    }

    pub(crate) fn hour(&self) -> f64 {
        self.hour.unwrap_or(Daylight::DEFAULT_HOUR)
    }

    pub(crate) fn weather(&self) -> WeatherChoice {
        self.weather.as_deref().and_then(|name| name.parse::<WeatherChoice>().ok()).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_who_was_saved_past_the_edge_comes_back_at_the_edge() {
        let edge = f64::from(CellPos::LIMIT);
        let player =
            SavedPlayer { position: Some([edge + 20.0, 5.0, -edge - 1.0]), ..SavedPlayer::default() };
        let eye = player.camera(&World::new(Void::new()).unwrap()).position;
        assert_eq!(CellPos::containing(eye), CellPos::new(CellPos::LIMIT, 5, -CellPos::LIMIT));
    }
}
