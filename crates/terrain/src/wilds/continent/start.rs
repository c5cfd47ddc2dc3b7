//! Where a new player starts: on low ground by the water, with the summit to the north.

use glam::{DVec2, IVec2};
use tetravox_chunk::CHUNK_SIZE;

use super::erosion::Eroded;
use super::rivers::LEAST_AREA;
use crate::clearing::clearing;
use crate::wilds::land::earthworks::Pad;
use crate::wilds::land::grid::{self, Node};

/// The lawn's pad, which has a block to spare on every side, and one that keeps all crowns from over it.
pub(super) fn pads(start: DVec2) -> [Pad; 2] {
    let size = clearing().size().as_dvec3();
    let half_size = DVec2::new(size.x, size.z) / 2.0 + 1.0;
    let lawn = Pad { middle: start, half_size, height: clearing().min().y.into(), skirt: 34.0 };
    [lawn, Pad::reserving(start - half_size - 8.0, start + half_size + 8.0)]
}

/// The best place. It is at the corner of a chunk.
pub(super) fn choose(eroded: &Eroded) -> IVec2 {
    let summit = grid::position(eroded.summit);
    let is_river = |node: Node| eroded.areas[node] >= LEAST_AREA && eroded.heights[node] > 0.0;
    let is_sea = |node: Node| eroded.heights[node] < 0.0;
    let penalty = |node: Node| {
        let to_summit = summit - grid::position(node);
        let count = |radius, is_counted: &dyn Fn(Node) -> bool| {
            grid::around(node, radius).filter(|&near| is_counted(near)).count() as f64
        };
        let (distance, bearing) = (to_summit.length(), to_summit.normalize_or_zero());
        let is_far_or_wet = distance > 3600.0 || count(3, &is_river) + count(1, &is_sea) > 0.0;
        1000.0 * f64::from(is_far_or_wet)
            + 120.0 * (1.0 + bearing.y)
            + distance / 110.0
            + f64::from((eroded.heights[node] - 4.0).abs() + 0.5 * eroded.roughness(node, 2))
            - count(3, &is_sea).min(7.0)
            - count(5, &is_river).min(4.0)
    };
    let low = eroded
        .drainage
        .order
        .iter()
        .map(|&node| node as Node)
        .take_while(|&node| eroded.heights[node] < 12.0);
    let near =
        low.filter(|&node| grid::position(node).distance(summit) < 4500.0).map(|node| (penalty(node), node));
    let best = near.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(eroded.summit, |(_, node)| node);
    (grid::position(best).as_ivec2() + CHUNK_SIZE / 2) / CHUNK_SIZE * CHUNK_SIZE
}
