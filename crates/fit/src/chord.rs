//! Finds the prism that one straight cut leaves of a cell. As in marching squares, samples around the cell's
//! perimeter index a table.

use std::sync::LazyLock;

use glam::{DVec2, DVec3};
use tetravox_shape::internal::ShapeExt;
use tetravox_shape::{Axis, Extent, Shape};

/// The midpoints of the 16 quarter-block segments of a square's perimeter, in order.
const PERIMETER: [DVec2; 16] = {
    let mut points = [DVec2::ZERO; 16];
    let mut quarter = 0;
    while quarter < 4 {
        let along = (2 * quarter + 1) as f64 / 8.0;
        points[quarter] = DVec2::new(along, 0.0);
        points[quarter + 4] = DVec2::new(1.0, along);
        points[quarter + 8] = DVec2::new(1.0 - along, 1.0);
        points[quarter + 12] = DVec2::new(0.0, 1.0 - along);
        quarter += 1;
    }
    points
};

/// The shape of each cut, indexed by the start and the length of its run of inside samples.
static CUTS: LazyLock<[[Shape; 16]; 16]> = LazyLock::new(|| {
    // A run that stays on one side of the square encloses nothing.
    let mut cuts = [std::array::from_fn(|length| if length < 8 { Shape::AIR } else { Shape::CUBE }); 16];
    let tapers = |extent: Extent| extent.extrude() == 0 && extent.scale() > 0;
    let crosses = |extent: Extent| tapers(extent) && extent.scale() == 4;
    let pairs = Extent::ALL.into_iter().flat_map(|u| Extent::ALL.map(|v| (u, v)));
    for (u, v) in pairs.filter(|&(u, v)| tapers(u) && tapers(v) || crosses(u) || crosses(v)) {
        let cut = Shape::new([u, v, Extent::FULL]);
        let inside = sample_perimeter(|point| cut.contains((point * 0.998 + 0.001).extend(0.5)));
        for (shape, inside) in [(cut, inside), (cut.inverted(), !inside)] {
            if run_starts(inside).count_ones() == 1 {
                cuts[run_starts(inside).trailing_zeros() as usize][inside.count_ones() as usize] = shape;
            }
        }
    }
    cuts
});

pub(crate) fn sample_perimeter(mut inside: impl FnMut(DVec2) -> bool) -> u16 {
    PERIMETER.iter().enumerate().fold(0, |bits, (place, &point)| bits | u16::from(inside(point)) << place)
}

/// The first bit of each run of set bits.
fn run_starts(bits: u16) -> u16 {
    bits & !bits.rotate_left(1)
}

/// Fills the shortest gaps (a morphological closing) until at most one run is left.
fn close_gaps(mut bits: u16) -> u16 {
    let mut width = 0;
    while run_starts(bits).count_ones() > 1 {
        width += 1;
        let grown = (0..=width).fold(0, |all, step| all | bits.rotate_left(step));
        bits = (0..=width).fold(u16::MAX, |all, step| all & grown.rotate_right(step));
    }
    bits
}

/// The prism along an axis that cuts the cell's sides where an outline does, to the nearest quarter.
/// `inside` is asked about points of the unit cell, halfway along the axis.
pub(crate) fn chord(axis: Axis, mut inside: impl FnMut(DVec3) -> bool) -> Shape {
    let [u, v] = axis.others();
    let bits = close_gaps(sample_perimeter(|point| {
        let mut at = DVec3::splat(0.5);
        (at[u.index()], at[v.index()]) = point.into();
        inside(at)
    }));
    match bits {
        0 => Shape::AIR,
        u16::MAX => Shape::CUBE,
        _ => {
            let cut = CUTS[run_starts(bits).trailing_zeros() as usize][bits.count_ones() as usize];
            cut.prism_along(axis).canonical()
        }
    }
}
