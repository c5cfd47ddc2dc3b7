//! The light anywhere in one cell, for the four corners of a quad at once.

use glam::{UVec4, Vec4};
use tetravox_shape::QUARTERS;

use super::corner::{Corner, HALF_OPAQUE, occluded};
use crate::internal::CornerLight;
use crate::lanes::{Lanes, rounded, rounded_half_up};
use crate::trilinear::TOTAL_WEIGHT;

#[derive(Clone, Copy)]
enum Field {
    Even(u32),
    /// A value at each [corner](crate::cells::octant). All that is interpolated from them is whole, and so exact.
    Varying([f32; 8]),
}

#[derive(Clone, Copy)]
pub(crate) struct CellLight {
    sky: Field,
    opaque: Field,
    lamps: Option<[Field; 3]>,
}

impl CellLight {
    pub(super) const OPEN_SKY: Self =
        Self { sky: Field::Even(15 * CornerLight::LEVEL), opaque: Field::Even(0), lamps: None };

    #[inline]
    pub(super) fn new(corners: [Corner; 8]) -> Self {
        let channel = |channel| Field::new(&corners, |corner| corner.level(channel));
        let is_occluded = corners.iter().any(|corner| corner.opaque() * TOTAL_WEIGHT > HALF_OPAQUE);
        Self {
            sky: channel(0),
            opaque: if is_occluded { Field::new(&corners, Corner::opaque) } else { Field::Even(0) },
            lamps: corners.iter().any(|corner| corner.has_lamps()).then(|| [1, 2, 3].map(channel)),
        }
    }

    /// The light at four points, given in blocks from the cell's lowest corner. Each takes that of the nearest point
    /// of the quarter grid.
    #[inline(always)]
    pub(crate) fn at(&self, [x, y, z]: Lanes) -> [CornerLight; 4] {
        let snapped = |along: Vec4| {
            rounded_half_up(along.clamp(Vec4::ZERO, Vec4::ONE) * QUARTERS as f32).as_vec4() / QUARTERS as f32
        };
        let points = [snapped(x), snapped(y), snapped(z)];
        let (sky, opaque) = (self.sky.at(points), self.opaque.at(points));
        let Some([red, green, blue]) = &self.lamps else {
            return std::array::from_fn(|at| occluded([sky[at], 0, 0, 0], opaque[at]));
        };
        let [red, green, blue] = [red.at(points), green.at(points), blue.at(points)];
        std::array::from_fn(|at| occluded([sky[at], red[at], green[at], blue[at]], opaque[at]))
    }
}

impl Field {
    #[inline(always)]
    fn new(corners: &[Corner; 8], value_of: impl Fn(Corner) -> u32) -> Self {
        let values: [u32; 8] = std::array::from_fn(|number| value_of(corners[number]) * TOTAL_WEIGHT);
        if values == [values[0]; 8] {
            Self::Even(values[0])
        } else {
            Self::Varying(values.map(|value| value as i32 as f32))
        }
    }

    #[inline(always)]
    fn at(&self, [x, y, z]: Lanes) -> UVec4 {
        let values = match self {
            Self::Even(value) => return UVec4::splat(*value),
            Self::Varying(values) => values,
        };
        let between = |from: Vec4, to: Vec4, share: Vec4| from + (to - from) * share;
        let edge = |first: usize| between(Vec4::splat(values[first]), Vec4::splat(values[first + 1]), x);
        rounded(between(between(edge(0), edge(2), y), between(edge(4), edge(6), y), z)).as_uvec4()
    }
}
