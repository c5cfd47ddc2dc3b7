//! Breadth-first (BFS) flood fill of one light channel. Each step lights the cells of one level, on bit masks of
//! 64 cells.

use tetravox_chunk::internal::set_bits;

use crate::occupancy::Occupancy;
use crate::window::{CORE, Mask, SIDE, WindowRow, cell, empty_mask, near_core};

pub(crate) struct FloodFill<'a, 'b> {
    occupancy: &'a mut Occupancy<'b>,
    lit: Mask,
    /// For each layer, the rows that may have an open cell that is not lit.
    dark_rows: [u64; SIDE],
    /// The open cells at the current level, and for each layer the rows that may hold any.
    frontier: Mask,
    frontier_rows: [u64; SIDE],
    /// The cells that have been given the current level.
    reached: Vec<WindowRow>,
}

impl<'a, 'b> FloodFill<'a, 'b> {
    /// Starts with some cells at the highest level.
    pub(crate) fn new(occupancy: &'a mut Occupancy<'b>, lit: Mask) -> Self {
        let (mut frontier, mut frontier_rows, mut dark_rows) = (empty_mask(), [0; SIDE], [u64::MAX; SIDE]);
        for y in (0..SIDE).filter(|&y| lit[y] != [0; SIDE]) {
            let (lit, open) = (&lit[y], &occupancy.open[y]);
            frontier[y] = std::array::from_fn(|z| lit[z] & open[z]);
            frontier_rows[y] = u64::MAX;
            dark_rows[y] = (0..SIDE).rfold(0, |rows, z| 2 * rows + u64::from(open[z] & !lit[z] != 0));
        }
        Self { occupancy, lit, dark_rows, frontier, frontier_rows, reached: Vec::new() }
    }

    /// Gives the current level to the cells of a row that have none yet.
    pub(crate) fn seed(&mut self, row: WindowRow) {
        let row = WindowRow { cells: row.cells & !self.lit[row.y][row.z], ..row };
        self.light(row);
        self.reached.push(row);
    }

    /// The cells that the last [step](Self::spread) has lit, and those seeded since.
    pub(crate) fn reached(&self) -> &[WindowRow] {
        &self.reached
    }

    /// One BFS step, down to a level from 1 to 15. The frontier moves to its unlit neighbours, skipping those too
    /// far from the core for their light to reach it.
    pub(crate) fn spread(&mut self, level: u8) {
        let (reach, mut reached) = (usize::from(level - 1), std::mem::take(&mut self.reached));
        reached.clear();
        for y in CORE.start - reach..CORE.end + reach {
            let near = near_core(reach - CORE.start.saturating_sub(y) - y.saturating_sub(CORE.end - 1));
            let [below, own, above] = [y - 1, y, y + 1].map(|y| self.frontier_rows[y]);
            let rows = (below | above | own | own << 1 | own >> 1) & self.dark_rows[y] & near;
            for z in set_bits(rows).map(|z| z as usize) {
                // Taking an empty row off again is quicker than a branch that cannot be predicted.
                let cells = self.entered(y, z, near);
                reached.push(WindowRow { y, z, cells });
                reached.truncate(reached.len() - usize::from(cells == 0));
            }
        }
        for (layer, rows) in self.frontier.iter_mut().zip(&mut self.frontier_rows) {
            if std::mem::take(rows) != 0 {
                *layer = [0; SIDE];
            }
        }
        reached.iter().for_each(|&row| self.light(row));
        self.reached = reached;
    }

    #[inline]
    fn light(&mut self, WindowRow { y, z, cells }: WindowRow) {
        self.lit[y][z] |= cells;
        // A lamp that is opaque has a level, but passes none on.
        self.frontier[y][z] |= cells & self.occupancy.open[y][z];
        self.frontier_rows[y] |= 1 << z;
        self.dark_rows[y] &= !(u64::from(self.occupancy.open[y][z] & !self.lit[y][z] == 0) << z);
    }

    /// Those of some cells in a row that are dark, and that the frontier's light gets into.
    #[inline(always)]
    fn entered(&mut self, y: usize, z: usize, cells: u64) -> u64 {
        let dark = self.occupancy.open[y][z] & !self.lit[y][z] & cells;
        let (frontier, shaped) = (beside(&self.frontier, y, z), beside(&self.occupancy.shaped, y, z));
        let touched = frontier.iter().fold(0, |touched, cells| touched | cells);
        let from_unshaped = (0..6).fold(0, |touched, face| touched | frontier[face] & !shaped[face]);
        let mut entered = dark & from_unshaped & !self.occupancy.shaped[y][z];
        // The slow section test runs only for cells that light can reach in no other way than into or out of a
        // shaped cell.
        for x in set_bits(dark & touched & !entered) {
            let faces = frontier.iter().rfold(0, |faces, cells| faces << 1 | (cells >> x & 1) as u8);
            entered |= u64::from(self.occupancy.lets_in(cell(x, y, z), faces, &self.lit)) << x;
        }
        entered
    }
}

/// For each face, the bits of the neighbours of a row's cells.
#[inline(always)]
fn beside(mask: &Mask, y: usize, z: usize) -> [u64; 6] {
    let row = |y: usize, z: usize| mask[y % SIDE][z % SIDE];
    [row(y, z) << 1, row(y, z) >> 1, row(y - 1, z), row(y + 1, z), row(y, z - 1), row(y, z + 1)]
}
