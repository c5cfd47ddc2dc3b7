//! The hour of the day.

use tetravox::scene::Daylight;

/// Nights pass faster, since one builds by day.
const SECONDS_AN_HOUR_BY_DAY: f64 = 240.0;
const SECONDS_AN_HOUR_BY_NIGHT: f64 = 30.0;
/// The sun moves in this many steps an hour. Between them, the edges of shadows stand still.
const STEPS_AN_HOUR: f64 = 240.0;

pub(crate) struct Clock {
    pub hour: f64,
}

impl Clock {
    pub(crate) fn advance(&mut self, seconds: f64) {
        let pace =
            if (5.5..18.5).contains(&self.hour) { SECONDS_AN_HOUR_BY_DAY } else { SECONDS_AN_HOUR_BY_NIGHT };
        self.hour = (self.hour + seconds / pace).rem_euclid(24.0);
    }

    pub(crate) fn daylight(&self) -> Daylight {
        Daylight::at_hour((self.hour * STEPS_AN_HOUR).round() / STEPS_AN_HOUR)
    }
}
