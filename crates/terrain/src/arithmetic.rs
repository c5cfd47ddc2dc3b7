//! Maths helpers for the terrain.

use glam::IVec2;

/// The coordinates of the tiles of a size that cover the points from `min` to `max`, row by row.
pub(super) fn tiles(min: IVec2, max: IVec2, size: IVec2) -> impl Iterator<Item = IVec2> {
    let (first, last) = (min.div_euclid(size), max.div_euclid(size));
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub(super) fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

pub(super) fn lerp(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}
