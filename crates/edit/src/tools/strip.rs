//! A flat strip along straight lines, with mitred corners, as sections of cells.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2};
use tetravox_shape::{Axis, Extent, Section, Shape, Solid};

use crate::tools::extents::{extent, extruded};

/// A mitre that would reach farther than this many half widths is cut off.
const MITRE_LIMIT: f64 = 2.5;
/// Lengths below this are rounding error.
const EPSILON: f64 = 1e-6;

/// A convex polygon, and the line that it belongs to.
struct Piece {
    corners: Vec<DVec2>,
    line: usize,
}

/// One cell of a strip.
pub(super) struct StripCell {
    pub place: IVec2,
    pub section: Section,
    /// The index of the point at which its line starts.
    pub line: usize,
}

/// Points are in the frame of [`Axis::others`].
pub(super) fn strip_cells(
    points: &[DVec2],
    width: f64,
    is_wanted: impl Fn(IVec2) -> bool,
) -> impl Iterator<Item = StripCell> {
    let pieces = pieces(points, width);
    let mut touched = BTreeMap::<[i32; 2], Vec<usize>>::new();
    for (index, piece) in pieces.iter().enumerate() {
        piece
            .places()
            .filter(|&place| is_wanted(place))
            .for_each(|place| touched.entry(place.into()).or_default().push(index));
    }
    let fitted = touched.into_iter().map(move |(place, near)| {
        let place = IVec2::from(place);
        let inside =
            |point: DVec2| near.iter().any(|&index| pieces[index].contains(place.as_dvec2() + point));
        StripCell { place, section: tetravox_fit::internal::section(inside), line: pieces[near[0]].line }
    });
    fitted.filter(|cell| cell.section != Section::EMPTY)
}

/// The part of a section's prism that lies in one cell, from `low` to `high` blocks along its axis.
pub(super) fn prism_between(section: Section, axis: Axis, low: f64, high: f64) -> Solid {
    let whole = extruded(section, axis, Extent::FULL).canonical();
    let [low, high] = [low, high].map(|end| (end * 4.0).round().clamp(0.0, 4.0) as u8);
    match (low, high) {
        _ if low >= high => Shape::AIR,
        // The table cuts short only what is convex, and only from one side.
        _ if whole.is_inverted() => {
            if high - low >= 2 {
                whole
            } else {
                Shape::AIR
            }
        }
        (0, _) => whole.with_extent(axis, extent(high, 0, false)),
        (_, 4) => whole.with_extent(axis, extent(4 - low, 0, true)),
        _ => whole,
    }
    .into()
}

fn pieces(points: &[DVec2], width: f64) -> Vec<Piece> {
    let lines = points.windows(2).enumerate().filter(|(_, ends)| ends[0] != ends[1]);
    let lines = Vec::from_iter(
        lines.map(|(line, ends)| (line, ends[0], ends[1], half_width(ends[0], ends[1], width))),
    );
    let aside = |&(_, from, to, half): &(usize, DVec2, DVec2, f64)| (to - from).normalize().perp() * half;
    let mut pieces = Vec::from_iter(lines.iter().map(|all @ &(line, from, to, _)| Piece {
        corners: vec![from - aside(all), to - aside(all), to + aside(all), from + aside(all)],
        line,
    }));
    let joints = lines.iter().zip(lines.iter().cycle().skip(1)).filter(|(before, after)| before.2 == after.1);
    for (before, after) in joints {
        let (joint, turn) = (before.2, aside(before).perp_dot(aside(after)));
        let [first, second] = [before, after].map(|line| aside(line) * -turn.signum());
        // Where the two outer faces meet.
        let mitre = (first.perp() * second.length_squared() - second.perp() * first.length_squared())
            / first.perp_dot(second);
        let is_ahead =
            (mitre - first).dot(joint - before.1) >= 0.0 && (mitre - second).dot(after.2 - joint) <= 0.0;
        let mitre =
            Some(mitre).filter(|mitre| is_ahead && mitre.length() <= MITRE_LIMIT * before.3.max(after.3));
        let mut corners = Vec::from_iter(
            [DVec2::ZERO, first].into_iter().chain(mitre).chain([second]).map(|step| joint + step),
        );
        if turn < 0.0 {
            corners.reverse();
        }
        pieces.extend((turn.abs() > EPSILON).then_some(Piece { corners, line: before.0 }));
    }
    pieces
}

/// No section has two cuts, so the strip is at least as wide as a cell is across it, unless it lies on their border.
fn half_width(from: DVec2, to: DVec2, width: f64) -> f64 {
    let way = (to - from).normalize();
    let across = way.perp().abs().dot(from);
    let touches_border = way.abs().min_element() == 0.0 && (across - across.round()).abs() <= width / 2.0;
    width.max(if touches_border { 0.0 } else { way.abs().element_sum() }) / 2.0
}

impl Piece {
    /// Anticlockwise.
    fn edges(&self) -> impl Iterator<Item = (DVec2, DVec2)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    fn contains(&self, point: DVec2) -> bool {
        self.edges().all(|(from, to)| (to - from).perp_dot(point - from) >= -EPSILON * EPSILON)
    }

    /// The cells that it touches, row by row.
    fn places(&self) -> impl Iterator<Item = IVec2> {
        let span = |values: &mut dyn Iterator<Item = f64>| {
            let (low, high) =
                values.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
            (low + EPSILON).floor() as i32..(high - EPSILON).ceil() as i32
        };
        span(&mut self.corners.iter().map(|corner| corner.y)).flat_map(move |row| {
            let (low, high) = (f64::from(row), f64::from(row) + 1.0);
            let crossing =
                self.edges().filter(|(from, to)| from.y.max(to.y) > low && from.y.min(to.y) < high);
            let mut ends = crossing.flat_map(|(from, to)| {
                let at =
                    |end: DVec2| end.x + (end.y.clamp(low, high) - end.y) * (to.x - from.x) / (to.y - from.y);
                if from.y == to.y { [from.x, to.x] } else { [at(from), at(to)] }
            });
            span(&mut ends).map(move |x| IVec2::new(x, row))
        })
    }
}
