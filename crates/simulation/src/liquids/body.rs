//! A connected body of liquid: its cells, its surfaces, and the ways through it.

use tetravox_chunk::Material;
use tetravox_chunk::internal::{LIQUID_UNITS, set_bits};
use tetravox_shape::Face;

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
pub(super) struct Body {
    pub liquid: Material,
    /// The cells that keep their volume.
    pub cells: Vec<NodeId>,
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

    /// A breadth-first search. It says whether it has found all of the body.
    pub(super) fn gather(&mut self, first: NodeId, body: &mut Body) -> bool {
        (body.liquid, body.source) = (self.nodes[first].liquid, None);
        body.surfaces.clear();
        body.cells.clear();
        body.cells.push(first);
        (self.nodes[first].pass, self.nodes[first].place) = (Pass::Level, 0);
        let (mut visited, mut is_whole) = (0, true);
        while let Some(&id) = body.cells.get(visited).filter(|_| is_whole) {
            visited += 1;
            // Each call is compiled for its own face.
            is_whole = self.reach(id, Face::NegX, body)
                & self.reach(id, Face::PosX, body)
                & self.reach(id, Face::NegZ, body)
                & self.reach(id, Face::PosZ, body)
                & self.reach(id, Face::NegY, body)
                & self.reach(id, Face::PosY, body)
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
    fn reach(&mut self, id: NodeId, face: Face, body: &mut Body) -> bool {
        let Some(next) = self.pressing(id, face) else { return true };
        let other = &mut self.nodes[next];
        if other.is_endless() {
            let (head, wetted) = (self.endless_head(next), i64::from(self.nodes[id].amount));
            body.source = Some(body.source.map_or((head, wetted), |old| (head.max(old.0), wetted + old.1)));
            return true;
        } else if other.pass < Pass::Level {
            (other.pass, other.place) = (Pass::Level, body.cells.len() as u32);
            body.cells.push(next);
        } else if body.cells.get(other.place as usize) != Some(&next) {
            return false;
        }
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

    /// How many cells each cell of a body is from the nearest that spills over an edge, and the head of the lowest
    /// such edge. `None` if it spills nowhere.
    pub(super) fn ways_out(&mut self, body: &Body) -> Option<(Vec<u32>, i64)> {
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
        let (mut distances, mut visited) = (vec![u32::MAX; body.cells.len()], 0);
        queue.iter().for_each(|&id| distances[self.nodes[id].place as usize] = 0);
        while let Some(node) = queue.get(visited).map(|&id| &self.nodes[id]) {
            visited += 1;
            let distance = distances[node.place as usize] + 1;
            for next in pressed(node) {
                let known = &mut distances[self.nodes[next].place as usize];
                if *known == u32::MAX {
                    *known = distance;
                    queue.push(next);
                }
            }
        }
        Some((distances, edge))
    }

    /// The wetted area between the cells under the surfaces that sink and those under the others. A cell with no
    /// surface over it goes with the nearest that has one.
    pub(super) fn narrows(&self, body: &Body) -> i64 {
        let (mut sinks, mut queue) = (vec![None; body.cells.len()], Vec::with_capacity(body.cells.len()));
        let below = |&id: &NodeId| {
            let (node, face) = (&self.nodes[id], Face::NegY.index());
            (node.presses >> face & 1 == 1).then_some(node.links[face] as NodeId)
        };
        for surface in &body.surfaces {
            for id in std::iter::successors(Some(surface.id), below) {
                sinks[self.nodes[id].place as usize] = Some(surface.gain < 0);
                queue.push(id);
            }
        }
        if queue.len() < body.cells.len() {
            let is_by_a_roof = |&id: &NodeId| {
                pressed(&self.nodes[id]).any(|next| sinks[self.nodes[next].place as usize].is_none())
            };
            queue.retain(is_by_a_roof);
            queue.sort_unstable_by_key(|&id| self.order(id));
            let mut visited = 0;
            while let Some(node) = queue.get(visited).map(|&id| &self.nodes[id]) {
                visited += 1;
                let side = sinks[node.place as usize];
                for next in pressed(node) {
                    let other = &mut sinks[self.nodes[next].place as usize];
                    queue.extend(other.is_none().then_some(next));
                    *other = other.or(side);
                }
            }
        }
        let sinking = body.cells.iter().zip(&sinks).filter(|&(_, &side)| side == Some(true));
        let area = |(&id, _): (&NodeId, _)| {
            let (node, others) = (&self.nodes[id], pressed(&self.nodes[id]).map(|next| &self.nodes[next]));
            let rising = others.filter(|other| sinks[other.place as usize] == Some(false));
            rising.map(|other| i64::from(node.amount.min(other.amount))).sum::<i64>()
        };
        sinking.map(area).sum()
    }
}
