//! Heights and drainage, as the steady state of the stream power law.
//!
//! There, a slope is the land's steepness over a power of the area that drains through it. So a height is the cost of
//! the cheapest path from the sea, and those paths are where the water runs. Each round finds them again with the
//! areas of the round before: valleys draw water, which deepens them.

use super::outline::Outline;
use crate::arithmetic::smoothstep;
use crate::random::Rng;
use crate::wilds::land::grid::{self, COUNT, Node, Paths};
use crate::wilds::land::relief::ABYSS;

const ROUNDS: usize = 4;
/// Rock stands no steeper than this.
const TALUS: f32 = 0.8;
const GENTLEST: f32 = 0.003;

pub(super) struct Eroded {
    /// They are negative in the sea.
    pub heights: Vec<f32>,
    pub steepness: Vec<f32>,
    /// How many nodes drain through each.
    pub areas: Vec<f32>,
    /// The paths of water, from the sea.
    pub drainage: Paths,
    pub summit: Node,
}

impl Eroded {
    pub(super) fn new(outline: &Outline, rng: &mut Rng) -> Self {
        let inland = Vec::from_iter((0..COUNT).map(|node| outline.inland(grid::position(node))));
        let is_land = |node: Node| inland[node] > 0.0;
        let steepness =
            Vec::from_iter((0..COUNT).map(|node| {
                if is_land(node) { outline.steepness(grid::position(node)) as f32 } else { 0.0 }
            }));
        // Uneven rock keeps the paths from running straight.
        let hardness = Vec::from_iter((0..COUNT).map(|_| rng.between(0.45, 1.55) as f32));
        let slope = |node: Node, area: f32| {
            // The area to the power of −7/16.
            let root = area.sqrt();
            let slope = steepness[node] * root.sqrt().sqrt().sqrt() / root;
            slope.min(TALUS) * (hardness[node] + (1.0 - hardness[node]) * (slope * 0.6).min(0.6)) + GENTLEST
        };
        let round = |slope: &dyn Fn(Node) -> f32| {
            let slopes = Vec::from_iter((0..COUNT).map(|node| if is_land(node) { slope(node) } else { 0.0 }));
            let sea = (0..COUNT).filter(|&node| !is_land(node));
            let paths = Paths::search(sea, |_, to, length| slopes[to] * length, |_, _| false);
            let mut areas = vec![1.0; COUNT];
            for &node in paths.order.iter().rev() {
                areas[paths.parent(node as Node)] += areas[node as Node];
            }
            (paths, areas)
        };
        // The first paths follow the zeros of a noise and ignore the mountains, so that valleys wind deep into them.
        let faults = rng.noise(900.0, 2);
        let first = round(&|node| {
            (faults.at(grid::position(node)).abs() as f32 + 0.03) * hardness[node] * hardness[node]
        });
        let (drainage, areas) =
            (1..ROUNDS).fold(first, |(_, areas), _| round(&|node| slope(node, areas[node])));

        let summit = drainage.order.last().map_or(0, |&node| node as Node);
        let (highest, wanted) = (drainage.costs[summit], rng.between(700.0, 820.0) as f32);
        let heights = (0..COUNT).map(|node| {
            let (cost, depth) = (drainage.costs[node], -inland[node]);
            let share = cost / highest;
            if is_land(node) {
                cost * (wanted / highest).min(1.0) + (wanted - highest).max(0.0) * share * share.sqrt()
            } else {
                // A shelf, and then the deep.
                (-1.0 - 9.0 * smoothstep(0.0, 0.16, depth) + (ABYSS + 10.0) * smoothstep(0.15, 0.8, depth))
                    as f32
            }
        });
        Self { heights: heights.collect(), steepness, areas, drainage, summit }
    }

    /// A node's height with its ridge or valley exaggerated, by about as much as a B-spline rounds it off.
    pub(super) fn sharpened(&self, node: Node) -> f32 {
        let mean = grid::around(node, 1).map(|near| self.heights[near]).sum::<f32>() / 9.0;
        self.heights[node] + 0.55 * (self.heights[node] - mean)
    }

    /// The difference between the highest and the lowest node around one.
    pub(super) fn roughness(&self, node: Node, radius: i32) -> f32 {
        let heights = || grid::around(node, radius).map(|near| self.heights[near]);
        heights().fold(f32::MIN, f32::max) - heights().fold(f32::MAX, f32::min)
    }
}
