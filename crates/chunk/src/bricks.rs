//! One value for each cell of a chunk, stored so that uniform parts cost nothing.

use glam::IVec3;

use crate::LocalPos;

/// The length of a brick's side in cells.
pub(crate) const BRICK_SIZE: i32 = 8;
const BRICK_CELLS: usize = 512;
const BRICKS: usize = LocalPos::COUNT / BRICK_CELLS;

/// Where a brick's values lie. A uniform brick has a mask of 0, so reading needs no branch.
#[derive(Clone, Copy)]
struct Head {
    start: u16,
    mask: u16,
}

#[derive(Clone)]
pub(crate) struct Bricks<T> {
    heads: [Head; BRICKS],
    /// One value for each brick, used while it is uniform, then the cells of the others.
    values: Vec<T>,
}

/// The brick that holds a cell, and the cell's place in it.
#[inline]
fn locate(cell: LocalPos) -> (usize, usize) {
    let index = cell.index();
    let brick = (index >> 3) & 0b11 | (index >> 6) & 0b1100 | (index >> 9) & 0b11_0000;
    let within = index & 0o7 | (index >> 2) & 0o70 | (index >> 4) & 0o700;
    (brick, within)
}

impl<T: Copy + PartialEq> Bricks<T> {
    pub(crate) fn uniform(value: T) -> Self {
        Self {
            heads: std::array::from_fn(|brick| Head { start: brick as u16, mask: 0 }),
            values: vec![value; BRICKS],
        }
    }

    /// Takes a value for each cell, in the order of their indices.
    pub(crate) fn from_dense(dense: &[T]) -> Self {
        const SIDE: usize = BRICK_SIZE as usize;
        let mut bricks = Self::uniform(dense[0]);
        for brick in 0..BRICKS {
            let corner = IVec3::new(brick as i32 % 4, brick as i32 / 16, brick as i32 / 4 % 4) * BRICK_SIZE;
            let corner = LocalPos::wrapping(corner).index();
            let rows =
                (0..SIDE * SIDE).map(|row| &dense[corner + row % SIDE * 32 + row / SIDE * 1024..][..SIDE]);
            bricks.values[brick] = dense[corner];
            let uniform_row = [dense[corner]; SIDE];
            if rows.clone().any(|row| *row != uniform_row) {
                bricks.heads[brick] = bricks.next_head();
                rows.for_each(|row| bricks.values.extend_from_slice(row));
            }
        }
        bricks.values.shrink_to_fit();
        bricks
    }

    fn next_head(&self) -> Head {
        Head { start: self.values.len() as u16, mask: BRICK_CELLS as u16 - 1 }
    }

    #[inline]
    fn slot(&self, cell: LocalPos) -> usize {
        let (brick, within) = locate(cell);
        let head = self.heads[brick];
        usize::from(head.start) + (within & usize::from(head.mask))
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
            self.heads[locate(cell).0] = self.next_head();
            self.values.resize(self.values.len() + BRICK_CELLS, old);
        }
        let slot = self.slot(cell);
        self.values[slot] = value;
    }

    /// Whether the brick that holds a cell is stored as one value.
    #[inline]
    pub(crate) fn is_uniform_around(&self, cell: LocalPos) -> bool {
        self.heads[locate(cell).0].mask == 0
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

    pub(crate) fn map<U>(&self, convert: impl Fn(T) -> U) -> Bricks<U> {
        Bricks { heads: self.heads, values: self.values.iter().copied().map(convert).collect() }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.values.capacity() * size_of::<T>()
    }
}

impl Bricks<u8> {
    /// A row along x as the eight values of each brick, lowest first.
    #[inline(always)]
    fn row(&self, y: i32, z: i32) -> [u64; 4] {
        let (first, within) = locate(LocalPos::wrapping(IVec3::new(0, y, z)));
        let mut row = [0; 4];
        for (eight, head) in row.iter_mut().zip(&self.heads[first..][..4]) {
            let values = &self.values[usize::from(head.start) + (within & usize::from(head.mask))..];
            let read =
                values.first_chunk().map_or_else(|| values[0].into(), |&read| u64::from_le_bytes(read));
            *eight = std::hint::select_unpredictable(head.mask == 0, (read & 0xff) * (u64::MAX / 0xff), read);
        }
        row
    }

    /// As [`Chunk::repeats`](crate::Chunk::repeats), comparing eight cells at a time.
    #[inline]
    pub(crate) fn repeats(&self, y: i32, z: i32) -> [u32; 3] {
        let (own, below, north) = (self.row(y, z), self.row(y - 1, z), self.row(y, z - 1));
        let mut repeats = [0; 3];
        for brick in 0..4 {
            let west = own[brick] << 8 | own[brick.saturating_sub(1)] >> 56;
            for (cells, before) in repeats.iter_mut().zip([west, below[brick], north[brick]]) {
                *cells |= zero_bytes(own[brick] ^ before) << (8 * brick);
            }
        }
        repeats
    }
}

/// A bit for each byte that is zero.
#[inline(always)]
fn zero_bytes(bytes: u64) -> u32 {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7f; 8]);
    let high_bits = !(((bytes & LOW_BITS) + LOW_BITS) | bytes | LOW_BITS);
    // The product gathers the eight high bits in its top byte.
    (high_bits.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u32
}
