//! The opaque shapes of a chunk's cells, padded by one cell to 34³, so that every neighbour is at a constant
//! index offset.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, set_bits};
use tetravox_chunk::{Chunk, LocalPos, Material, Neighbourhood};
use tetravox_shape::Solid;

const SIDE: usize = 34;
pub(crate) const CELLS: usize = SIDE.pow(3);

/// The index offset of a step.
#[inline(always)]
pub(crate) const fn offset(step: IVec3) -> isize {
    (step.x + SIDE as i32 * (step.z + SIDE as i32 * step.y)) as isize
}

/// The index of a cell with coordinates from −1 to 32. It is also its index in `ChunkLight::cells`.
#[inline(always)]
pub(crate) const fn cell_index(cell: IVec3) -> usize {
    (offset(cell) + offset(IVec3::ONE)) as usize
}

/// The cell with an [index](cell_index).
pub(crate) fn cell_at(index: usize) -> IVec3 {
    IVec3::new((index % SIDE) as i32, (index / SIDE / SIDE) as i32, (index / SIDE % SIDE) as i32) - 1
}

/// One of the eight cells at a corner, or one of a cell's eight corners.
pub(crate) const fn octant(number: usize) -> IVec3 {
    IVec3::new(number as i32 & 1, number as i32 >> 1 & 1, number as i32 >> 2)
}

pub(crate) const OCTANT_OFFSETS: [usize; 8] = {
    let (mut offsets, mut number) = ([0; 8], 0);
    while number < 8 {
        offsets[number] = offset(octant(number)) as usize;
        number += 1;
    }
    offsets
};

/// Expands a byte of the opaque-cube mask into eight shapes.
static CUBES: [[Solid; 8]; 256] = {
    let (mut rows, mut cell) = ([[Solid::AIR; 8]; 256], 0);
    while cell < 256 * 8 {
        if (cell / 8) >> (cell % 8) & 1 == 1 {
            rows[cell / 8][cell % 8] = Solid::CUBE;
        }
        cell += 1;
    }
    rows
};

pub(crate) struct PaddedCells {
    shapes: Box<[Solid; CELLS]>,
    /// The layers that have been read from the current chunks.
    layers: u64,
}

impl PaddedCells {
    pub(crate) fn new() -> Self {
        let shapes = vec![Solid::AIR; CELLS].try_into();
        Self { shapes: shapes.unwrap_or_else(|_| unreachable!("the length is the array's")), layers: 0 }
    }

    pub(crate) fn reset(&mut self) {
        self.layers = 0;
    }

    /// Loads a layer and those above and below it, ready for [`get`](Self::get).
    #[inline]
    pub(crate) fn read_around(&mut self, chunks: &Neighbourhood, y: usize) {
        let missing = 0b111 << y & !self.layers;
        set_bits(missing).for_each(|layer| self.read(chunks, layer - 1));
        self.layers |= missing;
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Solid {
        self.shapes[index]
    }

    /// The 2 × 2 × 2 cells whose lowest is at an index: x runs fastest, then y, then z.
    #[inline(always)]
    pub(crate) fn eight(&self, index: usize) -> [Solid; 8] {
        let shapes = &self.shapes[index..][..=offset(IVec3::ONE) as usize];
        OCTANT_OFFSETS.map(|offset| shapes[offset])
    }

    #[inline(never)]
    fn read(&mut self, chunks: &Neighbourhood, y: i32) {
        let inner =
            self.shapes[cell_index(IVec3::new(0, y, 0))..].as_chunks_mut::<SIDE>().0.first_chunk_mut();
        let level = chunks.chunk(IVec3::new(0, y >> 5, 0));
        let is_read = inner.is_some_and(|rows| level.read_opaque_shapes(y as usize % 32, rows));
        for (step_z, span) in [(-1, -1..0), (0, 0..32), (1, 32..33)] {
            let [west, middle, east] = [-1, 0, 1].map(|x| chunks.chunk(IVec3::new(x, y >> 5, step_z)));
            if step_z != 0 || !is_read {
                span.clone().for_each(|z| self.read_row(middle, y, z));
            }
            for (chunk, x) in [(west, -1), (east, 32)] {
                let rows = chunk.rows();
                for cell in span.clone().map(|z| IVec3::new(x, y, z)) {
                    let local = LocalPos::wrapping(cell);
                    let (row, bit) = (rows[local.index() / 32], x & 31);
                    self.shapes[cell_index(cell)] = if row.shaped() >> bit & 1 == 1 {
                        chunk.get(local).solid_where(Material::is_opaque)
                    } else {
                        CUBES[(row.opaque_cubes() >> bit & 1) as usize][0]
                    };
                }
            }
        }
    }

    #[inline(always)]
    fn read_row(&mut self, chunk: &Chunk, y: i32, z: i32) {
        let local = |x| LocalPos::wrapping(IVec3::new(x, y, z));
        let row = chunk.rows()[local(0).index() / 32];
        let line = &mut self.shapes[cell_index(IVec3::new(0, y, z))..][..32];
        for (cells, mask) in line.as_chunks_mut().0.iter_mut().zip(row.opaque_cubes().to_le_bytes()) {
            *cells = CUBES[usize::from(mask)];
        }
        for x in set_bits(row.shaped()) {
            line[x as usize % 32] = chunk.get(local(x)).solid_where(Material::is_opaque);
        }
    }
}
