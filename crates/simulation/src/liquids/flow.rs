//! The local rules, a cellular automaton: liquid falls as far as there is room, and what stands spreads sideways.

use tetravox_chunk::Material;
use tetravox_chunk::internal::LIQUID_UNITS;
use tetravox_shape::Face;

use super::graph::{Graph, Kind, NodeId, SIDES};

/// Water runs onto dry, level ground only where it is deeper than this, so a puddle has an edge.
const FILM: i32 = LIQUID_UNITS / 32;
/// A cell gives each of its four neighbours this fraction of what would level the two, and so never too much.
const SHARES: i32 = 5;
/// What an endless cell lets fall in a tick.
const ENDLESS_FALL: i32 = LIQUID_UNITS / 4;

pub(super) const FALL_PASS: u8 = 1;
pub(super) const SPREAD_PASS: u8 = 2;

impl Graph<'_> {
    /// How many times slower than water a liquid is.
    #[inline]
    pub(super) fn slowness(&self, liquid: Material) -> i32 {
        1 + self.materials.definition(liquid).map_or(0, |definition| i32::from(definition.viscosity))
    }

    /// The cell below, and how much it would take.
    #[inline]
    pub(super) fn drop_below(&mut self, id: NodeId) -> Option<(NodeId, i32)> {
        let (below, _) = self.open_to(id, Face::NegY)?;
        let kind = self.nodes[below].kind;
        let room = match kind {
            Kind::Finite => self.nodes[below].room(),
            Kind::Sea if self.is_shore(below, Face::PosY, id) => LIQUID_UNITS,
            _ => 0,
        };
        (room > 0).then_some((below, room))
    }

    /// Lets each cell fall by one, and those that stand on it follow. The cells must be in order from the bottom up.
    pub(super) fn fall(&mut self, cells: &[NodeId], sources_give: bool) {
        for &first in cells {
            let mut id = first;
            while self.nodes[id].pass < FALL_PASS && self.nodes[id].amount > 0 {
                self.nodes[id].pass = FALL_PASS;
                let Some((below, room)) = self.drop_below(id) else { break };
                let (node, liquid) = (&self.nodes[id], self.nodes[id].liquid);
                let most =
                    if node.is_endless() { ENDLESS_FALL * i32::from(sources_give) } else { LIQUID_UNITS };
                let amount = node.amount.min(room).min(most / self.slowness(liquid));
                self.add(id, liquid, -amount);
                self.add(below, liquid, amount);
                let Some((above, _)) = self.across(id, Face::PosY) else { break };
                id = above;
            }
        }
    }

    /// Lets the cells that cannot fall spread. Every flow is worked out from the heights before any is made.
    pub(super) fn spread(&mut self, cells: &[NodeId], sources_give: bool) {
        let mut flows = Vec::with_capacity(2 * cells.len());
        for &id in cells {
            let node = &mut self.nodes[id];
            let is_due = std::mem::replace(&mut node.pass, SPREAD_PASS) < SPREAD_PASS;
            if !is_due
                || node.amount == 0
                || node.is_endless() && !sources_give
                || self.drop_below(id).is_some()
            {
                continue;
            }
            let (liquid, height) = (self.nodes[id].liquid, self.nodes[id].height());
            let slowness = self.slowness(liquid);
            for face in SIDES {
                let Some((next, sill)) = self.open_to(id, face) else { continue };
                let amount = self.outflow(id, height, next, sill, slowness);
                flows.extend((amount > 0).then_some((id, next, liquid, amount)));
            }
        }
        // Where two liquids meet in a dry cell, the one with the first name takes it.
        if flows.iter().any(|flow| flow.2 != flows[0].2) {
            flows.sort_by_key(|flow| self.materials.name(flow.2));
        }
        // Sources come last, and give only what there is still room for.
        let endless = Vec::from_iter(flows.extract_if(.., |flow| self.nodes[flow.0].is_endless()));
        for (from, to, liquid, amount) in flows.into_iter().chain(endless) {
            if self.nodes[to].takes(liquid) {
                let amount = amount.min(self.nodes[to].room());
                self.add(from, liquid, -amount);
                self.add(to, liquid, amount);
            }
        }
    }

    #[inline]
    fn outflow(&mut self, id: NodeId, height: i32, next: NodeId, sill: i32, slowness: i32) -> i32 {
        let (own, other) = (&self.nodes[id], &self.nodes[next]);
        let floor = sill.max(other.height());
        if floor >= height {
            return 0;
        }
        let excess = own.amount - own.vessel.volume_below(floor);
        let wanted = excess.min(other.vessel.volume_below(height) - other.amount);
        let (is_endless, is_dry, is_lower) = (own.is_endless(), other.amount == 0, other.height() < sill);
        let amount = wanted / (SHARES * slowness);
        if is_dry && height - floor <= FILM * slowness && !is_lower && !self.is_over_drop(next) {
            0
        } else if is_endless && wanted > 0 {
            // Otherwise the cells beside a source would never quite fill.
            amount.max(wanted.min(FILM / 8))
        } else {
            amount
        }
    }

    fn is_over_drop(&mut self, id: NodeId) -> bool {
        self.across(id, Face::NegY).is_some_and(|(below, _)| self.nodes[below].room() > 0)
    }
}
