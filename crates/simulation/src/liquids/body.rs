//! A connected body of liquid: its cells, its surfaces, and the ways through it.

use tetravox_chunk::Material;
use tetravox_chunk::internal::{LIQUID_UNITS, set_bits};
use tetravox_shape::Face;

use super::flow::SPRING_FLOW;
use super::graph::{Graph, SIDES};
use super::node::{Kind, Node, NodeId, Pass};

/// A body of more cells is left to the local rules.
const LARGEST_BODY: usize = 1 << 18;
/// How far up the sea's surface is looked for.
const DEEPEST_SEA: usize = 256;

/// A cell in which a body can rise or sink.
pub(super) struct Surface {
    pub id: NodeId,
    /// The height of the liquid in the world.
    pub head: i64,
    /// How far over the body's level it should stand.
    pub tilt: i32,
    /// How much it is to gain.
    pub gain: i32,
}

/// The buffers for one body.
#[derive(Default)]
pub(super) struct LiquidBody {
    pub liquid: Material,
    /// The cells that keep their volume.
    pub cells: Vec<NodeId>,
    /// Those of them that the search has not gone on from.
    frontier: Vec<NodeId>,
    number: u32,
    pub surfaces: Vec<Surface>,
    /// The highest head of the endless cells that touch it, and how much of it they touch.
    pub source: Option<(i64, i64)>,
}

/// The cells of its body that a node presses on.
#[inline]
fn pressed(node: &Node) -> impl Iterator<Item = NodeId> {
    set_bits(node.presses).map(|face| node.links[face as usize % 6] as NodeId)
}

impl Graph<'_> {
    /// The neighbour behind a face, if the same liquid presses on both sides of their opening.
    #[inline(always)]
    fn pressing(&mut self, id: NodeId, face: Face) -> Option<NodeId> {
        if face == Face::PosY && self.nodes[id].room() > 0 {
            return None;
        }
        let (next, sill) = self.across(id, face)?;
        let (own, other) = (&self.nodes[id], &self.nodes[next]);
        let presses = match face {
            Face::NegY => other.room() == 0,
            _ => sill == 0 || own.height().min(other.height()) > sill,
        };
        (presses && !other.is_dry() && other.liquid == own.liquid).then_some(next)
    }

    /// A depth-first search, which keeps to the rows that the nodes were read in. It says whether it has found all of the body.
    pub(super) fn gather(&mut self, first: NodeId, body: &mut LiquidBody) -> bool {
        (body.liquid, body.source) = (self.nodes[first].liquid, None);
        body.surfaces.clear();
        body.number += 1;
        body.cells.clear();
        body.cells.push(first);
        body.frontier.clear();
        body.frontier.push(first);
        (self.nodes[first].pass, self.nodes[first].body) = (Pass::Level, body.number);
        let mut is_whole = true;
        while let Some(id) = body.frontier.pop().filter(|_| is_whole) {
            // Each call is compiled for its own face.
            is_whole = self.reach(id, Face::NegY, body)
                & self.reach(id, Face::PosY, body)
                & self.reach(id, Face::NegZ, body)
                & self.reach(id, Face::PosZ, body)
                & self.reach(id, Face::NegX, body)
                & self.reach(id, Face::PosX, body)
                && body.cells.len() <= LARGEST_BODY;
            let node = &self.nodes[id];
            let height = if node.room() > 0 { node.height() } else { LIQUID_UNITS };
            if node.room() > 0
                || self.across(id, Face::PosY).is_some_and(|(above, _)| self.nodes[above].is_dry())
            {
                body.surfaces.push(Surface { id, head: self.head(id, height), tilt: 0, gain: 0 });
            }
        }
        is_whole
    }

    /// Adds what a cell presses on to its body. It is false if an earlier search has given up on that.
    #[inline(always)]
    fn reach(&mut self, id: NodeId, face: Face, body: &mut LiquidBody) -> bool {
        let is_known = self.nodes[id].presses >> face.index() & 1 == 1;
        let Some(next) = (if is_known { None } else { self.pressing(id, face) }) else { return true };
        let other = &mut self.nodes[next];
        if other.is_endless() {
            let most = if other.kind == Kind::Spring { 4 * SPRING_FLOW } else { LIQUID_UNITS };
            let (head, wetted) = (self.endless_head(next), i64::from(self.nodes[id].amount().min(most)));
            body.source = Some(body.source.map_or((head, wetted), |old| (head.max(old.0), wetted + old.1)));
            return true;
        } else if other.pass < Pass::Level {
            (other.pass, other.body) = (Pass::Level, body.number);
            body.cells.push(next);
            body.frontier.push(next);
        } else if other.body != body.number {
            return false;
        }
        self.nodes[next].presses |= 1 << face.opposite().index();
        self.nodes[id].presses |= 1 << face.index();
        true
    }

    #[cold]
    fn endless_head(&mut self, mut id: NodeId) -> i64 {
        for _ in 0..DEEPEST_SEA {
            match self.across(id, Face::PosY) {
                Some((above, _)) if self.nodes[above].kind == Kind::Sea => id = above,
                _ => break,
            }
        }
        self.head(id, self.nodes[id].height())
    }

    /// Fills in a body's `distances` by breadth-first search from the cells that spill. Returns the head of the
    /// lowest edge that it spills over, if there is any.
    pub(super) fn measure_ways_out(&mut self, body: &LiquidBody) -> Option<i64> {
        let is_spilling = |&id: &NodeId| {
            self.nodes[id].presses & 1 << Face::NegY.index() == 0 && self.drop_below(id).is_some()
        };
        let mut queue = Vec::from_iter(body.surfaces.iter().map(|surface| surface.id).filter(is_spilling));
        let edge = |&id: &NodeId| {
            let node = &self.nodes[id];
            let sides = SIDES.into_iter().filter(|face| node.presses >> face.index() & 1 == 1);
            Some(self.head(id, sides.map(|face| node.sills[face.index()]).min()?.into()))
        };
        let edge = queue.iter().filter_map(edge).min()?;
        let (Self { nodes, distances, .. }, mut visited) = (self, 0);
        distances.resize(nodes.len(), u32::MAX);
        queue.iter().for_each(|&id| distances[id] = 0);
        queue.reserve(body.cells.len());
        while let Some(&id) = queue.get(visited) {
            visited += 1;
            let distance = distances[id] + 1;
            for next in pressed(&nodes[id]) {
                if distances[next] == u32::MAX {
                    distances[next] = distance;
                    queue.push(next);
                }
            }
        }
        Some(edge)
    }

    /// The wetted area between the cells under the surfaces that sink and those under the others. A cell with no
    /// surface over it goes with the nearest that has one.
    pub(super) fn bottleneck_area(&mut self, body: &LiquidBody) -> i64 {
        let Self { nodes, sinks, .. } = self;
        sinks.resize(nodes.len(), None);
        let below = |&id: &NodeId| {
            let (node, face) = (&nodes[id], Face::NegY.index());
            (node.presses >> face & 1 == 1).then_some(node.links[face] as NodeId)
        };
        let mut open = 0;
        for surface in &body.surfaces {
            for id in std::iter::successors(Some(surface.id), below) {
                (sinks[id], open) = (Some(surface.gain < 0), open + 1);
            }
        }
        if open < body.cells.len() {
            self.take_sides_under_roofs(body);
        }
        let Self { nodes, sinks, .. } = &*self;
        let area = |node: &Node| {
            let rising = pressed(node).filter(|&next| sinks[next] == Some(false));
            rising.map(|next| i64::from(node.amount.min(nodes[next].amount))).sum::<i64>()
        };
        body.cells.iter().filter(|&&id| sinks[id] == Some(true)).map(|&id| area(&nodes[id])).sum()
    }

    fn take_sides_under_roofs(&mut self, body: &LiquidBody) {
        let is_by_a_roof = |&id: &NodeId| {
            self.sinks[id].is_some() && pressed(&self.nodes[id]).any(|next| self.sinks[next].is_none())
        };
        let (mut queue, mut visited) = (Vec::from_iter(body.cells.iter().copied().filter(is_by_a_roof)), 0);
        queue.sort_unstable_by_key(|&id| self.order(id));
        while let Some(&id) = queue.get(visited) {
            visited += 1;
            for next in pressed(&self.nodes[id]) {
                queue.extend(self.sinks[next].is_none().then_some(next));
                self.sinks[next] = self.sinks[next].or(self.sinks[id]);
            }
        }
    }
}
