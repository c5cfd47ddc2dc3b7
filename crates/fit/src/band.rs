//! Scores a band of adjacent rows as a candidate ramp: the error that it saves, less the walls that it adds.

use std::array::from_fn;
use std::ops::Range;

use tetravox_shape::Axis;

use crate::column::{Corners, SIDE};
use crate::ramp::Ramp;
use crate::rounding::floor_i32;

/// The cost of a unit of wall area, as a volume of error.
const WALL_COST: f64 = 0.8;
/// The minimum gain of a rectangle, which keeps small ramps from littering the ground.
const MIN_GAIN: f64 = 0.3;
/// The error added by bending a ramp's last cell by one block to meet the facets.
const BEND_COST: f64 = 0.3;

/// A height at each corner along a row.
type Profile = [f64; SIDE + 1];

/// A column's heights, transposed if need be so that ramps rise along the rows. A *step* is a cell's index in its
/// row.
pub(crate) struct RowView {
    level_along: Axis,
    heights: Corners<f64>,
    /// The heights of the facets' corners.
    levels: Corners<f64>,
    /// The area between `heights` and `levels` along each cell's edge.
    errors: [[f64; SIDE]; SIDE + 1],
}

impl RowView {
    pub(crate) fn new(level_along: Axis, heights: &Corners<f64>, dilated_heights: &Corners<f64>) -> Self {
        let turned = |values: &Corners<f64>| match level_along {
            Axis::Z => *values,
            _ => from_fn(|x| from_fn(|z| values[z][x])),
        };
        let heights = turned(heights);
        let levels = turned(dilated_heights).map(|row| row.map(|height| f64::from(floor_i32(height))));
        let errors =
            from_fn(|row| from_fn(|step| area_between(pair(&levels[row], step), pair(&heights[row], step))));
        Self { level_along, heights, levels, errors }
    }

    fn line(&self, row: usize, step: usize) -> usize {
        if self.level_along == Axis::Z { step + SIDE * row } else { row + SIDE * step }
    }
}

/// A range of a band's steps, and the gain from making it a ramp.
pub(crate) struct Span {
    pub steps: Range<usize>,
    pub gain: f64,
}

/// The height and the cost of ending a ramp at a step.
#[derive(Clone, Copy)]
struct RampEnd {
    height: f64,
    cost: f64,
}

pub(crate) struct Band<'a> {
    view: &'a RowView,
    rows: Range<usize>,
    profile: Profile,
    /// The error that each step saves.
    savings: [f64; SIDE],
    ends: [RampEnd; SIDE + 1],
}

impl<'a> Band<'a> {
    pub(crate) fn new(view: &'a RowView, rows: Range<usize>) -> Self {
        let mean: Profile = integrate_rows(&rows, |row, step| view.heights[row][step] / rows.len() as f64);
        let profile = mean.map(|height| (height * 4.0 + 0.5).floor() / 4.0);
        let savings = integrate_rows(&rows, |row, step| {
            view.errors[row][step] - area_between(pair(&profile, step), pair(&view.heights[row], step))
        });

        let wall_under = |heights: &Profile| -> Profile {
            integrate_rows(&rows, |row, step| WALL_COST * (heights[step] - view.levels[row][step]).abs())
        };
        let facets = &view.levels[rows.start.midpoint(rows.end)];
        let (open_walls, bent_walls) = (wall_under(&profile), wall_under(facets));
        let ends = from_fn(|step| {
            let bend = BEND_COST * rows.len() as f64 * (facets[step] - profile[step]).abs();
            let bent = RampEnd { height: facets[step], cost: bent_walls[step] + bend };
            // At the column's border, the next column is likely to carry the ramp on.
            let open = RampEnd {
                height: profile[step],
                cost: if step % SIDE == 0 { 0.0 } else { open_walls[step] },
            };
            if open.cost <= bent.cost { open } else { bent }
        });
        Self { view, rows, profile, savings, ends }
    }

    /// The range of free steps with the highest gain, if that is above [`MIN_GAIN`]. It is Kadane's maximum
    /// subarray algorithm, with a cost at each end.
    pub(crate) fn best_span(&self, ramps: &[Option<Ramp>]) -> Option<Span> {
        let mut best: Option<Span> = None;
        let (mut start, mut gain) = (0, f64::NEG_INFINITY);
        for (step, end) in self.ends.iter().enumerate() {
            if gain - end.cost > best.as_ref().map_or(MIN_GAIN, |best| best.gain) {
                best = Some(Span { steps: start..step, gain: gain - end.cost });
            }
            if -end.cost > gain {
                (start, gain) = (step, -end.cost);
            }
            gain += self.step_gain(step, ramps).unwrap_or(f64::NEG_INFINITY);
        }
        best
    }

    /// `None` where the step is taken or past the end.
    fn step_gain(&self, step: usize, ramps: &[Option<Ramp>]) -> Option<f64> {
        let saving = self.savings.get(step)?;
        let ramp_in = |row: usize| if row < SIDE { ramps[self.view.line(row, step)] } else { None };
        let new_wall = |edge: usize, beyond: usize, near_end: usize| {
            let facet = pair(&self.view.levels[edge], step);
            let neighbour = ramp_in(beyond).map_or(facet, |ramp| {
                if ramp.level_along == self.view.level_along { ramp.ends } else { [ramp.ends[near_end]; 2] }
            });
            area_between(pair(&self.profile, step), neighbour) - area_between(facet, neighbour)
        };
        let Range { start, end } = self.rows;
        let is_free = (start..end).all(|row| ramp_in(row).is_none());
        is_free
            .then(|| saving - WALL_COST * (new_wall(start, start.wrapping_sub(1), 1) + new_wall(end, end, 0)))
    }

    pub(crate) fn place(&self, steps: Range<usize>, ramps: &mut [Option<Ramp>]) {
        let mut profile = self.profile;
        for end in [steps.start, steps.end] {
            profile[end] = self.ends[end].height;
        }
        for step in steps {
            let ramp = Ramp { level_along: self.view.level_along, ends: pair(&profile, step) };
            self.rows.clone().for_each(|row| ramps[self.view.line(row, step)] = Some(ramp));
        }
    }
}

/// For each step, the trapezoid-rule integral across some rows of a value that is known along their edges.
fn integrate_rows<const STEPS: usize>(
    rows: &Range<usize>,
    value: impl Fn(usize, usize) -> f64,
) -> [f64; STEPS] {
    let mut sums = from_fn(|step| (value(rows.start, step) + value(rows.end, step)) / 2.0);
    for row in rows.start + 1..rows.end {
        sums.iter_mut().enumerate().for_each(|(step, sum)| *sum += value(row, step));
    }
    sums
}

fn pair(profile: &Profile, step: usize) -> [f64; 2] {
    [profile[step], profile[step + 1]]
}

/// The area between two straight lines over one block, each given by the heights of its ends.
fn area_between(one: [f64; 2], other: [f64; 2]) -> f64 {
    let (a, b) = (one[0] - other[0], one[1] - other[1]);
    if a * b >= 0.0 { (a + b).abs() / 2.0 } else { (a * a + b * b) / (2.0 * (a - b).abs()) }
}
