//! Roads that find their own way between places, and cross rivers on bridges.

use glam::{DVec2, IVec2};

use super::erosion::Eroded;
use super::rivers::LEAST_AREA;
use crate::arithmetic::cell_of;
use crate::wilds::bridge::Bridge;
use crate::wilds::land::Land;
use crate::wilds::land::earthworks::Stretch;
use crate::wilds::land::grid::{self, COUNT, Node, Paths};

pub(super) const HALF_WIDTH: f64 = 1.9;
/// No road costs more than this many blocks of level ground would.
const MAX_COST: f32 = 2600.0;
/// A bridge's ends stand this far from the water.
const ABUTMENT: f64 = 4.5;
const LONGEST_BRIDGE: i32 = 52;
/// The straight that leads onto a bridge.
const APPROACH: f64 = 7.0;

/// A point on a road, and its height if that is fixed.
type Vertex = (DVec2, Option<f64>);

pub(super) struct Network {
    /// Where a new road can end, for each node that has such a place.
    junctions: Vec<Option<Vertex>>,
    /// What each node adds to the cost of a road.
    tolls: Vec<f32>,
    pub bridges: Vec<Bridge>,
}

impl Network {
    pub(super) fn new(eroded: &Eroded, land: &Land) -> Self {
        let toll = |node: Node| match eroded.heights[node] {
            ..2.0 => MAX_COST,
            _ if eroded.areas[node] >= LEAST_AREA => 140.0,
            _ => 0.0,
        };
        let mut tolls = Vec::from_iter((0..COUNT).map(toll));
        for lake in land.waters.reaches().iter().filter(|reach| reach.half_widths[0] > 14.0) {
            let radius = (1.3 * lake.half_widths[0] / grid::SPACING + 0.6) as i32;
            grid::around(grid::nearest(lake.ends[0]), radius).for_each(|node| tolls[node] = MAX_COST);
        }
        Self { junctions: vec![None; COUNT], tolls, bridges: Vec::new() }
    }

    /// Keeps roads from passing through a point.
    pub(super) fn avoid(&mut self, point: DVec2) {
        self.tolls[grid::nearest(point)] = MAX_COST;
    }

    /// Lets a road end at a point.
    pub(super) fn offer(&mut self, point: DVec2) {
        self.junctions[grid::nearest(point)] = Some((point, None));
    }

    /// Builds a road from a point to the nearest junction, if it can, and gives where that is.
    pub(super) fn connect(&mut self, from: DVec2, eroded: &Eroded, land: &mut Land) -> Option<DVec2> {
        let step = |from: Node, to: Node, length: f32| {
            let grade = (eroded.heights[to] - eroded.heights[from]) / length;
            length * (1.0 + 45.0 * grade * grade) + self.tolls[to]
        };
        let is_last = |node: Node, cost: f32| cost > MAX_COST || self.junctions[node].is_some();
        let paths =
            Paths::search([grid::nearest(from)], step, |node, cost| cost > 0.0 && is_last(node, cost));
        let last = *paths.order.last()? as Node;
        let junction = self.junctions[last].filter(|_| paths.costs[last] <= MAX_COST)?;
        let nodes = std::iter::successors(Some(paths.parent(last)), |&node| Some(paths.parent(node)));
        let between = nodes.take_while(|&node| paths.costs[node] > 0.0).map(grid::position);
        let corners = Vec::from_iter([junction.0].into_iter().chain(between).chain([from]));

        let (mut vertices, bridges) = with_bridges(&rounded(&rounded(&corners)), land)?;
        vertices[0].1 = junction.1;
        let is_bridge =
            |pair: &[Vertex]| bridges.iter().any(|bridge| bridge.spans(pair[0].0.midpoint(pair[1].0)));
        let is_dry = |pair: &[Vertex]| {
            [0.0, 0.33, 0.67].into_iter().all(|part| {
                let ground = land.sample(pair[0].0.lerp(pair[1].0, part));
                ground.is_dry(2.5) && ground.slope < 1.0
            })
        };
        if !vertices.windows(2).all(|pair| is_bridge(pair) || is_dry(pair)) {
            return None;
        }
        let heights = graded(&vertices, land);
        for (pair, heights) in
            vertices.windows(2).zip(heights.windows(2)).filter(|(pair, _)| !is_bridge(pair))
        {
            let (ends, heights) = ([pair[0].0, pair[1].0], [heights[0], heights[1]]);
            land.earthworks.add_road(Stretch { ends, heights, half_width: HALF_WIDTH });
            self.junctions[grid::nearest(ends[0])].get_or_insert((ends[0], Some(heights[0])));
        }
        self.bridges.extend(bridges);
        Some(junction.0)
    }
}

/// One round of Chaikin's corner cutting, which keeps the ends.
fn rounded(points: &[DVec2]) -> Vec<DVec2> {
    let cuts = points.windows(2).flat_map(|pair| [0.25, 0.75].map(|part| pair[0].lerp(pair[1], part)));
    points.first().copied().into_iter().chain(cuts).chain(points.last().copied()).collect()
}

/// The ground's heights along a road, smoothed.
fn graded(vertices: &[Vertex], land: &Land) -> Vec<f64> {
    let ground = vertices.iter().map(|&(point, fixed)| fixed.unwrap_or_else(|| land.sample(point).height));
    (0..3).fold(ground.collect(), |heights: Vec<f64>, _| {
        let smoothed = |at: usize| match (vertices[at].1, at.checked_sub(1), heights.get(at + 1)) {
            (None, Some(before), Some(after)) => heights[at].midpoint(heights[before].midpoint(*after)),
            _ => heights[at],
        };
        (0..heights.len()).map(smoothed).collect()
    })
}

/// Replaces each wet part of a line by a bridge. `None` where one cannot be built.
fn with_bridges(points: &[DVec2], land: &Land) -> Option<(Vec<Vertex>, Vec<Bridge>)> {
    let to_shore = Vec::from_iter(points.iter().map(|&point| land.sample(point).shore.distance));
    let (mut vertices, mut bridges, mut first) = (Vec::<Vertex>::new(), Vec::new(), 0);
    for run in to_shore.chunk_by(|a, b| (*a < 12.0) == (*b < 12.0)) {
        let (part, after) = (&points[first..][..run.len()], points.get(first + run.len()));
        first += run.len();
        let (&least, &wettest) = run.iter().zip(part).min_by(|a, b| a.0.total_cmp(b.0))?;
        if least > ABUTMENT {
            vertices.extend(part.iter().map(|&point| (point, None)));
            continue;
        }
        let way = *after? - vertices.last()?.0;
        let crossings =
            [IVec2::X, IVec2::Y].into_iter().filter_map(|axis| crossing(cell_of(wettest), axis, land));
        let bridge = crossings.min_by_key(|bridge| bridge.length)?;
        let (along, [near, far]) = (bridge.axis.as_dvec2(), bridge.ends());
        let mut ends = [near - along * APPROACH, near, far, far + along * APPROACH];
        if way.dot(along) < 0.0 {
            ends.reverse();
        }
        vertices.extend(ends.map(|end| (end, Some(bridge.deck.into()))));
        bridges.push(bridge);
    }
    Some((vertices, bridges))
}

/// The bridge through a cell along an axis, if that leads over water to dry land at both ends.
fn crossing(cell: IVec2, axis: IVec2, land: &Land) -> Option<Bridge> {
    let ground = |along: i32| land.sample((cell + axis * along).as_dvec2() + 0.5);
    let bank =
        |side: i32| (1..LONGEST_BRIDGE).map(|far| side * far).find(|&along| ground(along).is_dry(ABUTMENT));
    let (first, last) = (bank(-1)?, bank(1)?);
    let middle = Some(ground((first + last) / 2)).filter(|_| last - first <= LONGEST_BRIDGE)?;
    let level = middle.water()?;
    let deck = (level + 2).max(ground(first).height.midpoint(ground(last).height).round() as i32);
    Some(Bridge { first: cell + axis * first, axis, length: last - first, deck, level })
}
