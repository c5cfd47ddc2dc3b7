//! The painter's tools. All of them wrap at the edges, so whatever is made with them tiles.
//!
//! Positions are in pixels, with x to the right and y down. A *tone* runs from -1 (deep shadow) to 1 (full
//! highlight), and a [`Ramp`] turns it into a colour.

mod bond;
mod canvas;
mod cells;
mod color;
mod noise;
mod piece;
mod seed;

pub(crate) use bond::Bond;
pub(crate) use canvas::Canvas;
pub(crate) use cells::Cells;
pub(crate) use color::{Color, Ramp};
pub(crate) use glam::{Vec2, vec2};
pub(crate) use piece::Piece;
pub(crate) use seed::Seed;

/// The side of a texture, in pixels.
pub(crate) const SIZE: i32 = 128;
/// The side of a block, in pixels.
pub(crate) const BLOCK: i32 = 32;
/// The same length as [`SIZE`], for arithmetic on positions.
pub(crate) const TILE: f32 = SIZE as f32;
/// Towards the painted light. It is nearly overhead, so that it agrees with the sun on any wall.
pub(crate) const LIGHT: Vec2 = vec2(-0.45, -0.89);

/// The unit vector this many whole turns clockwise from straight up.
pub(crate) fn heading(turns: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(turns * std::f32::consts::TAU);
    vec2(sin, -cos)
}

/// The shortest step that equals this one on a tiling texture.
pub(crate) fn shortest(step: Vec2) -> Vec2 {
    step - (step / TILE).round() * TILE
}

/// `amount` where `condition` holds, and nothing elsewhere.
pub(crate) fn when(condition: bool, amount: f32) -> f32 {
    if condition { amount } else { 0.0 }
}
