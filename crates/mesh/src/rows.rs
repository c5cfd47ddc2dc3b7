//! Bit masks of the kinds of block in and next to a layer of cells. The work is done on whole layers so that it
//! vectorises.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use glam::IVec3;
use tetravox_chunk::Neighbourhood;
use tetravox_chunk::internal::{ChunkExt, Row};
use tetravox_shape::Face;

/// A bit for each of 32 × 32 cells.
pub(crate) type Plane = [u32; 32];

/// The rows of a plane that hold any cell.
#[inline(always)]
pub(crate) fn nonempty_rows(simd: impl Simd, plane: &Plane) -> u32 {
    let (lower, upper) = (u32x16::from_slice(simd, &plane[..16]), u32x16::from_slice(simd, &plane[16..]));
    !(lower.simd_eq(0).to_bitmask() | upper.simd_eq(0).to_bitmask() << 16) as u32
}

#[inline(always)]
pub(crate) fn plane(cells_of: impl Fn(usize) -> u32) -> Plane {
    let mut plane = [0; 32];
    // A closure for `for_each` would not be inlined, and so would lose the caller's SIMD level.
    for (row, cells) in plane.iter_mut().enumerate() {
        *cells = cells_of(row);
    }
    plane
}

/// A chunk's rows, and those of the six chunks that touch it.
pub(crate) struct Rows<'a> {
    pub own: &'a [Row; 1024],
    beyond: [&'a [Row; 1024]; 6],
}

impl<'a> Rows<'a> {
    pub(crate) fn new(chunks: &'a Neighbourhood) -> Self {
        Self { own: chunks.center().rows(), beyond: Face::ALL.map(|face| chunks.chunk(face.normal()).rows()) }
    }

    /// The cells of a layer that are of one kind.
    #[inline(always)]
    pub(crate) fn layer(&self, y: usize, kind: impl Fn(Row) -> u32) -> Plane {
        let rows = &self.own[32 * y..][..32];
        plane(|z| kind(rows[z]))
    }

    /// The cells of a layer whose neighbour across a face is of one kind.
    #[inline(always)]
    pub(crate) fn beside(&self, face: Face, y: usize, kind: impl Fn(Row) -> u32) -> Plane {
        across(face, y, (self.own, self.beyond[face.index()]), kind)
    }
}

/// For each cell of a layer, the bit of its neighbour across a face, from the rows of this chunk or the next.
#[inline(always)]
pub(crate) fn across<T: Copy>(
    face: Face,
    y: usize,
    (inside, outside): (&[T; 1024], &[T; 1024]),
    bits: impl Fn(T) -> u32,
) -> Plane {
    let (own, next) = (&inside[32 * y..][..32], &outside[32 * y..][..32]);
    let mut cells = [0; 32];
    match face {
        Face::NegX => cells = plane(|z| bits(own[z]) << 1 | bits(next[z]) >> 31),
        Face::PosX => cells = plane(|z| bits(own[z]) >> 1 | bits(next[z]) << 31),
        Face::NegY | Face::PosY => {
            let beside = (y + if face == Face::PosY { 1 } else { 31 }) % 32;
            let rows = &if beside.abs_diff(y) == 1 { inside } else { outside }[32 * beside..][..32];
            cells = plane(|z| bits(rows[z]));
        }
        Face::NegZ => {
            cells[1..].copy_from_slice(&plane(|z| bits(own[z]))[..31]);
            cells[0] = bits(next[31]);
        }
        Face::PosZ => {
            cells[..31].copy_from_slice(&plane(|z| bits(own[z]))[1..]);
            cells[31] = bits(next[0]);
        }
    }
    cells
}

#[inline(always)]
pub(crate) fn cell(x: i32, y: usize, z: usize) -> IVec3 {
    IVec3::new(x, y as i32, z as i32)
}
