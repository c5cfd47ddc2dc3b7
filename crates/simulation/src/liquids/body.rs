//! A connected body of liquid: its cells, its surfaces, and the ways through it.

use tetravox_chunk::Material;
use tetravox_chunk::internal::LIQUID_UNITS;
use tetravox_shape::Face;

use super::graph::{Graph, Kind, NodeId, SIDES, order};

/// A body of more cells is left to the local rules.
const LARGEST_BODY: usize = 1 << 18;
/// How far up the sea's surface is looked for.
const DEEPEST_SEA: usize = 256;

pub(super) const LEVEL_PASS: u8 = 3;

/// A cell in which a body can rise or sink.
pub(super) struct Surface {
    pub id: NodeId,
    /// The height of the liquid in the world.
    pub head: i64,
    /// How far over the body's level it should stand.
    pub tilt: i64,
    /// How much it is to gain.
    pub gain: i64,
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

pub(super) fn head(y: i32, height: i32) -> i64 {
    i64::from(y) * i64::from(LIQUID_UNITS) + i64::from(height)
}

impl Graph<'_> {
    /// The neighbour behind a face, if the same liquid presses on both sides of their opening.
    #[inline]
    fn pressing(&mut self, id: NodeId, face: Face) -> Option<NodeId> {
        let (next, sill) = self.across(id, face)?;
        let (own, other) = (&self.nodes[id], &self.nodes[next]);
        let presses = match face {
            _ if other.amount == 0 || other.liquid != own.liquid => false,
            Face::NegY => other.room() == 0,
            Face::PosY => own.room() == 0,
            _ => sill == 0 || own.height().min(other.height()) > sill,
        };
        presses.then_some(next)
    }

    /// A breadth-first search. It says whether it has found all of the body.
    pub(super) fn gather(&mut self, first: NodeId, body: &mut Body) -> bool {
        (body.liquid, body.source) = (self.nodes[first].liquid, None);
        body.surfaces.clear();
        body.cells.clear();
        body.cells.push(first);
        (self.nodes[first].pass, self.nodes[first].place) = (LEVEL_PASS, 0);
        let mut visited = 0;
        while let Some(&id) = body.cells.get(visited) {
            visited += 1;
            let node = &self.nodes[id];
            let (y, is_full) = (node.cell.y, node.room() == 0);
            if !is_full {
                body.surfaces.push(Surface { id, head: head(y, node.height()), tilt: 0, gain: 0 });
            } else if self.across(id, Face::PosY).is_some_and(|(above, _)| self.nodes[above].amount == 0) {
                body.surfaces.push(Surface { id, head: head(y, LIQUID_UNITS), tilt: 0, gain: 0 });
            }
            for face in Face::ALL.into_iter().filter(|&face| is_full || face != Face::PosY) {
                let Some(next) = self.pressing(id, face) else { continue };
                let other = &mut self.nodes[next];
                if other.is_endless() {
                    let (head, wetted) = (self.endless_head(next), i64::from(self.nodes[id].amount));
                    body.source =
                        Some(body.source.map_or((head, wetted), |old| (head.max(old.0), wetted + old.1)));
                } else if other.pass < LEVEL_PASS {
                    (other.pass, other.place) = (LEVEL_PASS, body.cells.len() as u32);
                    body.cells.push(next);
                } else if body.cells.get(other.place as usize) != Some(&next) {
                    // An earlier search has given up on this body.
                    return false;
                }
            }
            if body.cells.len() > LARGEST_BODY {
                return false;
            }
        }
        true
    }

    fn endless_head(&mut self, mut id: NodeId) -> i64 {
        for _ in 0..DEEPEST_SEA {
            match self.across(id, Face::PosY) {
                Some((above, _)) if self.nodes[above].kind == Kind::Sea => id = above,
                _ => break,
            }
        }
        head(self.nodes[id].cell.y, self.nodes[id].height())
    }

    /// How many cells each cell of a body is from the nearest that spills over an edge, and the head of the lowest
    /// such edge. `None` if it spills nowhere.
    pub(super) fn ways_out(&mut self, body: &Body) -> Option<(Vec<u32>, i64)> {
        let mut queue = Vec::from_iter(
            body.surfaces.iter().map(|surface| surface.id).filter(|&id| self.drop_below(id).is_some()),
        );
        let edge = |id: NodeId| {
            let sills =
                SIDES.into_iter().filter_map(|face| self.pressing(id, face).and(self.across(id, face)));
            let sill = sills.map(|(_, sill)| sill).min()?;
            Some(head(self.nodes[id].cell.y, sill))
        };
        let edge = queue.iter().copied().filter_map(edge).min()?;
        let (mut distances, mut visited) = (vec![u32::MAX; body.cells.len()], 0);
        queue.iter().for_each(|&id| distances[self.nodes[id].place as usize] = 0);
        while let Some(&id) = queue.get(visited) {
            visited += 1;
            let distance = distances[self.nodes[id].place as usize] + 1;
            for face in Face::ALL {
                let Some(next) = self.pressing(id, face).filter(|&next| !self.nodes[next].is_endless())
                else {
                    continue;
                };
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
    pub(super) fn narrows(&mut self, body: &Body) -> i64 {
        let mut sinks = vec![None; body.cells.len()];
        let mut queue = Vec::with_capacity(body.cells.len());
        for surface in &body.surfaces {
            let mut next = Some(surface.id);
            while let Some(id) = next.filter(|&id| !self.nodes[id].is_endless()) {
                sinks[self.nodes[id].place as usize] = Some(surface.gain < 0);
                queue.push(id);
                next = self.pressing(id, Face::NegY);
            }
        }
        if queue.len() < body.cells.len() {
            queue.sort_unstable_by_key(|&id| order(self.nodes[id].cell));
        }
        let (mut area, mut visited) = (0, 0);
        while let Some(&id) = queue.get(visited) {
            visited += 1;
            let side = sinks[self.nodes[id].place as usize];
            for face in SIDES.into_iter().chain([Face::NegY, Face::PosY]) {
                let Some(next) = self.pressing(id, face).filter(|&next| !self.nodes[next].is_endless())
                else {
                    continue;
                };
                let other = &mut sinks[self.nodes[next].place as usize];
                if other.is_none() {
                    *other = side;
                    queue.push(next);
                } else if side == Some(true) && *other != side {
                    area += i64::from(self.nodes[id].amount.min(self.nodes[next].amount));
                }
            }
        }
        area
    }
}
