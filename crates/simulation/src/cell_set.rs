//! Sets of cells, as a bit mask for each chunk.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::IVec3;
use tetravox_chunk::internal::set_bits;
use tetravox_chunk::{CellPos, ChunkPos, LocalPos, Region};
use tetravox_shape::Face;

const ROWS: usize = LocalPos::COUNT / 32;

/// Some cells of a chunk, in rows along x.
#[derive(Clone, Debug)]
pub(crate) struct CellMask(Box<[u32; ROWS]>);

impl Default for CellMask {
    fn default() -> Self {
        Self(Box::new([0; ROWS]))
    }
}

impl CellMask {
    #[inline]
    pub(crate) fn insert(&mut self, cell: LocalPos) {
        self.0[cell.index() / 32] |= 1 << (cell.index() % 32);
    }

    pub(crate) fn insert_range(&mut self, Range { start, end }: Range<usize>) {
        for row in start / 32..end.div_ceil(32) {
            let (from, to) = (start.saturating_sub(32 * row), (end - 32 * row).min(32));
            self.0[row] |= u32::MAX << from & u32::MAX >> (32 - to);
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// The box around its cells in a chunk. It must have some.
    pub(crate) fn bounds(&self, position: ChunkPos) -> Region {
        let rows = self.0.iter().enumerate().filter(|&(_, &bits)| bits != 0);
        let ends = |(row, bits): (usize, &u32)| {
            let [first, last] = [bits.trailing_zeros(), bits.ilog2()]
                .map(|x| position.cell(LocalPos::from_index(32 * row + x as usize)));
            Region::new(first, last)
        };
        rows.map(ends).reduce(Region::union).unwrap_or(position.region())
    }

    /// From the bottom up.
    pub(crate) fn cells(&self) -> impl Iterator<Item = LocalPos> {
        let in_row = |(row, &bits): (usize, &u32)| set_bits(bits).map(move |x| 32 * row + x as usize);
        self.0.iter().enumerate().flat_map(in_row).map(LocalPos::from_index)
    }
}

/// Its cells come in one order, however it was made.
#[derive(Clone, Debug, Default)]
pub(crate) struct CellSet(pub BTreeMap<ChunkPos, CellMask>);

impl CellSet {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn insert(&mut self, cell: CellPos) {
        self.0.entry(cell.chunk()).or_default().insert(cell.local());
    }

    pub(crate) fn add_mask(&mut self, position: ChunkPos, mask: &CellMask) {
        let own = self.0.entry(position).or_default();
        own.0.iter_mut().zip(*mask.0).for_each(|(own, other)| *own |= other);
    }

    pub(crate) fn add(&mut self, other: &Self) {
        other.0.iter().for_each(|(&position, mask)| self.add_mask(position, mask));
    }

    /// Adds the cells of a mask, and the six that touch each.
    pub(crate) fn add_grown(&mut self, position: ChunkPos, mask: &CellMask) {
        self.add_grown_towards(position, mask, true);
    }

    /// The same, with the cell below each or without.
    pub(crate) fn add_grown_towards(&mut self, position: ChunkPos, mask: &CellMask, below: bool) {
        let (mut own, mut beyond) = (CellMask::default(), <[Option<CellMask>; 6]>::default());
        for (row, &bits) in mask.0.iter().enumerate().filter(|&(_, &bits)| bits != 0) {
            own.0[row] |= bits | bits << 1 | bits >> 1;
            let mut add = |face: Face, is_beyond: bool, row: usize, bits: u32| match (bits, is_beyond) {
                (0, _) => {}
                (_, true) => beyond[face.index()].get_or_insert_default().0[row] |= bits,
                (_, false) => own.0[row] |= bits,
            };
            let (y, z) = (row / 32, row % 32);
            add(Face::NegX, true, row, bits << 31);
            add(Face::PosX, true, row, bits >> 31);
            add(Face::NegY, y == 0, (row + ROWS - 32) % ROWS, if below { bits } else { 0 });
            add(Face::PosY, y == 31, (row + 32) % ROWS, bits);
            add(Face::NegZ, z == 0, 32 * y + (z + 31) % 32, bits);
            add(Face::PosZ, z == 31, 32 * y + (z + 1) % 32, bits);
        }
        self.add_mask(position, &own);
        for (face, mask) in Face::ALL.into_iter().zip(beyond) {
            mask.into_iter().for_each(|mask| self.add_mask(position + face.normal(), &mask));
        }
    }

    /// The set with the six cells that touch each of its own.
    pub(crate) fn grown(&self) -> Self {
        let mut grown = Self::default();
        self.0.iter().for_each(|(&position, mask)| grown.add_grown(position, mask));
        grown
    }

    /// Adds the cells on both sides of a chunk's faces.
    pub(crate) fn add_border(&mut self, position: ChunkPos) {
        let mut border = CellMask::default();
        for (row, bits) in border.0.iter_mut().enumerate() {
            *bits =
                if [row / 32, row % 32].iter().any(|along| along % 31 == 0) { u32::MAX } else { 1 | 1 << 31 };
        }
        self.add_grown(position, &border);
    }
}

/// A chunk and the six that touch it.
pub(crate) fn with_neighbours(position: ChunkPos) -> impl Iterator<Item = ChunkPos> {
    Face::ALL.into_iter().map(Face::normal).chain([IVec3::ZERO]).map(move |step| position + step)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn a_grown_set_has_each_cell_and_its_six_neighbours() {
        let mut random = fastrand::Rng::with_seed(1);
        let (mut mask, position) = (CellMask::default(), ChunkPos::new(-1, 0, 3));
        let ranges = Vec::from_iter((0..60).map(|_| random.usize(..32_700)).map(|at| at..at + 1 + at % 68));
        ranges.iter().for_each(|range| mask.insert_range(range.clone()));
        let cells = ranges.into_iter().flatten().map(|index| position.cell(LocalPos::from_index(index)));
        let expected =
            cells.flat_map(|cell| Face::ALL.map(|face| cell + face.normal()).into_iter().chain([cell]));
        let mut grown = CellSet::default();
        grown.add_grown(position, &mask);
        let found = grown.0.iter().flat_map(|(position, mask)| mask.cells().map(|cell| position.cell(cell)));
        assert_eq!(BTreeSet::from_iter(found), BTreeSet::from_iter(expected));
    }
}
