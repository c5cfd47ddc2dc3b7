//! The cells that smoothing reads: the chunk and a margin around it, with every neighbour at a constant index offset.
//!
//! A corner has the index of the cell whose lowest corner it is.

use glam::IVec3;

use crate::cells::octant;

/// How many cells beyond the chunk are read.
pub(super) const MARGIN: i32 = 4;
/// How many cells beyond the chunk have patches. One more is read, for what covers those.
pub(super) const REACH: i32 = MARGIN - 1;

/// The index offsets of steps along z and along y.
pub(super) const SIDE: usize = 32 + 2 * MARGIN as usize;
pub(super) const LAYER: usize = SIDE * SIDE;
pub(super) const CELLS: usize = SIDE * LAYER;

/// The index offsets from a cell to its eight corners.
pub(super) const CORNER_OFFSETS: [usize; 8] = {
    let (mut offsets, mut number) = ([0; 8], 0);
    while number < 8 {
        offsets[number] = index(octant(number)) - index(IVec3::ZERO);
        number += 1;
    }
    offsets
};

#[inline(always)]
pub(super) const fn index(cell: IVec3) -> usize {
    (cell.x + MARGIN) as usize + SIDE * row_index(cell.y, cell.z)
}

/// The cell with an [index].
#[inline(always)]
pub(super) fn cell_at(index: usize) -> IVec3 {
    IVec3::new((index % SIDE) as i32, (index / LAYER) as i32, (index / SIDE % SIDE) as i32) - MARGIN
}

/// The index of a row along x.
#[inline(always)]
pub(super) const fn row_index(y: i32, z: i32) -> usize {
    (z + MARGIN) as usize + SIDE * (y + MARGIN) as usize
}

/// The bits of a row from one x to another.
#[inline(always)]
pub(super) const fn span(from: i32, to: i32) -> u64 {
    (2 << (to + MARGIN)) - (1 << (from + MARGIN))
}
