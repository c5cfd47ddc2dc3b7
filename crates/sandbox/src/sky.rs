//! The hour and the weather of a shared world. With the time at which it was set, the hour needs no further messages.

use serde::{Deserialize, Serialize};
use tetravox::console::{Outcome, WeatherChoice};
use tetravox::prelude::*;
use tetravox_platform::SystemTime;

use crate::clock::Clock;
use crate::player::SavedPlayer;
use crate::records;
use crate::rules::Rules;

const KEY: &str = "sandbox.sky";

/// The seconds since 1970.
pub(crate) fn now() -> f64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SharedSky {
    hour: f64,
    /// When it was that hour, as [`now`] gives it.
    since: f64,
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

    /// Stores what a command has made of the hour or the weather, and leaves the other as it is.
    pub(crate) fn follow_command(world: &mut World, outcome: Outcome) {
        if !matches!(outcome, Outcome::Time(_) | Outcome::Weather(_)) {
            return;
        }
        let (shared, own) = (Self::of(world), SavedPlayer::of(world));
        let (hour, weather) = shared.map_or((own.hour(), own.weather()), |sky| {
            (sky.hour(Rules::of(world).time_passes), sky.weather())
        });
        match outcome {
            Outcome::Time(hour) => Self::from_now(hour, weather).store(world),
            Outcome::Weather(weather) => Self::from_now(hour, weather).store(world),
            _ => {}
        }
    }

    /// The hour at present.
    pub(crate) fn hour(&self, time_passes: bool) -> f64 {
        let mut clock = Clock { hour: self.hour };
        clock.advance(if time_passes { now() - self.since } else { 0.0 });
        clock.hour
    }

    pub(crate) fn weather(&self) -> WeatherChoice {
        self.weather.parse().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_changes_only_what_it_names() {
        let mut world = World::new(Void::new()).unwrap();
        SharedSky::from_now(7.0, WeatherChoice::Snow).store(&mut world);
        let mut after = |outcome| {
            SharedSky::follow_command(&mut world, outcome);
            SharedSky::of(&world).map(|sky| (sky.hour(true).round(), sky.weather())).unwrap()
        };
        assert_eq!(after(Outcome::Weather(WeatherChoice::Rain)), (7.0, WeatherChoice::Rain));
        assert_eq!(after(Outcome::Time(12.0)), (12.0, WeatherChoice::Rain));
    }
}
