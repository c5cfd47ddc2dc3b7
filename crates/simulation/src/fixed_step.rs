//! A fixed time step with an accumulator.

use std::time::Duration;

use tetravox_platform::Instant;

/// After a stall, no more than this many seconds are made up for.
const LONGEST_LAG: f64 = 0.25;

/// Turns real time into steps of one length, for a game or a server with a loop of its own.
#[derive(Clone, Debug)]
pub struct FixedStep {
    step: f64,
    /// The seconds that no step has been made for yet.
    lag: f64,
    last_wait: Option<Instant>,
}

impl FixedStep {
    /// Steps of a length, which is held between a microsecond and an hour.
    pub fn new(step: Duration) -> Self {
        Self { step: step.as_secs_f64().clamp(1e-6, 3600.0), lag: 0.0, last_wait: None }
    }

    /// Lets some seconds pass, and says how many steps have come due. A stall of over a quarter of a second, or one
    /// step if that is longer, is not made up for.
    pub fn advance(&mut self, seconds: f64) -> u32 {
        self.lag += if seconds > 0.0 { seconds.min(LONGEST_LAG.max(self.step)) } else { 0.0 };
        // Three sixtieths must make a twentieth.
        let steps = (self.lag / self.step + 1e-9).floor();
        self.lag = (self.lag - steps * self.step).max(0.0);
        steps as u32
    }

    /// Sleeps until a step is due by the clock, and says how many are.
    pub fn wait(&mut self) -> u32 {
        loop {
            let now = Instant::now();
            let passed = now - self.last_wait.replace(now).unwrap_or(now);
            match self.advance(passed.as_secs_f64()) {
                0 => tetravox_platform::sleep(Duration::from_secs_f64(self.step - self.lag)),
                steps => return steps,
            }
        }
    }

    /// How far the time is from the last step to the next, from 0 to 1.
    pub fn blend(&self) -> f64 {
        self.lag / self.step
    }
}
