//! An order of triangles that leaves no doubt about which are neighbours.
//!
//! Where two solids touch along an edge, four triangles share it (a non-manifold edge). STL does not say which
//! belong together, so tools pair them as they come, and "repair" a pair that runs the edge the same way by
//! turning a part of the mesh inside out. Here such a triangle waits until the one before it has found its
//! partner.

use glam::Vec3;
use rustc_hash::FxHashMap;

/// Corners, anticlockwise from outside, and the normal.
pub(super) type Facet = ([Vec3; 3], Vec3);

/// The edges that have no partner yet, each with the facets that wait to run it the same way.
#[derive(Default)]
pub(super) struct Pairing(FxHashMap<[[u32; 3]; 2], Vec<Facet>>);

fn key(from: Vec3, to: Vec3) -> [[u32; 3]; 2] {
    [from, to].map(|point| point.to_array().map(f32::to_bits))
}

impl Pairing {
    /// Appends the facets that may be written now. A closed surface leaves none waiting in the end.
    pub(super) fn add(&mut self, facet @ ([a, b, c], normal): Facet, ready: &mut Vec<Facet>) {
        let edges = [(a, b), (b, c), (c, a)];
        if edges.iter().all(|&(from, to)| !self.0.contains_key(&key(from, to))) {
            ready.push(facet);
            return edges.into_iter().for_each(|(from, to)| self.run(from, to, ready));
        }
        // Split the facet in three about its centre. Each part has one of the edges, so no two can wait for
        // each other.
        let center = ((a.as_dvec3() + b.as_dvec3() + c.as_dvec3()) / 3.0).as_vec3();
        for (from, to) in edges {
            let third = ([from, to, center], normal);
            if let Some(waiting) = self.0.get_mut(&key(from, to)) {
                waiting.push(third);
            } else {
                ready.push(third);
                self.run(from, to, ready);
            }
        }
    }

    fn run(&mut self, from: Vec3, to: Vec3, ready: &mut Vec<Facet>) {
        match self.0.get_mut(&key(to, from)).map(Vec::pop) {
            Some(Some(waiting)) => ready.push(waiting),
            Some(None) => drop(self.0.remove(&key(to, from))),
            None => drop(self.0.insert(key(from, to), Vec::new())),
        }
    }
}
