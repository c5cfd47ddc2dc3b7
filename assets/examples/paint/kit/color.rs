//! Colours, and the ramps that shade them.

use glam::{Vec4, vec4};

/// sRGB and straight alpha, each from 0 to 255.
#[derive(Clone, Copy)]
pub(crate) struct Color(Vec4);

impl Color {
    pub(crate) const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self(vec4(r as f32, g as f32, b as f32, 255.0))
    }

    pub(crate) fn with_alpha(self, alpha: f32) -> Self {
        Self(self.0.with_w(alpha * 255.0))
    }

    pub(crate) fn is_clear(self) -> bool {
        self.0.w == 0.0
    }

    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        Self(self.0 + (other.0 - self.0) * share.clamp(0.0, 1.0))
    }

    /// Darker and a little cooler, as under something that hides the sun but not the sky.
    pub(crate) fn shadowed(self, depth: f32) -> Self {
        Self(self.0 * (1.0 - vec4(1.0, 0.95, 0.8, 0.0) * depth))
    }

    pub(crate) fn mean(colors: impl ExactSizeIterator<Item = Self>) -> Self {
        let count = colors.len() as f32;
        Self(colors.map(|color| color.0).sum::<Vec4>() / count)
    }

    /// Moved as far as `to` is from `from`.
    pub(crate) fn shifted(self, from: Self, to: Self) -> Self {
        Self(self.0 + (to.0 - from.0).with_w(0.0))
    }

    pub(crate) fn to_bytes(self) -> [u8; 4] {
        self.0.to_array().map(|channel| channel.round() as u8)
    }
}

/// The shadow, body and highlight of one paint, as `0xrrggbb`.
#[derive(Clone, Copy)]
pub(crate) struct Ramp(pub(crate) u32, pub(crate) u32, pub(crate) u32);

impl Ramp {
    /// Few enough steps each side of the body colour that shading falls into flat patches.
    const STEPS: f32 = 8.0;

    pub(crate) fn at(self, tone: f32) -> Color {
        let Self(shadow, body, highlight) = self;
        let end = if tone < 0.0 { shadow } else { highlight };
        Color::hex(body).mix(Color::hex(end), (tone.abs() * Self::STEPS).round() / Self::STEPS)
    }
}
