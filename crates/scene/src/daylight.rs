use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use crate::color::smoothstep;

/// The light of one moment of the day. Colours are linear, and 1 is about as bright as a screen's white.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// The unit direction of the sun. The moon is opposite.
    pub sun: Vec3,
    /// The light of the sun, or of the moon when the sun is down.
    pub direct: Vec3,
    /// The sky's light on a surface that faces up.
    pub ambient: Vec3,
    /// The colour of the sky overhead.
    pub zenith: Vec3,
    /// The colour of the sky at the horizon, and of haze.
    pub horizon: Vec3,
    /// The colour added to the low sky on the sun's side.
    pub glow: Vec3,
    /// How brightly the stars show, from 0 to 1.
    pub stars: f32,
    /// The opacity of the clouds, from 0 to 1. The default is 1.
    pub clouds: f32,
}

/// Keyframes by the height of the sun: the direct, ambient, zenith, horizon and glow colours.
const KEYFRAMES: [(f32, [[f32; 3]; 5]); 7] = [
    (-0.30, [[0.07, 0.10, 0.18], [0.035, 0.05, 0.10], [0.002, 0.004, 0.016], [0.012, 0.02, 0.05], [0.0; 3]]),
    (
        -0.12,
        [
            [0.03, 0.04, 0.08],
            [0.07, 0.08, 0.16],
            [0.008, 0.016, 0.07],
            [0.06, 0.06, 0.14],
            [0.22, 0.06, 0.04],
        ],
    ),
    (0.00, [[0.0; 3], [0.24, 0.21, 0.30], [0.04, 0.08, 0.26], [0.42, 0.26, 0.30], [1.30, 0.34, 0.04]]),
    (
        0.06,
        [[1.20, 0.46, 0.16], [0.29, 0.27, 0.37], [0.06, 0.13, 0.38], [0.60, 0.42, 0.40], [1.20, 0.42, 0.06]],
    ),
    (
        0.22,
        [[1.45, 0.98, 0.52], [0.33, 0.38, 0.52], [0.08, 0.21, 0.60], [0.62, 0.62, 0.70], [0.65, 0.36, 0.10]],
    ),
    (
        0.45,
        [[1.25, 1.10, 0.82], [0.35, 0.44, 0.60], [0.09, 0.27, 0.78], [0.55, 0.74, 0.98], [0.30, 0.22, 0.10]],
    ),
    (
        1.00,
        [[1.05, 0.98, 0.84], [0.36, 0.45, 0.60], [0.09, 0.28, 0.82], [0.55, 0.76, 1.02], [0.16, 0.13, 0.08]],
    ),
];

impl Daylight {
    /// The hour that pictures and new worlds start at.
    pub const DEFAULT_HOUR: f64 = 15.0;

    /// The light at an hour. The sun rises in the east (+x) at 6, stands in the south at 12 and sets at 18.
    pub fn at_hour(hour: f64) -> Self {
        let turn = if hour.is_finite() { (hour / 24.0).rem_euclid(1.0) as f32 * TAU } else { 0.0 };
        let tilt = Quat::from_rotation_x(32f32.to_radians());
        Self::with_sun(tilt * Vec3::new(turn.sin(), -turn.cos(), 0.0))
    }

    /// The light with the sun in any direction.
    pub fn with_sun(direction: Vec3) -> Self {
        let sun = direction.normalize_or(Vec3::Y);
        let above = KEYFRAMES.partition_point(|(height, _)| *height < sun.y).clamp(1, KEYFRAMES.len() - 1);
        let [(low, from), (high, to)] = [KEYFRAMES[above - 1], KEYFRAMES[above]];
        let blend = ((sun.y - low) / (high - low)).clamp(0.0, 1.0);
        let [direct, ambient, zenith, horizon, glow] =
            std::array::from_fn(|color| Vec3::from(from[color]).lerp(to[color].into(), blend));
        Self {
            sun,
            direct,
            ambient,
            zenith,
            horizon,
            glow,
            stars: 1.0 - smoothstep(-0.2, -0.02, sun.y),
            clouds: 1.0,
        }
    }

    /// The unit direction that the [direct](Self::direct) light comes from.
    pub fn source(&self) -> Vec3 {
        if self.sun.y >= 0.0 { self.sun } else { -self.sun }
    }

    /// The clear sky in a unit direction. Keep it equal to `clear_sky` in the shaders.
    pub(crate) fn sky(&self, direction: Vec3) -> Vec3 {
        let low = (1.0 - direction.y.max(0.0)).powi(4);
        let sunward = (direction.dot(self.sun) * 0.5 + 0.5).powi(8);
        self.zenith.lerp(self.horizon, low) + self.glow * sunward * (0.2 + 0.8 * low)
    }

    /// Hemisphere ambient light on a surface. Keep it equal to `sky_light` in the shaders.
    pub(crate) fn sky_light(&self, normal: Vec3) -> Vec3 {
        let bounced = self.ambient * 0.35 + self.direct * self.source().y * Vec3::new(0.22, 0.21, 0.14);
        bounced.lerp(self.ambient, normal.y * 0.5 + 0.5)
    }
}

impl Default for Daylight {
    fn default() -> Self {
        Self::at_hour(Self::DEFAULT_HOUR)
    }
}
