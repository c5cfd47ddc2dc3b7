use glam::{DVec3, Vec4};

/// Text in the world that faces the camera. Walls hide it, and no light changes it.
///
/// The font has the Latin letters up to U+017F, Greek and hiragana. Any other character shows as `�`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Label {
    /// Where the middle of its lower edge is.
    pub position: DVec3,
    /// What it says. Its lines are centred.
    pub text: String,
    /// The height of a line, in blocks: 0.3.
    pub size: f32,
    /// The linear colour and alpha of the letters: white.
    pub color: Vec4,
    /// The same for the plate behind them: a see-through black.
    pub background: Vec4,
}

impl Label {
    /// The most characters that are drawn of one label.
    pub const LIMIT: usize = 1024;

    /// White text on a dark plate, which stands on a point.
    pub fn new(position: impl Into<DVec3>, text: impl Into<String>) -> Self {
        let background = Vec4::new(0.0, 0.0, 0.0, 0.6);
        Self { position: position.into(), text: text.into(), size: 0.3, color: Vec4::ONE, background }
    }

    /// With another [`size`](Self::size).
    #[must_use]
    pub fn sized(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// With another [`color`](Self::color).
    #[must_use]
    pub fn colored(self, color: impl Into<Vec4>) -> Self {
        Self { color: color.into(), ..self }
    }

    /// With another [`background`](Self::background).
    #[must_use]
    pub fn with_background(self, background: impl Into<Vec4>) -> Self {
        Self { background: background.into(), ..self }
    }

    pub(crate) fn can_be_drawn(&self) -> bool {
        let is_finite = self.position.is_finite() && self.color.is_finite() && self.background.is_finite();
        is_finite && self.size.is_finite() && self.size > 0.0 && !self.text.trim().is_empty()
    }
}
