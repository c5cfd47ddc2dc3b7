//! Greedily replaces rectangles of facets with ramps, where that gains more in accuracy than it costs in walls.
//!
//! A ramp may have any pitch but cannot tilt sideways, so it leaves thin walls along its two sides.

use std::collections::BinaryHeap;

use tetravox_shape::Axis;

use crate::band::{Band, RowView};
use crate::column::{Corners, SIDE};
use crate::ramp::Ramp;

/// The widths of the rectangles that are tried, in cells.
const WIDTHS: [usize; 9] = [2, 3, 4, 5, 6, 8, 11, 16, SIDE];
/// A ramp is cheaper beside another, so a second round finds some that the first passed over.
const ROUNDS: usize = 2;

/// The gentle ramps that need no fitting and that facets would miss, indexed by `x + 32 z`.
pub(crate) fn exact(heights: &Corners<f64>) -> Vec<Option<Ramp>> {
    let is_whole = |value: f64| value == value as i64 as f64;
    let ramp = |line: usize| {
        let (x, z) = (line % SIDE, line / SIDE);
        let [a, b, c, d] = [heights[z][x], heights[z][x + 1], heights[z + 1][x], heights[z + 1][x + 1]];
        let level_along =
            [(Axis::Z, a == c && b == d), (Axis::X, a == b && c == d)].into_iter().find(|way| way.1)?.0;
        let in_quarters = is_whole(4.0 * a) && is_whole(4.0 * d) && !(is_whole(a) && is_whole(d));
        (in_quarters && (a - d).abs() < 1.0).then_some(Ramp { level_along, ends: [a, d] })
    };
    (0..SIDE * SIDE).map(ramp).collect()
}

/// The ramps of a column, indexed by `x + 32 z`. It is a lazy greedy search: the best candidate is scored again,
/// and placed only if its gain has not dropped.
pub(crate) fn place(heights: &Corners<f64>, dilated_heights: &Corners<f64>) -> Vec<Option<Ramp>> {
    let views = [Axis::Z, Axis::X].map(|axis| RowView::new(axis, heights, dilated_heights));
    let rows = WIDTHS.into_iter().flat_map(|width| (0..=SIDE - width).map(move |first| first..first + width));
    let bands: Vec<Band> =
        rows.flat_map(|rows| views.iter().map(move |view| Band::new(view, rows.clone()))).collect();

    let mut ramps = vec![None; SIDE * SIDE];
    for _ in 0..ROUNDS {
        // Gains are positive, so their bits sort as they do.
        let score = |band: usize| Some((bands[band].best_span(&ramps)?.gain.to_bits(), band));
        let mut candidates: BinaryHeap<_> = (0..bands.len()).filter_map(score).collect();
        while let Some((queued_gain, band)) = candidates.pop() {
            let Some(span) = bands[band].best_span(&ramps) else { continue };
            if span.gain.to_bits() >= queued_gain {
                bands[band].place(span.steps, &mut ramps);
            }
            candidates.push((span.gain.to_bits(), band));
        }
    }
    ramps
}
