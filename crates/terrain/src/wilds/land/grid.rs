//! The coarse grid of nodes on which a continent is laid out.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec2, IVec2};

use crate::arithmetic::cell_of;

/// The nodes along a side.
pub(crate) const NODES: i32 = 288;
/// The blocks between nodes.
pub(crate) const SPACING: f64 = 40.0;
/// The blocks along a side. It is a whole number of chunks.
pub(crate) const SIDE: i32 = NODES * SPACING as i32;
pub(crate) const COUNT: usize = (NODES * NODES) as usize;

/// A node's index in any list of them all.
pub(crate) type Node = usize;

/// Off the grid, it is the nearest node on it.
#[inline]
pub(crate) fn node(at: IVec2) -> Node {
    let at = at.clamp(IVec2::ZERO, IVec2::splat(NODES - 1));
    (at.x + at.y * NODES) as usize
}

#[inline]
pub(crate) fn coordinates(node: Node) -> IVec2 {
    IVec2::new(node as i32 % NODES, node as i32 / NODES)
}

pub(crate) fn position(node: Node) -> DVec2 {
    coordinates(node).as_dvec2() * SPACING
}

#[inline]
pub(crate) fn nearest(point: DVec2) -> Node {
    node(cell_of(point / SPACING + 0.5))
}

/// The nodes of a square around one, itself too.
pub(crate) fn around(middle: Node, radius: i32) -> impl Iterator<Item = Node> {
    let middle = coordinates(middle);
    (-radius..=radius).flat_map(move |z| (-radius..=radius).map(move |x| node(middle + IVec2::new(x, z))))
}

/// The cheapest paths from some sources.
pub(crate) struct Paths {
    /// It is 0 at a source, and infinite where no path has come.
    pub costs: Vec<f32>,
    /// The next node towards a source. A source's is itself.
    pub parents: Vec<u32>,
    /// The nodes that have been reached, cheapest first, without the sources.
    pub order: Vec<u32>,
}

impl Paths {
    /// Dijkstra's algorithm among each node's eight neighbours, until a node `is_last`. `step` is the cost from one
    /// node to the next, given their distance.
    pub(crate) fn search(
        sources: impl IntoIterator<Item = Node>,
        step: impl Fn(Node, Node, f32) -> f32,
        is_last: impl Fn(Node, f32) -> bool,
    ) -> Self {
        const STEPS: [i32; 8] = [1, -1, NODES, -NODES, NODES + 1, NODES - 1, 1 - NODES, -1 - NODES];
        let (mut costs, mut parents) = (vec![f32::INFINITY; COUNT], Vec::from_iter(0..COUNT as u32));
        let sources = Vec::from_iter(sources.into_iter().inspect(|&source| costs[source] = 0.0));
        let (mut sources, mut open, mut order) = (sources.into_iter(), BinaryHeap::new(), Vec::new());
        // The bits of positive floats sort as they do, and the node breaks ties.
        let take = |Reverse(key): Reverse<u64>| (key as u32 as usize, f32::from_bits((key >> 32) as u32));
        while let Some((from, cost)) = sources.next().map(|from| (from, 0.0)).or_else(|| open.pop().map(take))
        {
            let at = coordinates(from);
            if cost > costs[from] || at.min_element() == 0 || at.max_element() == NODES - 1 {
                continue;
            }
            order.extend((cost > 0.0).then_some(from as u32));
            if is_last(from, cost) {
                break;
            }
            for (number, offset) in STEPS.into_iter().enumerate() {
                let to = from.wrapping_add_signed(offset as isize);
                let length = SPACING as f32 * if number < 4 { 1.0 } else { std::f32::consts::SQRT_2 };
                let total = if costs[to] > cost { cost + step(from, to, length) } else { f32::INFINITY };
                if total < costs[to] {
                    (costs[to], parents[to]) = (total, from as u32);
                    open.push(Reverse(u64::from(total.to_bits()) << 32 | to as u64));
                }
            }
        }
        Self { costs, parents, order }
    }

    pub(crate) fn parent(&self, node: Node) -> Node {
        self.parents[node] as Node
    }
}

/// The cubic B-spline through some values at each node, and the gradient of the first of them.
#[inline]
pub(crate) fn spline<const N: usize>(nodes: &[[f32; N]], point: DVec2) -> ([f64; N], DVec2) {
    let first = cell_of(point / SPACING);
    let [(along_x, slope_x), (along_z, slope_z)] = (point / SPACING - first.as_dvec2()).to_array().map(|t| {
        let s = 1.0 - t;
        let middle = |t: f64| (4.0 + t * t * (3.0 * t - 6.0)) / 6.0;
        let slopes = [-s * s / 2.0, t * (1.5 * t - 2.0), -s * (1.5 * s - 2.0), t * t / 2.0];
        ([s * s * s / 6.0, middle(t), middle(s), t * t * t / 6.0], slopes)
    });
    let (mut values, mut gradient) = ([0.0; N], DVec2::ZERO);
    for (z, x) in (0..4).flat_map(|z| (0..4).map(move |x| (z, x))) {
        let own = nodes[node(first + IVec2::new(x as i32, z as i32) - 1)].map(f64::from);
        values.iter_mut().zip(own).for_each(|(value, own)| *value += own * (along_x[x] * along_z[z]));
        gradient += DVec2::new(slope_x[x] * along_z[z], along_x[x] * slope_z[z]) * own[0];
    }
    (values, gradient / SPACING)
}
