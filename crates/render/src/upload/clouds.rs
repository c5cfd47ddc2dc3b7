//! The repeating noise that clouds are made of.

use glam::{UVec2, Vec2};

pub(crate) const SIDE: u32 = 512;

/// One byte for each pixel.
pub(crate) fn noise() -> Vec<u8> {
    let pixel = |at: u32| {
        let point = UVec2::new(at % SIDE, at / SIDE).as_vec2() / SIDE as f32;
        let octaves = [(6, 0.46), (13, 0.26), (27, 0.15), (55, 0.085), (113, 0.045)];
        let sum: f32 = octaves.into_iter().map(|(cells, weight)| weight * smooth_noise(point, cells)).sum();
        (sum * 255.0) as u8
    };
    (0..SIDE * SIDE).map(pixel).collect()
}

fn smooth_noise(point: Vec2, cells: u32) -> f32 {
    let at = point * cells as f32;
    let cell = at.as_uvec2();
    let within = at - cell.as_vec2();
    let blend = within * within * (3.0 - 2.0 * within);
    let value = |x: u32, y: u32| {
        let wrap = |coordinate: u32| if coordinate == cells { 0 } else { coordinate };
        let mixed = (wrap(cell.x + x) | wrap(cell.y + y) << 8 | cells << 16).wrapping_mul(0x9e37_79b1);
        (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) as f32 / u32::MAX as f32
    };
    let along = |y: u32| value(0, y) + (value(1, y) - value(0, y)) * blend.x;
    along(0) + (along(1) - along(0)) * blend.y
}
