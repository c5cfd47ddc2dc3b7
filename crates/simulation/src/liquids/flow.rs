//! The local rules, a cellular automaton: liquid falls as far as there is room, and what stands spreads sideways.

use tetravox_chunk::Material;
use tetravox_chunk::internal::LIQUID_UNITS;
use tetravox_shape::{Axis, Face};

use super::graph::{Graph, SIDES};
use super::node::{Kind, NodeId, Pass};

/// Water runs onto dry, level ground only where it is deeper than this, so a puddle has an edge.
const FILM: i32 = LIQUID_UNITS / 32;
/// A cell gives each of its four neighbours this fraction of what would level the two, and so never too much.
const SHARES: i32 = 5;
/// Beside a way down, it must be this deep to go anywhere else. That keeps a stream together.
const BANK: i32 = LIQUID_UNITS / 3;
/// What the sea lets fall in a tick, and what a spring gives through a face.
const SEA_FALL: i32 = LIQUID_UNITS / 4;
pub(super) const SPRING_FLOW: i32 = LIQUID_UNITS / 64;

/// From one node to another.
struct Flow {
    from: u32,
    to: u32,
    liquid: Material,
    amount: i32,
}

impl Graph<'_> {
    /// How many times slower than water a liquid is.
    pub(super) fn slowness(&self, liquid: Material) -> i32 {
        1 + self.materials.definition(liquid).map_or(0, |definition| i32::from(definition.viscosity))
    }

    /// The cell below, and how much it would take.
    #[inline(always)]
    pub(super) fn drop_below(&mut self, id: NodeId) -> Option<(NodeId, i32)> {
        let (below, _) = self.across(id, Face::NegY)?;
        let room = match self.nodes[below].kind {
            Kind::Finite => self.nodes[below].room(),
            Kind::Sea if !self.nodes[id].is_endless() && self.is_shore(below, Face::PosY, id) => LIQUID_UNITS,
            _ => 0,
        };
        (room > 0 && self.may_give(id, Face::NegY, below)).then_some((below, room))
    }

    /// Lets each cell fall by one, and those that stand on it follow. The cells must be in order from the bottom up.
    pub(super) fn fall(&mut self, cells: &[NodeId], sources_give: bool) {
        for &first in cells {
            let mut id = first;
            while self.nodes[id].pass < Pass::Fall && !self.nodes[id].is_dry() {
                self.nodes[id].pass = Pass::Fall;
                let Some((below, room)) = self.drop_below(id) else { break };
                let (node, liquid) = (&self.nodes[id], self.nodes[id].liquid);
                let most = match node.kind {
                    Kind::Finite => LIQUID_UNITS,
                    _ if !sources_give => 0,
                    Kind::Spring => 2 * SPRING_FLOW,
                    Kind::Sea => SEA_FALL,
                };
                let amount = node.amount().min(room).min(most / self.slowness(liquid));
                self.add(id, liquid, -amount);
                self.add(below, liquid, amount);
                let Some((above, _)) = self.across(id, Face::PosY) else { break };
                id = above;
            }
        }
    }

    /// Lets the cells that cannot fall spread. Every flow is worked out from the heights before any is made.
    pub(super) fn spread(&mut self, cells: &[NodeId], sources_give: bool) {
        let (mut finite, mut endless, mut is_mixed) = (Vec::with_capacity(cells.len()), Vec::new(), false);
        let mut known = (Material::AIR, 1);
        for &id in cells {
            let node = &mut self.nodes[id];
            let (liquid, height, is_endless) = (node.liquid, node.height(), node.is_endless());
            let is_due = std::mem::replace(&mut node.pass, Pass::Spread) < Pass::Spread && !node.is_dry();
            if !is_due || is_endless && !sources_give || self.drop_below(id).is_some() {
                continue;
            }
            if liquid != known.0 {
                (is_mixed, known) = (!known.0.is_air(), (liquid, self.slowness(liquid)));
            }
            for face in SIDES {
                let Some((next, sill)) = self.across(id, face) else { continue };
                let floor = sill.max(self.nodes[next].height());
                if floor < height && self.may_give(id, face, next) {
                    let (amount, flows) = (
                        self.outflow(id, next, sill, known.1),
                        if is_endless { &mut endless } else { &mut finite },
                    );
                    if amount > 0 {
                        flows.push(Flow { from: id as u32, to: next as u32, liquid, amount });
                    }
                }
            }
        }
        // Sources come last, and give only what there is still room for.
        for mut flows in [finite, endless] {
            // Where two liquids meet in a dry cell, the one with the first name takes it.
            if is_mixed {
                flows.sort_by_key(|flow| self.materials.name(flow.liquid));
            }
            for Flow { from, to, liquid, amount } in flows {
                let other = &self.nodes[to as usize];
                let amount = if other.takes(liquid) { amount.min(other.room()) } else { 0 };
                self.add(from as usize, liquid, -amount);
                self.add(to as usize, liquid, amount);
            }
        }
    }

    #[inline(always)]
    fn outflow(&mut self, id: NodeId, next: NodeId, sill: i32, slowness: i32) -> i32 {
        let (own, other) = (&self.nodes[id], &self.nodes[next]);
        let floor = sill.max(other.height());
        let excess = own.amount() - self.volume_below(own, floor);
        let wanted = excess.min(self.volume_below(other, own.height()) - other.amount());
        let amount = if slowness == 1 { wanted / SHARES } else { wanted / (SHARES * slowness) };
        let amount = match own.kind {
            Kind::Finite => amount,
            // Without a least amount, the cells beside a source would never quite fill.
            Kind::Sea => amount.max(wanted.min(FILM / 8)),
            Kind::Spring => wanted.min(SPRING_FLOW / slowness),
        };
        let depth = own.height() - floor;
        if other.is_dry()
            && depth <= BANK.max(FILM * slowness)
            && self.is_held_back(id, next, depth > FILM * slowness)
        {
            0
        } else {
            amount
        }
    }

    /// Whether shallow liquid stays out of a dry neighbour. If it has ways down, it takes only the steepest.
    #[cold]
    fn is_held_back(&mut self, id: NodeId, next: NodeId, is_over_film: bool) -> bool {
        let (height, cell) = (self.nodes[id].height(), self.cell(id));
        let mut ways = Vec::new();
        for face in SIDES {
            let Some((other, sill)) = self.across(id, face).filter(|&(_, sill)| sill < height) else {
                continue;
            };
            let is_over_drop =
                self.across(other, Face::NegY).is_some_and(|(below, _)| self.nodes[below].room() > 0);
            let floor = if is_over_drop { -1 } else { self.height_of(&self.nodes[other], 0) };
            // Of two that are alike, the axes take turns, which makes a diagonal.
            let waits_its_turn = (face.axis() == Axis::X) == ((cell.x ^ cell.z) & 1 == 0);
            ways.extend(
                (floor < sill && self.nodes[other].takes(self.nodes[id].liquid))
                    .then_some(((sill, floor, waits_its_turn), other)),
            );
        }
        ways.into_iter()
            .min_by_key(|&(steepness, _)| steepness)
            .map_or(!is_over_film, |(_, steepest)| steepest != next)
    }
}
