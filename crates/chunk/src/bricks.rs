//! A brick map: a chunk's cells in 8³ bricks, where a uniform brick stores a single value.

use glam::IVec3;

use crate::LocalPos;

/// The length of a brick's side in cells.
pub(crate) const BRICK_SIZE: i32 = 8;
const BRICK_CELLS: usize = 512;
const BRICKS: usize = LocalPos::COUNT / BRICK_CELLS;

/// Where a brick's values lie. A uniform brick has a mask of 0, so reading needs no branch.
#[derive(Clone, Copy)]
struct BrickHeader {
    start: u16,
    mask: u16,
}

#[derive(Clone)]
pub(crate) struct Bricks<T> {
    headers: [BrickHeader; BRICKS],
    /// One value for each brick, used while it is uniform, then the cells of the others.
    values: Vec<T>,
}

/// The brick that holds a cell, and the cell's index in it.
#[inline]
fn locate(cell: LocalPos) -> (usize, usize) {
    let index = cell.index();
    let brick = (index >> 3) & 0b11 | (index >> 6) & 0b1100 | (index >> 9) & 0b11_0000;
    let within = index & 0o7 | (index >> 2) & 0o70 | (index >> 4) & 0o700;
    (brick, within)
}

/// Expands runs into a value for each cell.
pub(crate) struct BricksBuilder<T> {
    values: Vec<T>,
    length: usize,
}

impl<T: Copy> BricksBuilder<T> {
    /// Runs are written in steps of so many values. Most are shorter, and so take no unpredictable branch.
    const STEP: usize = 32;

    pub(crate) fn new(blank: T) -> Self {
        Self { values: vec![blank; LocalPos::COUNT + Self::STEP], length: 0 }
    }

    #[inline]
    pub(crate) fn push(&mut self, value: T, length: usize) {
        let end = self.length + length;
        while self.length < end {
            self.values[self.length..][..Self::STEP].fill(value);
            self.length += Self::STEP;
        }
        self.length = end;
    }

    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        &self.values[..self.length]
    }
}

impl<T: Copy + PartialEq> Bricks<T> {
    pub(crate) fn uniform(value: T) -> Self {
        Self {
            headers: std::array::from_fn(|brick| BrickHeader { start: brick as u16, mask: 0 }),
            values: vec![value; BRICKS],
        }
    }

    /// Takes a value for each cell, in the order of their indices.
    pub(crate) fn from_dense(dense: &[T]) -> Self {
        const SIDE: usize = BRICK_SIZE as usize;
        let mut bricks = Self::uniform(dense[0]);
        let mut rows = [[dense[0]; SIDE]; SIDE * SIDE];
        for brick in 0..BRICKS {
            let corner = IVec3::new(brick as i32 % 4, brick as i32 / 16, brick as i32 / 4 % 4) * BRICK_SIZE;
            let from = &dense[LocalPos::wrapping(corner).index()..][..(SIDE - 1) * (1024 + 32) + SIDE];
            for (y, layer) in rows.chunks_exact_mut(SIDE).enumerate() {
                for (z, row) in layer.iter_mut().enumerate() {
                    row.copy_from_slice(&from[32 * z + 1024 * y..][..SIDE]);
                }
            }
            let (first, cells) = (from[0], rows.as_flattened());
            bricks.values[brick] = first;
            // Unlike `any`, a fold vectorises.
            if cells.iter().fold(false, |differs, &value| differs | (value != first)) {
                bricks.headers[brick] = bricks.next_header();
                bricks.values.extend_from_slice(cells);
            }
        }
        bricks.values.shrink_to_fit();
        bricks
    }

    fn next_header(&self) -> BrickHeader {
        BrickHeader { start: self.values.len() as u16, mask: BRICK_CELLS as u16 - 1 }
    }

    #[inline]
    fn slot(&self, cell: LocalPos) -> usize {
        let (brick, within) = locate(cell);
        let header = self.headers[brick];
        usize::from(header.start) + (within & usize::from(header.mask))
    }

    #[inline]
    pub(crate) fn get(&self, cell: LocalPos) -> T {
        self.values[self.slot(cell)]
    }

    pub(crate) fn set(&mut self, cell: LocalPos, value: T) {
        let old = self.get(cell);
        if old == value {
            return;
        }
        if self.is_uniform_around(cell) {
            self.headers[locate(cell).0] = self.next_header();
            self.values.resize(self.values.len() + BRICK_CELLS, old);
        }
        let slot = self.slot(cell);
        self.values[slot] = value;
    }

    /// Whether the brick that holds a cell is stored as one value.
    #[inline]
    pub(crate) fn is_uniform_around(&self, cell: LocalPos) -> bool {
        self.headers[locate(cell).0].mask == 0
    }

    /// Sets the bit of each cell whose value differs from that of the cell before it, in rows of 32.
    pub(crate) fn mark_changes(&self, rows: &mut [u32; LocalPos::COUNT / 32]) {
        const SIDE: usize = BRICK_SIZE as usize;
        let mut previous = self.get(LocalPos::default());
        for cell in LocalPos::all().step_by(SIDE) {
            let (slot, count) = (self.slot(cell), if self.is_uniform_around(cell) { 1 } else { SIDE });
            let mut changes = u32::from(self.values[slot] != previous);
            if count == SIDE {
                let values = &self.values[slot..][..SIDE];
                (1..SIDE).for_each(|x| changes |= u32::from(values[x] != values[x - 1]) << x);
            }
            previous = self.values[slot + count - 1];
            rows[cell.index() / 32] |= changes << (cell.index() % 32);
        }
    }

    /// Copies a horizontal layer of values into the first 32 of 32 rows along x.
    #[inline]
    pub(crate) fn read_layer<const LENGTH: usize>(&self, y: usize, rows: &mut [[T; LENGTH]; 32]) {
        const SIDE: usize = BRICK_SIZE as usize;
        for (brick, header) in self.headers[y / SIDE * 16..][..16].iter().enumerate() {
            let rows = rows[brick / 4 * SIDE..][..SIDE].iter_mut();
            let parts = rows.map(|row| &mut row[brick % 4 * SIDE..][..SIDE]);
            let values = &self.values[usize::from(header.start)..];
            if header.mask == 0 {
                let uniform = [values[0]; SIDE];
                parts.for_each(|part| part.copy_from_slice(&uniform));
            } else {
                let lines = values[y % SIDE * SIDE * SIDE..][..SIDE * SIDE].chunks_exact(SIDE);
                parts.zip(lines).for_each(|(part, line)| part.copy_from_slice(line));
            }
        }
    }

    pub(crate) fn map<U>(&self, convert: impl Fn(T) -> U) -> Bricks<U> {
        Bricks { headers: self.headers, values: self.values.iter().copied().map(convert).collect() }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.values.capacity() * size_of::<T>()
    }
}
