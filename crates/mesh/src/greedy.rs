//! Takes rectangles out of a plane of bits: each as wide as it can be, and then as long.

use crate::rows::Plane;

pub(crate) struct Rectangle {
    pub row: usize,
    pub bit: usize,
    /// How far it goes on past its first cell.
    pub more_bits: u32,
    pub more_rows: u32,
}

pub(crate) struct GreedyPlane<'a> {
    pub cells: &'a mut Plane,
    /// The rows that still hold any.
    pub rows: u32,
    /// The cells that may extend a rectangle from the previous bit, and from the previous row. Row 0 has none of those.
    pub joins: &'a [Plane; 2],
}

impl GreedyPlane<'_> {
    /// The first row that holds any cells, and those cells.
    #[inline(always)]
    pub(crate) fn first_row(&self) -> Option<(usize, u32)> {
        let row = self.rows.trailing_zeros() as usize % 32;
        (self.rows != 0).then_some((row, self.cells[row]))
    }

    /// Takes the rectangle that starts at the first of a row's cells out of those, and out of the later rows.
    #[inline(always)]
    pub(crate) fn take_rectangle(&mut self, row: usize, left: &mut u32) -> Rectangle {
        let [joins_bit, joins_row] = self.joins;
        // Adding the first cell's bit carries through the cells that join it.
        let first = *left & left.wrapping_neg();
        let joined = *left & joins_bit[row] | first;
        let (span, mut next) = (joined & !joined.wrapping_add(first), row + 1);
        *left &= !span;
        while joins_row[next % 32] & self.cells[next % 32] & span == span {
            self.put_back(next % 32, self.cells[next % 32] & !span);
            next += 1;
        }
        let bit = first.trailing_zeros() % 32;
        Rectangle {
            row,
            bit: bit as usize,
            more_bits: 31 - span.leading_zeros() - bit,
            more_rows: (next - row - 1) as u32,
        }
    }

    /// Stores what is left of a row that held some cells.
    #[inline(always)]
    pub(crate) fn put_back(&mut self, row: usize, left: u32) {
        self.cells[row] = left;
        self.rows ^= u32::from(left == 0) << row;
    }
}
