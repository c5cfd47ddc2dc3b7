//! Where villages and ruins stand.

use glam::{DVec2, IVec2, IVec3, Vec3Swizzles};
use tetravox_chunk::Block;
use tetravox_shape::{Axis, Symmetry};

use super::erosion::Eroded;
use super::rivers::LEAST_AREA;
use super::roads::{HALF_WIDTH, Network};
use crate::arithmetic::{cell_of, tiles};
use crate::random::Rng;
use crate::wilds::biome::Biome;
use crate::wilds::buildings::{self, Kind, Kit, Style};
use crate::wilds::land::Land;
use crate::wilds::land::earthworks::{Pad, Stretch};
use crate::wilds::land::grid::{self, NODES, Node};

/// A square of this many nodes a side has at most one village, and one of the smaller at most one ruin.
const VILLAGE_SQUARE: i32 = 21;
const RUIN_SQUARE: i32 = 14;
/// Nothing is built this near the start.
const START_CLEARANCE: f64 = 330.0;
/// The blocks from one plot to the next along a lane.
const FRONTAGE: f64 = 19.0;
/// Where the hamlet's lanes leave the clearing.
const GATES: [DVec2; 2] = [DVec2::new(-41.0, 8.0), DVec2::new(41.0, 12.0)];

#[derive(Clone)]
pub(crate) struct Building {
    pub kind: Kind,
    style: Style,
    /// The cell over the ground at its middle.
    pub cell: IVec3,
    /// Where its front looks.
    facing: IVec2,
    rng: Rng,
}

impl Building {
    pub(crate) fn blocks(&self, kit: &Kit) -> impl Iterator<Item = (IVec3, Block)> + use<> {
        let mut turns =
            std::iter::successors(Some(Symmetry::IDENTITY), |turn| Some(turn.then(Symmetry::turn(Axis::Y))));
        let turn = turns.find(|turn| turn.apply(IVec3::Z).xz() == self.facing).unwrap_or(Symmetry::IDENTITY);
        let (blocks, cell) = (buildings::build(self.kind, self.style, kit, &mut self.rng.clone()), self.cell);
        blocks.into_iter().map(move |(step, block)| (cell + turn.apply(step), block.transformed(turn)))
    }
}

pub(super) struct SettlementBuilder<'a> {
    pub eroded: &'a Eroded,
    pub land: &'a mut Land,
    pub rng: &'a mut Rng,
    pub buildings: Vec<Building>,
}

impl SettlementBuilder<'_> {
    /// Builds villages and the roads between them, outwards from the start or the summit. It gives their middles.
    pub(super) fn place_villages(&mut self, network: &mut Network, start: Option<DVec2>) -> Vec<DVec2> {
        let eroded = self.eroded;
        let penalty = |node: Node| {
            let is_wet = |near: Node| eroded.areas[near] >= LEAST_AREA || eroded.heights[near] < 2.0;
            let water = [1, 3].map(|radius| f32::from(grid::around(node, radius).any(is_wet)));
            eroded.roughness(node, 1) + 30.0 * water[0] - 6.0 * water[1]
        };
        let mut sites =
            self.best_in_squares(VILLAGE_SQUARE, start, |node| Some(penalty(node)).filter(|&sum| sum < 12.0));
        sites.retain(|&site| self.land.sample(site).is_dry(25.0));
        let origin = start.unwrap_or(grid::position(eroded.summit));
        sites.sort_by_key(|site| site.distance(origin) as u32);
        if let Some(start) = start {
            tiles(IVec2::NEG_ONE, IVec2::ONE, IVec2::ONE)
                .for_each(|step| network.avoid(start + step.as_dvec2() * 30.0));
        }
        let mut ends = Vec::new();
        for &site in &sites {
            ends.extend(network.connect(site, eroded, self.land).into_iter().flat_map(|end| [site, end]));
            network.offer(site);
        }
        for gate in start
            .into_iter()
            .flat_map(|start| GATES.map(|gate| [start + gate, start + gate * DVec2::new(1.6, 1.0)]))
        {
            if let Some(end) = network.connect(gate[1], eroded, self.land) {
                ends.push(end);
                self.lane(gate, HALF_WIDTH);
            }
        }
        sites.retain(|site| ends.contains(site));
        sites.iter().for_each(|&site| self.build_village(site));
        sites
    }

    /// Puts ruins on high ground.
    pub(super) fn place_ruins(&mut self, start: Option<DVec2>) {
        let eroded = self.eroded;
        let penalty = |node: Node| {
            let roughness = eroded.roughness(node, 1);
            (eroded.areas[node] < 2.0 && roughness < 30.0)
                .then(|| 0.2 * roughness - eroded.roughness(node, 2) * 0.1)
        };
        for site in self.best_in_squares(RUIN_SQUARE, start, penalty) {
            let facing = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y][self.rng.below(4)];
            let style = self.style(site);
            if self.rng.chance(0.6) {
                self.build(Kind::Ruin, style, site, facing);
            }
        }
    }

    /// In each square, the best of some nodes that are tried at random.
    fn best_in_squares(
        &mut self,
        side: i32,
        start: Option<DVec2>,
        penalty: impl Fn(Node) -> Option<f32>,
    ) -> Vec<DVec2> {
        let best = |square: IVec2| {
            let within = |rng: &mut Rng| 3 + rng.below(side as usize - 6) as i32;
            let tried =
                (0..24).map(|_| grid::node(square * side + IVec2::new(within(self.rng), within(self.rng))));
            let is_free = |&node: &Node| {
                (4.0..380.0).contains(&self.eroded.heights[node])
                    && start.is_none_or(|start| start.distance(grid::position(node)) > START_CLEARANCE)
            };
            let scored = tried.filter(is_free).filter_map(|node| Some((penalty(node)?, node)));
            scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| grid::position(node))
        };
        tiles(IVec2::ZERO, IVec2::splat(NODES - side), IVec2::splat(side)).filter_map(best).collect()
    }

    fn style(&self, point: DVec2) -> Style {
        match self.land.habitat(&self.land.sample(point), DVec2::ZERO).biome {
            Biome::Taiga | Biome::Snowfield | Biome::Rainforest | Biome::Marsh => Style::Log,
            Biome::Moor | Biome::Alpine => Style::Stone,
            biome if biome.is_arid() => Style::Adobe,
            _ => Style::Timber,
        }
    }

    /// Four lanes lead from the middle, with buildings on both sides: the finest first, and the fields last.
    fn build_village(&mut self, middle: DVec2) {
        let (style, mut wanted) =
            (self.style(middle), vec![Kind::Tower, Kind::House, Kind::Hall, Kind::Well]);
        let mut lanes =
            [IVec2::X, IVec2::NEG_Y, IVec2::NEG_X, IVec2::Y].map(|way| (way, middle, 2 + self.rng.below(3)));
        for step in 0..4 {
            for (way, end, length) in lanes.iter_mut().filter(|(.., length)| step < *length) {
                let next =
                    *end + way.as_dvec2() * FRONTAGE + way.perp().as_dvec2() * self.rng.between(-3.0, 3.0);
                let mut doorways = Vec::new();
                let is_passable = self.is_passable([*end, next]);
                for side in [way.perp(), -way.perp()].into_iter().filter(|_| is_passable) {
                    let is_field = step + 1 == *length && self.rng.chance(0.5);
                    let kind =
                        wanted.last().copied().unwrap_or(if is_field { Kind::Field } else { Kind::House });
                    let front = next + side.as_dvec2() * self.rng.between(4.5, 7.0);
                    if self.build(kind, style, front + (side * kind.radius()).as_dvec2(), -side) {
                        wanted.pop();
                        doorways.push(front + side.as_dvec2());
                    }
                }
                if doorways.is_empty() && (step > 0 || !is_passable) {
                    *length = 0;
                    continue;
                }
                self.lane([*end, next], 1.5);
                doorways.into_iter().for_each(|doorway| self.lane([next, doorway], 0.9));
                *end = next;
            }
        }
    }

    fn is_passable(&self, ends: [DVec2; 2]) -> bool {
        let ground = [0.0, 0.5, 1.0].map(|part| self.land.sample(ends[0].lerp(ends[1], part)));
        ground.iter().all(|ground| ground.is_dry(6.0) && ground.clearance.pad > 1.5)
    }

    fn lane(&mut self, ends: [DVec2; 2], half_width: f64) {
        let heights = ends.map(|end| self.land.sample(end).height);
        self.land.earthworks.add_road(Stretch { ends, heights, half_width });
    }

    /// Builds if the ground is free, dry and nearly level, and says whether it was.
    fn build(&mut self, kind: Kind, style: Style, point: DVec2, facing: IVec2) -> bool {
        let (cell, half_side) = (cell_of(point), f64::from(kind.radius()) + 0.5);
        let middle = cell.as_dvec2() + 0.5;
        let probes = tiles(IVec2::splat(-2), IVec2::splat(2), IVec2::ONE);
        let ground =
            Vec::from_iter(probes.map(|step| self.land.sample(middle + step.as_dvec2() * half_side / 2.0)));
        let height = (ground.iter().map(|ground| ground.height).sum::<f64>() / ground.len() as f64).round();
        let unevenness = ground.iter().map(|ground| (ground.height - height).abs()).fold(0.0, f64::max);
        let is_free = ground.iter().all(|ground| ground.is_dry(7.0) && ground.clearance.least() > 1.0);
        if !is_free || unevenness > 0.45 * half_side + 1.0 {
            return false;
        }
        let half_size = DVec2::splat(half_side);
        self.land.earthworks.add_pad(Pad { middle, half_size, height, skirt: 4.0 + 2.2 * unevenness });
        let rng = self.rng.lattice().rng(cell.x, cell.y);
        self.buildings.push(Building { kind, style, cell: cell.extend(height as i32).xzy(), facing, rng });
        true
    }
}
