//! The weights for trilinear interpolation between a cell's corners, at each point of its quarter grid.

use glam::IVec3;
use tetravox_shape::QUARTERS;

use crate::cells::octant;

/// The sum of the eight weights at any point.
pub(crate) const TOTAL_WEIGHT: u32 = QUARTERS.pow(3) as u32;

/// A point of a cell's quarter grid, as `x + 5 y + 25 z`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridPoint(u8);

/// The [corners](octant) that a point is interpolated from.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Stencil {
    pub weights: [u8; 8],
    /// A bit for each weight that is not 0.
    pub corners: u8,
    /// Whether the point lies on an edge of the cell, as most do.
    pub is_on_edge: bool,
    /// The ends of that edge, which are the same at a corner.
    pub ends: [u8; 2],
    /// How far it is from the first end, in quarters.
    pub along: u8,
    pub nearest: u8,
}

impl GridPoint {
    #[inline]
    pub(crate) fn new(quarters: IVec3) -> Self {
        Self(quarters.dot(IVec3::new(1, 5, 25)) as u8)
    }

    #[inline(always)]
    pub(crate) fn stencil(self) -> &'static Stencil {
        &STENCILS[usize::from(self.0) % STENCILS.len()]
    }
}

/// Its length is rounded up, so that a look-up needs no bounds check.
static STENCILS: [Stencil; 128] = {
    let (mut stencils, mut point) = ([Stencil::at(0, 0, 0); 128], 0);
    while point < 125 {
        stencils[point as usize] = Stencil::at(point % 5, point / 5 % 5, point / 25);
        point += 1;
    }
    stencils
};

impl Stencil {
    const fn at(x: i32, y: i32, z: i32) -> Self {
        const fn weight(end: i32, quarters: i32) -> u8 {
            (QUARTERS - (end * QUARTERS - quarters).abs()) as u8
        }
        let (mut weights, mut corners, mut number) = ([0; 8], 0u8, 0);
        while number < 8 {
            let corner = octant(number);
            weights[number] = weight(corner.x, x) * weight(corner.y, y) * weight(corner.z, z);
            corners |= ((weights[number] > 0) as u8) << number;
            number += 1;
        }
        let ends = [corners.trailing_zeros() as u8, corners.ilog2() as u8];
        Self {
            weights,
            corners,
            is_on_edge: corners.count_ones() <= 2,
            ends,
            along: weights[ends[1] as usize] / (QUARTERS * QUARTERS) as u8,
            nearest: (x >= 2) as u8 | ((y >= 2) as u8) << 1 | ((z >= 2) as u8) << 2,
        }
    }
}
