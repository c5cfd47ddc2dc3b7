//! Resolution scaling: how large the world is drawn before it is stretched to its target.

mod governor;

use self::governor::Governor;
use tetravox_platform::Instant;

/// How many of a target's pixels the world is drawn with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Resolution {
    /// All of them.
    #[default]
    Full,
    /// This share of each side. It is clamped to between ¼ and 1, and NaN counts as 1.
    Scaled(f32),
    /// From half of each side to all of it, as is needed to hold this many frames a second. It stays full where
    /// fewer pixels make the frames no faster. A frame lasts from one [`update`](crate::Renderer::update) to the next.
    Automatic(u32),
}

/// Turns a [`Resolution`] into each frame's scale.
#[derive(Default)]
pub(crate) struct Scaler {
    resolution: Resolution,
    governor: Governor,
    frame_start: Option<Instant>,
    /// A frame in which nothing is drawn, as in a hidden window, says nothing about the resolution.
    has_drawn: bool,
}

impl Scaler {
    pub(crate) fn set(&mut self, resolution: Resolution) {
        if resolution != self.resolution {
            *self = Self { resolution, ..Self::default() };
        }
    }

    pub(crate) fn begin_frame(&mut self) {
        let Resolution::Automatic(frame_rate) = self.resolution else { return };
        let now = Instant::now();
        let last_start = self.frame_start.replace(now);
        if let (Some(last_start), true) = (last_start, std::mem::take(&mut self.has_drawn)) {
            self.governor.add_frame((now - last_start).as_secs_f32(), (frame_rate as f32).recip());
        }
    }

    /// The share of each side to draw at now.
    pub(crate) fn scale_for_draw(&mut self) -> f32 {
        self.has_drawn = true;
        match self.resolution {
            Resolution::Scaled(scale) if !scale.is_nan() => scale.clamp(0.25, 1.0),
            Resolution::Automatic(_) => self.governor.scale(),
            _ => 1.0,
        }
    }
}
