//! Maths helpers for the terrain.

use glam::{DVec2, IVec2};
use tetravox_chunk::CellPos;
pub(crate) use tetravox_fit::internal::floor_i32 as floor;

/// The coordinates of the tiles of a size that cover the points from `min` to `max`, row by row.
pub(crate) fn tiles(min: IVec2, max: IVec2, size: IVec2) -> impl Iterator<Item = IVec2> {
    let (first, last) = (min.div_euclid(size), max.div_euclid(size));
    (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)))
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller.
pub(crate) fn smoothstep(from: f64, to: f64, value: f64) -> f64 {
    let part = ((value - from) / (to - from)).clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

pub(crate) fn lerp(from: f64, to: f64, part: f64) -> f64 {
    from + (to - from) * part
}

/// The nearest point inside the world. Unlike `clamp`, this also turns NaN into a number.
pub(crate) fn clamp_to_world(x: f64, z: f64) -> DVec2 {
    let limit = f64::from(CellPos::LIMIT);
    DVec2::from([x, z].map(|along| along.max(-limit).min(limit)))
}

/// The cell that holds a point.
#[inline]
pub(crate) fn cell_of(point: DVec2) -> IVec2 {
    IVec2::new(floor(point.x), floor(point.y))
}

/// How far a point is from a line segment, and how far along it the nearest point lies, from 0 to 1.
#[inline]
pub(crate) fn to_segment(point: DVec2, [from, to]: [DVec2; 2]) -> (f64, f64) {
    let along = to - from;
    let part = ((point - from).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
    (point.distance(from + along * part), part)
}
