//! The hour of the day.

use tetravox::scene::Daylight;

/// Nights pass faster, since one builds by day.
const SECONDS_AN_HOUR_BY_DAY: f64 = 240.0;
const SECONDS_AN_HOUR_BY_NIGHT: f64 = 30.0;
const DAWN: f64 = 5.5;
const DUSK: f64 = 18.5;
/// The sun moves in this many steps an hour. Between them, the edges of shadows stand still.
const STEPS_AN_HOUR: f64 = 240.0;

pub(crate) struct Clock {
    pub hour: f64,
}

impl Clock {
    /// Lets any time pass, over dawns and dusks too.
    pub(crate) fn advance(&mut self, seconds: f64) {
        let day = (DUSK - DAWN) * SECONDS_AN_HOUR_BY_DAY;
        let cycle = day + (24.0 - (DUSK - DAWN)) * SECONDS_AN_HOUR_BY_NIGHT;
        if seconds > 0.0 && seconds.is_finite() {
            let hours = (self.hour - DAWN).rem_euclid(24.0);
            let by_day = hours.min(DUSK - DAWN);
            let since_dawn = by_day * SECONDS_AN_HOUR_BY_DAY + (hours - by_day) * SECONDS_AN_HOUR_BY_NIGHT;
            let later = (since_dawn + seconds) % cycle;
            let hours =
                later.min(day) / SECONDS_AN_HOUR_BY_DAY + (later - day).max(0.0) / SECONDS_AN_HOUR_BY_NIGHT;
            self.hour = (DAWN + hours) % 24.0;
        }
    }

    pub(crate) fn daylight(&self) -> Daylight {
        Daylight::at_hour((self.hour * STEPS_AN_HOUR).round() / STEPS_AN_HOUR)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_day_has_its_hours_at_four_minutes_and_a_night_at_half_a_minute() {
        for (hour, seconds, later) in
            [(12.0, 240.0, 13.0), (18.0, 150.0, 19.5), (23.0, 60.0, 1.0), (5.0, 3450.0 + 255.0, 6.5)]
        {
            let mut clock = Clock { hour };
            clock.advance(seconds);
            assert!((clock.hour - later).abs() < 1e-9, "{hour} became {}", clock.hour);
        }
    }
}
