//! One cell's length of a ramp, and the shapes under it.

use std::ops::Range;

use tetravox_shape::{Axis, Shape};

use crate::chord::chord;
use crate::rounding::floor_i32;

/// The top of a vertical line of cells, which is level along one axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ramp {
    pub level_along: Axis,
    /// The heights at the low and the high side of the cell, in steps of a quarter.
    pub ends: [f64; 2],
}

impl Ramp {
    pub(crate) fn surface(self) -> Range<i32> {
        let [a, b] = self.ends;
        floor_i32(a.min(b))..-floor_i32(-a.max(b))
    }

    pub(crate) fn shape(self, y: i32) -> Shape {
        let [a, b] = self.ends.map(|end| end - f64::from(y));
        let rising = if self.level_along == Axis::Z { Axis::X } else { Axis::Z };
        match (a.min(b), a.max(b)) {
            (1.0.., _) => Shape::CUBE,
            (_, ..=0.0) => Shape::AIR,
            _ => chord(self.level_along, |point| point.y <= a + (b - a) * point[rising.index()]),
        }
    }
}
