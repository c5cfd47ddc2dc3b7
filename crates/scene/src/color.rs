//! Conversion between sRGB bytes and linear light, and tone mapping.

use std::sync::LazyLock;

use glam::{Vec3, Vec4};

/// An sRGB pixel as linear colour and alpha.
#[inline]
pub(crate) fn decode([red, green, blue, alpha]: [u8; 4]) -> Vec4 {
    static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
        std::array::from_fn(|byte| match byte as f32 / 255.0 {
            dark @ ..=0.04045 => dark / 12.92,
            light => ((light + 0.055) / 1.055).powf(2.4),
        })
    });
    Vec3::from_array([red, green, blue].map(|byte| LINEAR[usize::from(byte)]))
        .extend(f32::from(alpha) / 255.0)
}

pub(crate) fn encode(color: Vec4) -> [u8; 4] {
    to_bytes(to_srgb(color.truncate()).extend(color.w))
}

pub(crate) fn to_srgb(linear: Vec3) -> Vec3 {
    linear
        .map(|light| if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 })
}

pub(crate) fn to_bytes(fractions: Vec4) -> [u8; 4] {
    fractions.to_array().map(|fraction| (fraction * 255.0 + 0.5) as u8)
}

/// Leaves dark tones as they are and rolls highlights off to white. Keep it equal to `tone_map` in the shaders.
pub(crate) fn tone_map(light: Vec3) -> Vec3 {
    let squares = light * light;
    let lag = squares.max_element() - squares;
    light / (1.0 + squares + 0.35 * lag.min(Vec3::splat(0.8))).map(f32::sqrt)
}

pub(crate) fn smoothstep(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
