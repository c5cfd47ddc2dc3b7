//! The hour and the weather of a shared world. With the time at which it was set, the hour needs no further messages.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tetravox::console::WeatherChoice;
use tetravox::prelude::*;

use crate::records;

const KEY: &str = "sandbox.sky";

/// The seconds since 1970.
pub(crate) fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedSky {
    pub hour: f64,
    /// When it was that hour, as [`now`] gives it.
    pub since: f64,
    weather: String,
}

impl SharedSky {
    pub(crate) fn from_now(hour: f64, weather: WeatherChoice) -> Self {
        Self { hour, since: now(), weather: weather.name().into() }
    }

    pub(crate) fn of(world: &World) -> Option<Self> {
        records::read::<Option<Self>>(world, KEY).filter(|sky| (0.0..=24.0).contains(&sky.hour))
    }

    pub(crate) fn store(&self, world: &mut World) {
        records::write(world, KEY, self);
    }

    pub(crate) fn weather(&self) -> WeatherChoice {
        WeatherChoice::from_name(&self.weather).unwrap_or_default()
    }
}
