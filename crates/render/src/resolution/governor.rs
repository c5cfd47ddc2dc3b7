//! Dynamic resolution by hill climbing on the frame time.
//!
//! A slow frame does not say whether pixels, vertices, the CPU or vsync made it slow. So each change of scale is a
//! trial, which is taken back unless the next measurement bears it out.

/// The share of each side at each step.
const SCALES: [f32; 4] = [1.0, 5.0 / 6.0, 2.0 / 3.0, 0.5];
const LAST_STEP: usize = SCALES.len() - 1;
/// A measurement is the median of at least this many frames and seconds, so a stall counts for nothing.
const MEASURED_FRAMES: usize = 7;
const MEASURED_SECONDS: f32 = 0.5;
/// Frames are too slow once they take this many times the goal.
const TOLERANCE: f32 = 1.1;
/// Fewer pixels are worth their blur if at least this share of the frame time goes with the pixels.
const LEAST_PIXEL_SHARE: f32 = 0.3;
/// Where fewer pixels were no help, they are tried again once frames take this many times as long.
const RETRY_SLOWDOWN: f32 = 1.25;
/// How many measurements pass between two trials of more pixels. Each that fails doubles the wait.
const SHORTEST_WAIT: u32 = 8;
const LONGEST_WAIT: u32 = 256;

#[derive(Clone, Copy)]
struct Measurement {
    step: usize,
    seconds: f32,
}

impl Measurement {
    /// The pixels of another step, as a multiple of this one's.
    fn pixel_ratio(self, step: usize) -> f32 {
        (SCALES[step] / SCALES[self.step]).powi(2)
    }

    fn gains_from(self, coarser: Self) -> bool {
        1.0 - coarser.seconds / self.seconds >= LEAST_PIXEL_SHARE * (1.0 - self.pixel_ratio(coarser.step))
    }
}

#[derive(Default)]
pub(super) struct Governor {
    step: usize,
    /// The frame times of the measurement that is under way, and their sum.
    frames: Vec<f32>,
    elapsed: f32,
    /// What was measured before the trial that is under way.
    before_trial: Option<Measurement>,
    /// The measurements since the last trial.
    waited: u32,
    /// How many trials of more pixels have failed in a row.
    failures: u32,
    /// The frame time that fewer pixels did not shorten, or 0.
    futile_seconds: f32,
}

impl Governor {
    pub(super) fn scale(&self) -> f32 {
        SCALES[self.step]
    }

    /// Notes how long a frame took, and how long it should have.
    pub(super) fn add_frame(&mut self, seconds: f32, goal: f32) {
        self.frames.push(seconds);
        self.elapsed += seconds;
        if self.frames.len() < MEASURED_FRAMES || self.elapsed < MEASURED_SECONDS {
            return;
        }
        self.frames.sort_by(f32::total_cmp);
        let now = Measurement { step: self.step, seconds: self.frames[self.frames.len() / 2] };
        self.frames.clear();
        self.elapsed = 0.0;
        let is_slow = now.seconds > goal * TOLERANCE;
        match self.before_trial.take() {
            None => self.consider_trial(now, is_slow, goal),
            Some(before) if before.step < now.step => self.judge_fewer_pixels(before, now),
            Some(before) => self.judge_more_pixels(before, now, is_slow),
        }
    }

    fn consider_trial(&mut self, now: Measurement, is_slow: bool, goal: f32) {
        self.waited = self.waited.saturating_add(1);
        if !is_slow || self.waited >= LONGEST_WAIT {
            self.futile_seconds = 0.0;
        }
        // Under vsync no frame shows how much time it has to spare, so only a trial can tell.
        let is_due = self.waited >= SHORTEST_WAIT << self.failures;
        if is_slow && now.step < LAST_STEP && now.seconds > self.futile_seconds * RETRY_SLOWDOWN {
            self.step += 1;
        } else if now.step > 0 && (is_due || now.seconds * now.pixel_ratio(now.step - 1) < goal) {
            self.step -= 1;
        } else {
            return;
        }
        (self.before_trial, self.waited) = (Some(now), 0);
    }

    fn judge_fewer_pixels(&mut self, before: Measurement, now: Measurement) {
        if before.gains_from(now) {
            self.futile_seconds = 0.0;
        } else if now.step < LAST_STEP {
            // Vsync rounds frame times up, so a gain may show only after several steps.
            (self.step, self.before_trial) = (now.step + 1, Some(before));
        } else {
            (self.step, self.futile_seconds) = (before.step, before.seconds);
        }
    }

    fn judge_more_pixels(&mut self, before: Measurement, now: Measurement, is_slow: bool) {
        if is_slow && now.gains_from(before) {
            self.step = before.step;
            self.failures = (self.failures + 1).min((LONGEST_WAIT / SHORTEST_WAIT).ilog2());
        } else {
            (self.failures, self.futile_seconds) = (0, now.seconds);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays for five minutes with a goal of 30 frames a second, on a machine whose frames take so many milliseconds
    /// for a share of the pixels. Returns the scale that nineteen frames in twenty had, and how often it changed.
    fn play(governor: &mut Governor, milliseconds: impl Fn(f32) -> f32) -> (Option<f32>, usize) {
        let (mut scales, mut elapsed) = (Vec::new(), 0.0);
        while elapsed < 300.0 {
            let stall = if scales.len() % 50 == 0 { 0.4 } else { 0.0 };
            let seconds = milliseconds(governor.scale().powi(2)) / 1e3 + stall;
            scales.push(governor.scale());
            governor.add_frame(seconds, 1.0 / 30.0);
            elapsed += seconds;
        }
        let is_usual =
            |usual: &f32| scales.iter().filter(|&scale| scale == usual).count() * 20 > scales.len() * 19;
        (SCALES.into_iter().find(is_usual), scales.chunk_by(|a, b| a == b).count() - 1)
    }

    fn with_vsync(milliseconds: f32) -> f32 {
        (milliseconds * 0.03).ceil() / 0.03
    }

    #[test]
    fn it_settles_on_the_most_pixels_that_hold_the_frame_rate() {
        assert_eq!(play(&mut Governor::default(), |pixels| 30.0 * pixels), (Some(1.0), 0));
        for (full, scale) in [(42.0, 5.0 / 6.0), (60.0, 2.0 / 3.0), (100.0, 0.5), (200.0, 0.5)] {
            for round in [|milliseconds| milliseconds, with_vsync] {
                let (usual, changes) = play(&mut Governor::default(), |pixels| round(3.0 + full * pixels));
                assert!(usual == Some(scale) && changes < 20, "{full}: {usual:?}, {changes} changes");
            }
        }
    }

    #[test]
    fn it_keeps_all_pixels_when_the_time_goes_elsewhere() {
        for pixel_time in [0.0, 10.0] {
            let (usual, changes) = play(&mut Governor::default(), |pixels| 50.0 + pixel_time * pixels);
            assert!(usual == Some(1.0) && changes <= 12, "{usual:?}, {changes} changes");
        }
    }

    #[test]
    fn it_returns_to_all_pixels_when_they_are_no_longer_the_cost() {
        for milliseconds in [5.0, 33.3, 80.0] {
            let mut governor = Governor::default();
            play(&mut governor, |pixels| 150.0 * pixels);
            play(&mut governor, |_| milliseconds);
            assert_eq!(play(&mut governor, |_| milliseconds).0, Some(1.0), "{milliseconds}");
        }
    }
}
