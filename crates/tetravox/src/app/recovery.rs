//! How long to keep replacing a lost graphics device.

use std::time::Duration;

use tetravox_platform::Instant;

use crate::Result;

/// The game gives up after this many new devices in a row have been refused, or lost again.
const MOST_ATTEMPTS: u32 = 3;
/// A device that has lasted this long counts as a success.
const PROBATION: Duration = Duration::from_secs(60);
/// A driver that is resetting refuses devices for a while.
const PAUSE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(crate) struct Recovery {
    attempts: u32,
    last_attempt: Option<Instant>,
}

impl Recovery {
    /// Calls `attempt` until it succeeds, and returns whether it did before the attempts ran out.
    pub(crate) fn retry(&mut self, mut attempt: impl FnMut() -> Result<()>) -> bool {
        if self.last_attempt.is_some_and(|last| last.elapsed() >= PROBATION) {
            self.attempts = 0;
        }
        while self.attempts < MOST_ATTEMPTS {
            tetravox_platform::sleep(
                self.last_attempt.map_or(Duration::ZERO, |last| PAUSE.saturating_sub(last.elapsed())),
            );
            (self.attempts, self.last_attempt) = (self.attempts + 1, Some(Instant::now()));
            if attempt().is_ok() {
                return true;
            }
        }
        false
    }
}
