//! The points that a wall, a road or the like is drawn through.

use tetravox::edit::Sweep;
use tetravox::prelude::*;

use super::options::Options;
use super::tool::Tool;

/// A line is straightened if it is out by no more than this share of its length.
const MOST_ASKEW: f64 = 0.13;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Path {
    /// As they were pointed at, so that they snap anew when the thickness changes.
    points: Vec<DVec3>,
    pub is_closed: bool,
    /// The point that was last added or moved.
    pub active: usize,
}

impl Path {
    #[cfg(test)]
    pub(super) fn through(points: impl IntoIterator<Item = impl Into<DVec3>>) -> Self {
        Self { points: points.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    pub(super) fn push(&mut self, point: DVec3) {
        self.active = self.points.len();
        self.points.push(point);
    }

    pub(super) fn set(&mut self, index: usize, point: DVec3) {
        (self.points[index], self.active) = (point, index);
    }

    /// A point that is nearly in line with the one before it, along the grid or at 45°, is put in line. So is one that
    /// would nearly close the loop along the grid.
    pub(super) fn straightened(&self, index: usize, point: DVec3, tool: Tool, options: Options) -> DVec3 {
        let points = self.snapped(tool, options);
        let Some(&before) =
            points.get(index.wrapping_sub(1)).filter(|_| matches!(tool, Tool::Wall | Tool::Fence))
        else {
            return point;
        };
        let is_small = |off: f64, way: DVec3| off.abs() <= (way.with_y(0.0).length() * MOST_ASKEW).min(2.0);
        let way = snapped(point, tool, options) - before;
        let mut point = if is_small(way.x.abs() - way.z.abs(), way) {
            point.with_z(before.z + way.x.abs().copysign(way.z))
        } else {
            point
        };
        for other in [points[0], before] {
            let way = snapped(point, tool, options) - other;
            point =
                DVec3::select([way.x, f64::MAX, way.z].map(|off| is_small(off, way)).into(), other, point);
        }
        point
    }

    /// Opens a loop, or else removes the active point.
    pub(super) fn take_back(&mut self) {
        if !std::mem::take(&mut self.is_closed) && !self.points.is_empty() {
            self.points.remove(self.active);
            self.active = self.points.len().saturating_sub(1);
        }
    }

    pub(crate) fn snapped(&self, tool: Tool, options: Options) -> Vec<DVec3> {
        self.points.iter().map(|&point| snapped(point, tool, options)).collect()
    }

    pub(super) fn region(&self) -> Option<Region> {
        self.points.iter().map(|&point| Region::from(CellPos::containing(point))).reduce(Region::union)
    }

    pub(crate) fn sweep(&self, tool: Tool, options: Options) -> Sweep {
        let (mut points, [width, height]) = (self.snapped(tool, options), options.sizes.map(f64::from));
        if self.is_closed {
            // A building's walls end level, for its roof.
            let highest = points.iter().map(|point| point.y).fold(f64::MIN, f64::max);
            points.iter_mut().filter(|_| tool == Tool::Wall).for_each(|point| point.y = highest);
            points.extend(points.first().copied());
        }
        match tool {
            Tool::Wall => Sweep::wall(points, width, height).on_ground(),
            Tool::Fence => Sweep::row(points, width),
            Tool::Road => Sweep::road(points, width),
            Tool::Stream => Sweep::stream(points, width),
            Tool::Tunnel => Sweep::tunnel(points, width, height),
            _ => Sweep::beam(points, width),
        }
    }
}

/// An odd width is centred on a cell and an even one on a corner, so that its sides lie on the grid.
pub(crate) fn snapped(point: DVec3, tool: Tool, options: Options) -> DVec3 {
    let is_odd = options.sizes[0] % 2 == 1 || tool == Tool::Fence;
    let centred = if is_odd { point.floor() + 0.5 } else { point.round() };
    match tool {
        Tool::Beam => centred,
        Tool::Wall => centred.with_y(point.y.round()),
        _ => centred.with_y((point.y * 4.0).round() / 4.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_that_is_nearly_square_or_diagonal_is_made_so_and_any_other_is_left() {
        let (path, options) =
            (Path::through([[0.5, 0.0, 0.5], [12.5, 0.0, 0.5]]), Tool::Wall.default_options());
        let cases = [
            ([13.2, 10.4], [12.5, 10.5]),
            ([21.5, 10.5], [21.5, 9.5]),
            ([1.5, 20.5], [0.5, 20.5]),
            ([17.5, 11.5], [17.5, 11.5]),
        ];
        for ([x, z], expected) in cases {
            let point = snapped(
                path.straightened(2, DVec3::new(x, 0.0, z), Tool::Wall, options),
                Tool::Wall,
                options,
            );
            assert_eq!([point.x, point.z], expected);
        }
    }
}
