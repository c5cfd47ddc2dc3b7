//! Masks of the cells that have the same material as the previous cell along each axis, so that their faces may
//! merge.

use fearless_simd::prelude::*;
use fearless_simd::u8x32;
use glam::IVec3;
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, LocalPos};

use crate::rows::{Plane, cell, plane};

type Layer = [[u8; 32]; 32];

pub(crate) struct MergeMasks {
    /// The palette indices of the last even layer and the last odd one.
    layers: [Layer; 2],
    latest: Option<usize>,
}

impl MergeMasks {
    pub(crate) fn new() -> Self {
        Self { layers: [[[0; 32]; 32]; 2], latest: None }
    }

    pub(crate) fn reset(&mut self) {
        self.latest = None;
    }

    /// For each axis, the cells of a horizontal layer that match the previous cell along it. The bit of the
    /// chunk's first cell along that axis is undefined.
    #[inline(always)]
    pub(crate) fn in_layer<V: Simd>(&mut self, simd: V, chunk: &Chunk, y: usize) -> [Plane; 3] {
        if !chunk.read_palette_indices(y, &mut self.layers[y % 2]) {
            return cell_by_cell(chunk, y);
        }
        if self.latest.replace(y) != y.checked_sub(1) && y > 0 {
            chunk.read_palette_indices(y - 1, &mut self.layers[(y - 1) % 2]);
        }
        let (own, below) = (&self.layers[y % 2], &self.layers[(y + 1) % 2]);
        let mut same_material = [[0; 32]; 3];
        let mut north = u8x32::splat(simd, 0);
        for z in 0..32 {
            let row = u8x32::from_slice(simd, &own[z]);
            same_material[0][z] = row.simd_eq(north.slide::<31>(row)).to_bitmask() as u32;
            same_material[1][z] = row.simd_eq(u8x32::from_slice(simd, &below[z])).to_bitmask() as u32;
            same_material[2][z] = row.simd_eq(north).to_bitmask() as u32;
            north = row;
        }
        same_material
    }
}

#[cold]
fn cell_by_cell(chunk: &Chunk, y: usize) -> [Plane; 3] {
    let material = |cell| chunk.material(LocalPos::wrapping(cell));
    IVec3::AXES.map(|step| {
        let same_material = |cell: IVec3| u32::from(material(cell) == material(cell - step)) << cell.x;
        plane(|z| (0..32).map(|x| same_material(cell(x, y, z))).sum())
    })
}
