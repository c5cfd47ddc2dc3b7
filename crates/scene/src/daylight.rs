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
    /// How thickly mist lies in the valleys, from 0 to 1. It is thickest at dawn.
    pub mist: f32,
}

/// Keyframes by the height of the sun: the direct, ambient, zenith, horizon and glow colours.
const KEYFRAMES: [(f32, [[f32; 3]; 5]); 7] = [
    (
        -0.3,
        [
            [0.08, 0.12, 0.23],
            [0.034, 0.052, 0.11],
            [0.003, 0.007, 0.026],
            [0.018, 0.034, 0.08],
            [0.0, 0.0, 0.0],
        ],
    ),
    (
        -0.12,
        [
            [0.04, 0.06, 0.12],
            [0.075, 0.095, 0.18],
            [0.008, 0.022, 0.09],
            [0.06, 0.08, 0.17],
            [0.36, 0.1, 0.04],
        ],
    ),
    (0.0, [[0.0, 0.0, 0.0], [0.29, 0.27, 0.37], [0.025, 0.08, 0.25], [0.4, 0.27, 0.29], [2.4, 0.55, 0.03]]),
    (0.06, [[2.9, 1.1, 0.3], [0.36, 0.35, 0.44], [0.035, 0.13, 0.35], [0.58, 0.45, 0.38], [2.7, 0.85, 0.06]]),
    (0.22, [[2.6, 1.7, 0.76], [0.34, 0.4, 0.52], [0.045, 0.19, 0.54], [0.56, 0.64, 0.74], [1.5, 0.8, 0.16]]),
    (0.45, [[1.8, 1.5, 1.04], [0.29, 0.39, 0.55], [0.05, 0.21, 0.7], [0.5, 0.76, 1.12], [0.7, 0.55, 0.28]]),
    (1.0, [[1.4, 1.27, 1.02], [0.29, 0.39, 0.55], [0.05, 0.22, 0.76], [0.5, 0.78, 1.16], [0.45, 0.4, 0.28]]),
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
            mist: (1.0 - smoothstep(0.1, 0.5, sun.y)) * (0.6 + 0.4 * sun.x),
        }
    }

    /// The unit direction that the [direct](Self::direct) light comes from.
    pub fn source(&self) -> Vec3 {
        if self.sun.y >= 0.0 { self.sun } else { -self.sun }
    }

    /// The clear sky in a unit direction, with a share of the sun's glow. Keep it equal to `clear_sky` in the shaders.
    pub(crate) fn sky(&self, direction: Vec3, glow: f32) -> Vec3 {
        let fourth = (1.0 - direction.y.max(0.0)).powi(4);
        let (low, sunward) = (fourth * (0.45 + 0.55 * fourth), direction.dot(self.sun) * 0.5 + 0.5);
        let (band, halo) = (sunward.powi(3) * (0.025 + low * (0.2 + 0.3 * low)), 0.008 / (1.008 - sunward));
        self.zenith.lerp(self.horizon, low) + self.glow * glow * (band + halo * (0.2 + 0.6 * low))
    }

    /// Hemisphere ambient light on a surface. Keep it equal to `sky_light` in the shaders.
    pub(crate) fn sky_light(&self, normal: Vec3) -> Vec3 {
        let bounced = self.ambient * 0.35 + self.direct * self.source().y * Vec3::new(0.19, 0.18, 0.10);
        let sunward = normal.with_y(0.0).dot(self.sun).max(0.0);
        bounced.lerp(self.ambient, normal.y * 0.5 + 0.5) + self.glow * 0.12 * sunward
    }
}

impl Default for Daylight {
    fn default() -> Self {
        Self::at_hour(Self::DEFAULT_HOUR)
    }
}
