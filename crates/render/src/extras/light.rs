use glam::{DVec3, Vec3};

/// A light that a game moves as it likes, such as a carried torch. Blocks and props cast its shadows, so it does
/// not shine through walls. Models and meshes cast none, so it may sit inside one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PointLight {
    /// Where it is in the world.
    pub position: DVec3,
    /// Its linear colour. At 1 it is about as bright as the brightest lamp, and it may be more.
    pub color: Vec3,
    /// The distance at which it has faded to nothing, in blocks.
    pub reach: f32,
}

impl PointLight {
    /// The most lights in a picture. Those nearest the eye win.
    pub const LIMIT: usize = 16;
    /// A longer [`reach`](Self::reach) counts as this.
    pub const MAX_REACH: f32 = 32.0;

    /// A light with a position, a linear colour and a reach in blocks.
    pub fn new(position: impl Into<DVec3>, color: impl Into<Vec3>, reach: f32) -> Self {
        Self { position: position.into(), color: color.into(), reach }
    }

    /// `None` when it gives no light, or its numbers make no sense.
    pub(crate) fn within_limits(self) -> Option<Self> {
        let shines = self.color.is_finite() && self.color.max_element() > 0.0 && self.reach > 0.0;
        (shines && self.position.is_finite()).then(|| Self {
            // The shaders cube the sum of all light, which must stay finite.
            color: self.color.clamp(Vec3::ZERO, Vec3::splat(1e4)),
            reach: self.reach.min(Self::MAX_REACH),
            ..self
        })
    }
}
