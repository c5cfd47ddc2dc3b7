//! The opaque shapes of a chunk's cells, padded by one cell to 34³, so that every neighbour is at a constant
//! index offset.

use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, set_bits};
use tetravox_chunk::{Chunk, LocalPos, Material, Neighbourhood};
use tetravox_shape::Solid;

use crate::arrays::{boxed_array, expanded_bytes};

/// The index offsets of steps along z and along y.
pub(crate) const SIDE: usize = 34;
pub(crate) const LAYER: usize = SIDE * SIDE;
pub(crate) const CELLS: usize = SIDE * LAYER;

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

/// The 2 × 2 × 2 cells whose lowest is at an index: x runs fastest, then y, then z.
#[inline(always)]
pub(crate) fn eight<T: Copy>(cells: &[T], index: usize) -> [T; 8] {
    let cells = &cells[index..][..=OCTANT_OFFSETS[7]];
    std::array::from_fn(|number| cells[OCTANT_OFFSETS[number]])
}

/// Expands a byte of the opaque-cube mask into eight shapes.
static CUBES: [[Solid; 8]; 256] = expanded_bytes(Solid::CUBE, Solid::AIR);

pub(crate) struct PaddedCells {
    shapes: Box<[Solid; CELLS]>,
    /// The layers that have been read from the current chunks.
    layers: u64,
}

impl PaddedCells {
    pub(crate) fn new() -> Self {
        Self { shapes: boxed_array(Solid::AIR), layers: 0 }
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

    pub(crate) fn all(&self) -> &[Solid; CELLS] {
        &self.shapes
    }

    /// The [`eight`] cells at a corner.
    #[inline(always)]
    pub(crate) fn eight(&self, index: usize) -> [Solid; 8] {
        eight(&*self.shapes, index)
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
            self.read_column(west, IVec3::new(-1, y, span.start), span.len());
            self.read_column(east, IVec3::new(32, y, span.start), span.len());
        }
    }

    /// Reads a line of cells along z.
    #[inline(always)]
    fn read_column(&mut self, chunk: &Chunk, first: IVec3, length: usize) {
        let (rows, bit) = (&chunk.rows()[LocalPos::wrapping(first).index() / 32..][..length], first.x & 31);
        let (shapes, mut shaped) = (&mut self.shapes[cell_index(first)..][..=SIDE * (length - 1)], 0u32);
        for (z, row) in rows.iter().enumerate() {
            shapes[SIDE * z] = CUBES[(row.opaque_cubes() >> bit & 1) as usize][0];
            shaped |= (row.shaped() >> bit & 1) << z;
        }
        for z in set_bits(shaped) {
            let block = chunk.get(LocalPos::wrapping(first + IVec3::Z * z));
            shapes[SIDE * z as usize] = block.solid_where(Material::is_opaque);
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
