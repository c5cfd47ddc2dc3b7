use std::ops::RangeInclusive;

/// A body's size and abilities, in blocks, seconds and degrees. The default is a person.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodySettings {
    /// The side of its square base: 0.6.
    pub width: f64,
    /// Its height when it stands: 1.8.
    pub height: f64,
    /// The steepest ground that it stands on: 56, just over the face of a full corner.
    pub slope_limit: f64,
    /// The highest ledge that it walks onto: 0.5.
    pub step_height: f64,
    /// How high it jumps: 1.25.
    pub jump_height: f64,
    /// Its acceleration in a fall: 28.
    pub gravity: f64,
    /// Its speed on foot: 4.5. That is measured on the level, so slopes do not slow it.
    pub walk_speed: f64,
    /// Its speed in a liquid: 3.
    pub swim_speed: f64,
    /// Its speed in flight: 12.
    pub fly_speed: f64,
    /// How many times faster it goes when sprinting: 1.6.
    pub sprint_factor: f64,
}

/// A value in [`BodySettings`] that no body can have.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("a body's {name} cannot be {value}: choose from {} to {}", allowed.start(), allowed.end())]
pub struct SettingError {
    name: &'static str,
    value: f64,
    allowed: RangeInclusive<f64>,
}

impl Default for BodySettings {
    fn default() -> Self {
        Self {
            width: 0.6,
            height: 1.8,
            slope_limit: 56.0,
            step_height: 0.5,
            jump_height: 1.25,
            gravity: 28.0,
            walk_speed: 4.5,
            swim_speed: 3.0,
            fly_speed: 12.0,
            sprint_factor: 1.6,
        }
    }
}

impl BodySettings {
    pub(crate) fn check(&self) -> Result<(), SettingError> {
        let limits = [
            ("width", self.width, 0.01..=16.0),
            ("height", self.height, 0.01..=16.0),
            ("slope_limit", self.slope_limit, 0.0..=85.0),
            ("step_height", self.step_height, 0.0..=16.0),
            ("jump_height", self.jump_height, 0.0..=64.0),
            ("gravity", self.gravity, 0.0..=256.0),
            ("walk_speed", self.walk_speed, 0.0..=256.0),
            ("swim_speed", self.swim_speed, 0.0..=256.0),
            ("fly_speed", self.fly_speed, 0.0..=256.0),
            ("sprint_factor", self.sprint_factor, 1.0..=16.0),
        ];
        let bad = limits.into_iter().find(|(_, value, allowed)| !allowed.contains(value));
        bad.map_or(Ok(()), |(name, value, allowed)| Err(SettingError { name, value, allowed }))
    }

    pub(crate) fn jump_speed(&self) -> f64 {
        (2.0 * self.gravity * self.jump_height).sqrt()
    }
}
