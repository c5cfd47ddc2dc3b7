//! The game's weather: mostly clear, with a spell of rain or snow now and then.

use tetravox::chunk::Ray;
use tetravox::console::WeatherChoice;
use tetravox::prelude::*;
use tetravox::scene::Weather;

/// Time is divided into spells of this many seconds, of which the first two are always clear.
const SPELL: f64 = 240.0;
const SHARE_OF_WET_SPELLS: f64 = 0.15;
/// The time constant of a change, in seconds.
const CHANGE: f64 = 5.0;
/// Above this height, or over snow and ice, it snows instead of raining.
const SNOW_LINE: f64 = 520.0;
const SNOWY: [&str; 3] = ["snow", "ice", "snowy_leaves"];

/// The weather that a choice stands for, unless it is left to the game.
pub(crate) fn fixed(choice: WeatherChoice) -> Option<Weather> {
    match choice {
        WeatherChoice::Clear => Some(Weather::CLEAR),
        WeatherChoice::Rain => Some(Weather::RAIN),
        WeatherChoice::Snow => Some(Weather::SNOW),
        _ => None,
    }
}

#[derive(Default)]
pub(crate) struct Forecast {
    /// The world's own choice, which goes before the player's setting.
    pub choice: WeatherChoice,
    seconds: f64,
    /// Differs from run to run.
    seed: u64,
    now: Option<Weather>,
}

impl Forecast {
    pub(crate) fn new(choice: WeatherChoice) -> Self {
        Self { choice, seed: fastrand::u64(..), ..Self::default() }
    }

    /// Has it go by a time that all players of a shared world have.
    pub(crate) fn share(&mut self, seconds: f64) {
        (self.seconds, self.seed) = (seconds, 0);
    }

    /// The weather at an eye, some seconds on.
    pub(crate) fn advance(
        &mut self,
        seconds: f64,
        setting: WeatherChoice,
        world: &World,
        eye: DVec3,
    ) -> Weather {
        self.seconds += seconds;
        let spell = (self.seconds / SPELL) as u64;
        let is_wet = spell > 1 && fastrand::Rng::with_seed(self.seed ^ spell).f64() < SHARE_OF_WET_SPELLS;
        let due = fixed(self.choice).or(fixed(setting)).unwrap_or_else(|| match is_wet {
            false => Weather::CLEAR,
            true if is_cold(world, eye) => Weather::SNOW,
            true => Weather::RAIN,
        });
        let next = self.now.unwrap_or(due).lerp(due, 1.0 - (-seconds / CHANGE).exp() as f32);
        // It would never quite get there.
        let left = (next.overcast - due.overcast).abs() + (next.rain - due.rain).abs();
        let mut shown = *self.now.insert(if left < 0.005 { due } else { next });
        // Nothing much falls until the clouds have closed.
        (shown.rain, shown.snow) = (shown.rain * shown.overcast.powi(3), shown.snow * shown.overcast.powi(3));
        shown
    }
}

fn is_cold(world: &World, eye: DVec3) -> bool {
    let ground = Ray::new(eye, DVec3::NEG_Y).and_then(|ray| world.cast(ray, 128.0).ok().flatten());
    eye.y > SNOW_LINE || ground.is_some_and(|ground| SNOWY.contains(&world.materials().name(ground.into)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_mostly_clear_and_snows_instead_of_raining_high_up() {
        let world = World::new(Flat::new()).unwrap();
        let spells = |height: f64, setting| {
            let mut forecast = Forecast::default();
            Vec::from_iter((0..400).map(|_| forecast.advance(SPELL, setting, &world, DVec3::Y * height)))
        };
        let count = |spells: &[Weather], kind| spells.iter().filter(|&&weather| weather == kind).count();
        let [low, high] = [2.0, 700.0].map(|height| spells(height, WeatherChoice::Automatic));
        assert!((20..100).contains(&count(&low, Weather::RAIN)));
        assert_eq!(count(&low, Weather::RAIN) + count(&low, Weather::CLEAR), 400);
        assert_eq!(count(&high, Weather::SNOW), count(&low, Weather::RAIN));
        assert_eq!(count(&spells(700.0, WeatherChoice::Rain), Weather::RAIN), 400);
    }
}
