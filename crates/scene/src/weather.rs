use glam::Vec3;

use crate::Daylight;

/// Cloud, rain and snow. Each field runs from 0 to 1. It changes only the picture, and no block.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Weather {
    /// How far the clouds have closed. They hide the sun, grey the light and thicken the haze.
    pub overcast: f32,
    /// How hard it rains. What is under open sky looks wet.
    pub rain: f32,
    /// How hard it snows. What is under open sky is dusted white.
    pub snow: f32,
}

impl Weather {
    /// Sun and a few clouds.
    pub const CLEAR: Self = Self { overcast: 0.0, rain: 0.0, snow: 0.0 };
    /// Steady rain from a grey sky.
    pub const RAIN: Self = Self { overcast: 1.0, rain: 1.0, snow: 0.0 };
    /// Steady snow from a grey sky.
    pub const SNOW: Self = Self { overcast: 1.0, rain: 0.0, snow: 1.0 };

    /// The weather part of the way to another, for a gradual change.
    #[must_use]
    pub fn lerp(self, other: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from + (to - from) * share;
        Self {
            overcast: mix(self.overcast, other.overcast),
            rain: mix(self.rain, other.rain),
            snow: mix(self.snow, other.snow),
        }
    }

    /// What is not a number counts as 0.
    pub(crate) fn within_range(self) -> Self {
        let limit = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
        Self { overcast: limit(self.overcast), rain: limit(self.rain), snow: limit(self.snow) }
    }

    /// The daylight under these clouds, which scatter some of the sun's light over the whole sky.
    pub(crate) fn dim(self, clear: Daylight) -> Daylight {
        let scattered = clear.ambient + clear.direct * (0.06 + 0.10 * clear.source().y);
        let grey =
            Vec3::new(0.92, 1.0, 1.12) * scattered.dot(Vec3::new(0.3, 0.5, 0.2)) * (1.0 + 0.2 * self.snow);
        let towards = |from: Vec3, to: Vec3| from + (to - from) * self.overcast;
        Daylight {
            direct: towards(clear.direct, clear.direct * 0.05),
            ambient: towards(clear.ambient, grey * 1.1),
            zenith: towards(clear.zenith, grey * 0.6),
            horizon: towards(clear.horizon, grey * 0.85),
            glow: towards(clear.glow, clear.glow * 0.08),
            ..clear
        }
    }
}
