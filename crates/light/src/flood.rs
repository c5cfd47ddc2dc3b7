//! Breadth-first (BFS) flood fill of one light channel. Each step lights the cells of one level, on bit masks of
//! 64 cells.

use std::ops::Range;

use glam::IVec3;
use tetravox_chunk::internal::set_bits;
use tetravox_shape::Face;

use crate::window::{CORE, MARGIN, Mask, Occupancy, SIDE, cell, empty_mask};

/// The coordinates at most `cells` from the [`CORE`], as a range and as a mask.
fn near_core(cells: usize) -> (Range<usize>, u64) {
    let range = CORE.start - cells..CORE.end + cells;
    (range.clone(), (1 << range.end) - (1 << range.start))
}

pub(crate) struct FloodFill<'a> {
    occupancy: &'a Occupancy<'a>,
    lit: Mask,
    /// The cells at the current level, and the layers that hold any.
    frontier: Mask,
    frontier_layers: u64,
    /// Scratch space for the next frontier. It is empty between steps.
    next_frontier: Mask,
}

impl<'a> FloodFill<'a> {
    pub(crate) fn new(occupancy: &'a Occupancy<'a>) -> Self {
        Self {
            occupancy,
            lit: empty_mask(),
            frontier: empty_mask(),
            frontier_layers: 0,
            next_frontier: empty_mask(),
        }
    }

    /// Gives the current level to the cells of a row that have none yet.
    pub(crate) fn seed(&mut self, y: usize, z: usize, cells: u64) {
        let new = cells & !self.lit[y][z];
        self.lit[y][z] |= new;
        self.frontier[y][z] |= new;
        self.frontier_layers |= u64::from(new != 0) << y;
    }

    /// The layers that hold cells at the current level, with their heights.
    pub(crate) fn frontier(&self) -> impl Iterator<Item = (usize, &[u64; SIDE])> {
        set_bits(self.frontier_layers).map(|y| (y as usize, &self.frontier[y as usize]))
    }

    /// One BFS step, down to a level from 1 to 15. The frontier moves to its unlit neighbours, skipping those too
    /// far from the core for their light to reach it.
    pub(crate) fn spread(&mut self, level: u8) {
        let reach = usize::from(level - 1);
        let Occupancy { open, shaped, .. } = self.occupancy;
        let layers = self.frontier_layers;
        self.frontier_layers = 0;
        // A lamp that is opaque has a level, but passes none on.
        for y in set_bits(layers).map(|y| y as usize) {
            self.frontier[y].iter_mut().zip(&open[y]).for_each(|(frontier, open)| *frontier &= open);
        }
        for y in set_bits((layers | layers << 1 | layers >> 1) & near_core(reach).1).map(|y| y as usize) {
            let (rows, cells) =
                near_core(reach - CORE.start.saturating_sub(y) - y.saturating_sub(CORE.end - 1));
            let rows = rows.start.max(1)..rows.end.min(SIDE - 1);
            let frontier = [&self.frontier[y - 1], &self.frontier[y], &self.frontier[y + 1]];
            let shapes = [&shaped[y - 1], &shaped[y], &shaped[y + 1]];
            let (lit, next) = (&self.lit[y], &mut self.next_frontier[y]);
            let has_light = |cell: IVec3| {
                let at = (cell + MARGIN).as_uvec3() % SIDE as u32;
                let row = |mask: &Mask| mask[at.y as usize][at.z as usize];
                (row(&self.lit) & row(open)) >> at.x & 1 == 1
            };
            // The slow section test runs only for cells that light can reach in no other way than into or out of
            // a shaped cell.
            let mut needs_section_test = [0; SIDE];
            for z in rows.clone() {
                let (mut touched, mut from_unshaped) = (0, 0);
                for (frontier, shaped) in
                    neighbour_rows(frontier, z).into_iter().zip(neighbour_rows(shapes, z))
                {
                    touched |= frontier;
                    from_unshaped |= frontier & !shaped;
                }
                let dark = open[y][z] & !lit[z] & cells;
                next[z] = dark & from_unshaped & !shaped[y][z];
                needs_section_test[z] = dark & touched & !next[z];
            }
            for z in rows.filter(|&z| needs_section_test[z] != 0) {
                for (face, frontier) in Face::ALL.into_iter().zip(neighbour_rows(frontier, z)) {
                    for x in set_bits(needs_section_test[z] & frontier & !next[z]) {
                        next[z] |= u64::from(self.occupancy.lets_in(cell(x, y, z), face, has_light)) << x;
                    }
                }
            }

            self.frontier_layers |= u64::from(next.iter().fold(0, |any, row| any | row) != 0) << y;
        }
        for y in set_bits(self.frontier_layers).map(|y| y as usize) {
            self.lit[y].iter_mut().zip(&self.next_frontier[y]).for_each(|(lit, next)| *lit |= next);
        }
        std::mem::swap(&mut self.frontier, &mut self.next_frontier);
        set_bits(layers).for_each(|y| self.next_frontier[y as usize] = [0; SIDE]);
    }
}

/// For each face, the bits of a row's neighbours, given the layer below, the row's own layer and the layer above.
#[inline(always)]
fn neighbour_rows([below, level, above]: [&[u64; SIDE]; 3], z: usize) -> [u64; 6] {
    [level[z] << 1, level[z] >> 1, below[z], above[z], level[z - 1], level[z + 1]]
}
