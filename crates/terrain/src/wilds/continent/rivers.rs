//! Rivers and lakes along the drainage. Levels are set from the sea upwards and never drop, so water runs downhill.

use glam::DVec2;

use super::erosion::Eroded;
use crate::arithmetic::{lerp, smoothstep};
use crate::random::Rng;
use crate::wilds::land::grid::{self, COUNT, Node, SPACING};
use crate::wilds::land::relief::Relief;
use crate::wilds::land::waters::{Reach, Waters};

/// A node that this many drain through has a river.
pub(super) const LEAST_AREA: f32 = 120.0;
/// The straight reaches of the curve around each node.
const REACHES: i32 = 3;
const LAKE_CHANCE: f64 = 0.035;

/// A river where it leaves a node.
#[derive(Clone, Copy, Default)]
struct Flow {
    level: i32,
    half_width: f64,
    lake: Option<Lake>,
}

#[derive(Clone, Copy)]
struct Lake {
    half_width: f64,
    from_outlet: f64,
}

pub(super) fn trace(eroded: &Eroded, relief: &Relief, rng: &mut Rng) -> Waters {
    let (jitter, meander) = (rng.lattice(), [rng.noise(95.0, 1), rng.noise(95.0, 1)]);
    let place = |node: Node| {
        let mut rng = jitter.rng(node as i32, 0);
        grid::position(node) + DVec2::new(rng.between(-11.0, 11.0), rng.between(-11.0, 11.0))
    };
    let (mut waters, mut flows) = (Waters::default(), vec![Flow::default(); COUNT]);
    let rivers = eroded.drainage.order.iter().map(|&node| node as Node);
    for node in rivers.filter(|&node| eroded.areas[node] >= LEAST_AREA) {
        let (next, after) =
            (eroded.drainage.parent(node), eroded.drainage.parent(eroded.drainage.parent(node)));
        let (below, flow) = (flows[next], flows[next].upstream(eroded, [node, next, after], rng));
        flows[node] = flow;
        // A quadratic Bézier curve round the next node, from the middle of one edge to the middle of the next.
        let [from, middle, to] =
            [place(node).midpoint(place(next)), place(next), place(next).midpoint(place(after))];
        let point = |part: f64| {
            let point = from + (middle - from) * (2.0 * part) + (from + to - 2.0 * middle) * (part * part);
            point + DVec2::from(meander.each_ref().map(|noise| noise.at(point))) * 17.0
        };
        let last_width =
            if next == after { 1.5 * flow.half_width } else { below.half_width.min(flow.half_width + 25.0) };
        let last_width = if flow.lake.or(below.lake).is_some() {
            last_width
        } else {
            last_width.min(1.4 * flow.half_width)
        };
        let rise = [from, to].map(|point| (relief.at(point).height - f64::from(flow.level)).abs());
        let valley = (15.0 + 1.5 * rise[0].max(rise[1]) + 0.3 * flow.half_width).min(64.0);
        for reach in 0..REACHES {
            let parts = [reach, reach + 1].map(|end| f64::from(end) / f64::from(REACHES));
            let half_widths = parts.map(|part| lerp(flow.half_width, last_width, part));
            let fall = if reach + 1 == REACHES { flow.level - below.level } else { 0 };
            waters.add(Reach { ends: parts.map(point), half_widths, level: flow.level, fall, valley });
        }
    }
    waters
}

impl Flow {
    /// The flow into this one's node from another. The nodes are listed downstream.
    fn upstream(self, eroded: &Eroded, nodes: [Node; 3], rng: &mut Rng) -> Self {
        let [own, next, after] = nodes.map(|node| f64::from(eroded.heights[node]));
        let (area, bed, grade) =
            (f64::from(eroded.areas[nodes[0]]), next.midpoint(after), (own - next) / SPACING);
        let source = smoothstep(0.7, 1.4, area / f64::from(LEAST_AREA));
        let half_width = (1.3 + 0.16 * area.sqrt()).min(12.0) * source.max(0.55);
        let depth = f64::from(self.level) - bed;
        if let Some(lake) = self.lake.filter(|lake| depth > -2.0 && lake.from_outlet < 420.0) {
            let lake = Lake { from_outlet: lake.from_outlet + SPACING, ..lake };
            let spread = lake.half_width * smoothstep(-4.0, 2.5, depth) * rng.between(0.7, 1.2);
            return Self {
                half_width: half_width + spread.min(0.55 * lake.from_outlet),
                lake: Some(lake),
                ..self
            };
        }
        if area > 200.0 && grade < 0.09 && bed > 3.0 && rng.chance(LAKE_CHANCE) {
            let lake = Lake { half_width: rng.between(28.0, 75.0), from_outlet: 0.0 };
            return Self {
                level: self.level.max((bed + rng.between(1.0, 3.5)) as i32),
                half_width,
                lake: Some(lake),
            };
        }
        // A river saves its drop up for a fall, the more the steeper it is.
        let least_fall = (grade * rng.between(0.0, 110.0)).clamp(1.0, 24.0);
        let level = if -depth - 0.5 >= least_fall { (bed - 0.5) as i32 } else { self.level };
        Self { level, half_width, lake: None }
    }
}
