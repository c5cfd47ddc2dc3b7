//! Keeping a player's hour and weather the same as everyone's.

use tetravox::console::WeatherChoice;
use tetravox::prelude::*;

use crate::clock::Clock;
use crate::sky::{self, SharedSky};
use crate::weather::Forecast;

/// What was last taken from the world. A difference from it is the player's own doing.
#[derive(Default)]
pub(super) struct SkySync(Option<(f64, WeatherChoice, bool)>);

impl SkySync {
    pub(super) fn sync(
        &mut self,
        world: &mut World,
        (clock, forecast): (&mut Clock, &mut Forecast),
        time_passes: bool,
        may_write: bool,
    ) {
        let own = (clock.hour, forecast.choice, time_passes);
        if may_write && (self.0.is_some_and(|taken| taken != own) || SharedSky::of(world).is_none()) {
            SharedSky::from_now(clock.hour, forecast.choice).store(world);
        }
        if let Some(shared) = SharedSky::of(world) {
            (clock.hour, forecast.choice) = (shared.hour(time_passes), shared.weather());
        }
        forecast.share(sky::now());
        self.0 = Some((clock.hour, forecast.choice, time_passes));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_builder_sets_the_hour_for_all_and_a_visitor_for_nobody() {
        let mut world = World::new(Void::new()).unwrap();
        let mut players = [(9.0, true), (20.0, false)]
            .map(|(hour, builds)| (SkySync::default(), Clock { hour }, Forecast::default(), builds));
        let mut hours_after = |setter: usize, hour| {
            players[setter].1.hour = hour;
            players.each_mut().map(|(follower, clock, forecast, builds)| {
                follower.sync(&mut world, (clock, forecast), false, *builds);
                clock.hour
            })
        };
        assert_eq!(
            [hours_after(0, 9.0), hours_after(0, 17.0), hours_after(1, 3.0)],
            [[9.0; 2], [17.0; 2], [17.0; 2]]
        );
    }
}
