//! Tick times and traffic.

use std::collections::VecDeque;
use std::time::Duration;

use crate::command::Status;

const TICKS_KEPT: usize = 1200;

#[derive(Default)]
pub(super) struct Metrics {
    times: VecDeque<Duration>,
    ticks: usize,
    /// The chunks in memory at the last tick.
    pub chunks: usize,
    pub sent_bytes: u64,
    pub received_bytes: u64,
}

impl Metrics {
    pub(super) fn ticks(&self) -> usize {
        self.ticks
    }

    /// Says whether all the times that it holds are new since it last said so.
    pub(super) fn add_tick(&mut self, time: Duration) -> bool {
        self.times.pop_front_if(|_| self.ticks >= TICKS_KEPT);
        self.times.push_back(time);
        self.ticks += 1;
        self.ticks.is_multiple_of(TICKS_KEPT)
    }

    /// Its own part of a status.
    pub(super) fn status(&self) -> Status {
        let mut times = Vec::from_iter(self.times.iter().copied());
        times.sort_unstable();
        let at = |percent: usize| {
            let time = times.get((times.len() * percent).div_ceil(100).saturating_sub(1));
            time.map_or(0.0, |time| time.as_micros() as f64 / 1000.0)
        };
        let Self { chunks, sent_bytes, received_bytes, .. } = *self;
        let (tick_ms, tick_p99_ms, tick_max_ms) = (at(50), at(99), at(100));
        Status { chunks, tick_ms, tick_p99_ms, tick_max_ms, sent_bytes, received_bytes, ..Status::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles_are_those_of_the_last_minute() {
        let mut metrics = Metrics::default();
        assert_eq!(metrics.status(), Status::default());
        metrics.add_tick(Duration::from_secs(9));
        (1..=1200).for_each(|ms| _ = metrics.add_tick(Duration::from_millis(ms)));
        let Status { tick_ms, tick_p99_ms, tick_max_ms, .. } = metrics.status();
        assert_eq!([tick_ms, tick_p99_ms, tick_max_ms], [600.0, 1188.0, 1200.0]);
    }
}
