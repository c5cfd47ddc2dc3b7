//! Places that a player has named.

use std::collections::BTreeMap;

use glam::DVec3;
use tetravox_chunk::CellPos;
use tetravox_world::World;

use crate::ConsoleError;

/// The key of the data that holds them: a JSON object with an `[x, y, z]` for each name.
const KEY: &str = "tetravox.places";
const MOST_PLACES: usize = 1024;
const LONGEST_NAME: usize = 64;

/// The named places of a world, which are saved with it. Each is where a player's feet would be.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Places(BTreeMap<String, [f64; 3]>);

impl Places {
    /// Reads a world's named places.
    ///
    /// # Errors
    /// When their record cannot be read.
    pub fn load(world: &World) -> Result<Self, ConsoleError> {
        let read = world.data(KEY)?.map(|json| serde_json::from_slice(&json)).transpose();
        let damaged =
            |error| ConsoleError::Refused(format!("the data under {KEY} is not a list of places: {error}"));
        Ok(Self(read.map_err(damaged)?.unwrap_or_default()))
    }

    /// Writes these places to a world's data, in place of those that it had.
    pub fn store(&self, world: &mut World) {
        world.set_data(KEY, serde_json::json!(self.0).to_string());
    }

    /// Each name with its point, in the order of the names.
    pub fn iter(&self) -> impl Iterator<Item = (&str, DVec3)> {
        self.0.iter().map(|(name, &point)| (name.as_str(), point.into()))
    }

    /// The point with a name, in any letter case.
    pub fn get(&self, name: &str) -> Option<DVec3> {
        self.iter().find(|(known, _)| is_same(known, name)).map(|(_, point)| point)
    }

    /// Names a point, in place of any that had the name.
    ///
    /// # Errors
    /// When there are 1,024 already, the point is outside the world, or the name is not 1 to 64 characters that start
    /// with a letter and hold no double quote.
    pub fn set(&mut self, name: &str, point: DVec3) -> Result<(), ConsoleError> {
        let is_plain = name.starts_with(char::is_alphabetic)
            && !name.contains(|letter: char| letter.is_control() || letter == '"');
        let refusal = if !is_plain || name.chars().count() > LONGEST_NAME {
            format!(
                "a place's name must start with a letter, and may have {LONGEST_NAME} characters but no double quote"
            )
        } else if !point.is_finite() || !CellPos::containing(point).is_in_world() {
            "that place is outside the world".into()
        } else if !self.remove(name) && self.0.len() >= MOST_PLACES {
            format!("a world may have {MOST_PLACES} named places")
        } else {
            self.0.insert(name.into(), point.into());
            return Ok(());
        };
        Err(ConsoleError::Refused(refusal))
    }

    /// Forgets a name, and says whether there was one.
    pub fn remove(&mut self, name: &str) -> bool {
        self.0.extract_if(.., |known, _| is_same(known, name)).count() > 0
    }
}

fn is_same(first: &str, second: &str) -> bool {
    first.to_lowercase() == second.to_lowercase()
}
