//! One brick, stone, plank or tile, as seen from a point on it.

use glam::Vec2Swizzles;

use super::{LIGHT, Seed, Vec2, when};

#[derive(Clone, Copy)]
pub(crate) struct Piece {
    /// The same all over the piece.
    pub(crate) seed: Seed,
    /// From the centre of the piece to the point.
    pub(crate) offset: Vec2,
    /// Half the width and height; rough for an irregular piece.
    pub(crate) half: Vec2,
    /// How far inside the edge the point lies: negative in a joint.
    pub(crate) inset: f32,
    /// The way out through the nearest edge.
    pub(crate) outward: Vec2,
}

impl Piece {
    /// The tone of a bevelled edge: light above, dark below, and nothing further in than `width`.
    pub(crate) fn bevel(&self, width: f32) -> f32 {
        let facing = self.outward.dot(LIGHT);
        when(self.inset < width, facing * if self.inset < 1.0 { 1.0 } else { 0.5 })
    }

    /// The tone of a face that bulges.
    pub(crate) fn dome(&self) -> f32 {
        (self.offset / self.half).dot(LIGHT)
    }

    /// The same piece with x and y exchanged, which stands a course on end.
    pub(crate) fn transposed(self) -> Self {
        Self { offset: self.offset.yx(), half: self.half.yx(), outward: self.outward.yx(), ..self }
    }

    /// How much lighter or darker than its fellows this piece is.
    pub(crate) fn tone(&self) -> f32 {
        self.seed.of("tone").signed()
    }
}
