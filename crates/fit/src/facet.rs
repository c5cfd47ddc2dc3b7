//! *Facets*: the shapes whose vertices are all corners of the cell. As in marching cubes, the set of inside
//! corners indexes a table.

use std::sync::LazyLock;

use glam::IVec3;
use tetravox_chunk::CellPos;
use tetravox_shape::{Axis, Extent, Shape};

use crate::TOLERANCE;

/// The shape that each set of corners spans, where the table has one.
static SHAPE_BY_CORNERS: LazyLock<[Option<Shape>; 256]> = LazyLock::new(|| {
    let mut spanned = std::array::from_fn(|corners: usize| (corners.count_ones() < 4).then_some(Shape::AIR));
    let mut put = |corners: u8, shape: Shape| spanned[usize::from(corners)] = Some(shape.canonical());
    put(u8::MAX, Shape::CUBE);
    for corner in 0..8 {
        let taper = |axis: Axis| Extent::new(0, 4, corner >> axis.index() & 1 == 1).unwrap_or(Extent::FULL);
        let tetrahedron = Shape::new(Axis::ALL.map(taper));
        let at = |step: u8| 1 << (corner ^ step);
        let tripod = at(0) | at(1) | at(2) | at(4);
        put(tripod, tetrahedron);
        put(!at(0), tetrahedron.inverted());
        for axis in Axis::ALL {
            let along = 1 << axis.index();
            let face = tripod & !at(along) | at(7 ^ along);
            put(face, Shape::AIR);
            // The table has no pyramid. The tetrahedron shows the same triangles to both neighbours.
            put(face | tripod, tetrahedron);
            put(!(at(7) | at(7 ^ along)), tetrahedron.with_extent(axis, Extent::FULL));
        }
    }
    spanned
});

/// The [`facet`] of a cell, from the value at each of its corners.
pub fn facet_of(cell: impl Into<CellPos>, value_at: impl Fn(IVec3) -> f64) -> Shape {
    let lowest = cell.into().to_ivec3();
    let step = |corner: usize| (IVec3::splat(corner as i32) >> IVec3::new(0, 1, 2)) & 1;
    facet(std::array::from_fn(|corner| value_at(lowest + step(corner))))
}

/// The shape that spans those corners of a cell whose value is zero or more: air, an outer corner, a
/// slope, an inner corner or a cube. Corner `x + 2y + 4z` has the value at that index.
///
/// Cells that share their corners' values meet exactly. Where no shape spans the inside corners, outside ones are
/// added, highest value first, until one does. This is the step that [`solid`](crate::solid) and
/// [`Ground`](crate::Ground) have in common, for generators that keep values of their own.
#[inline]
pub fn facet(values: [f64; 8]) -> Shape {
    let mut threshold = 0.0;
    loop {
        let inside = |corner: usize| values[corner] >= threshold - TOLERANCE;
        let corners = (0..8).fold(0, |set, corner| set | usize::from(inside(corner)) << corner);
        if let Some(shape) = SHAPE_BY_CORNERS[corners] {
            return shape;
        }
        let next = (0..8).filter(|&corner| !inside(corner)).map(|corner| values[corner]).reduce(f64::max);
        match next {
            Some(next) if !next.is_nan() => threshold = next,
            _ => return Shape::CUBE,
        }
    }
}
