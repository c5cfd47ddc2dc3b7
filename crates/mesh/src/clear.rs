//! Masks of the clear cubes that touch another of their material, as in a sea or a tree's crown. The faces between
//! those are culled by mask.

use fearless_simd::Simd;
use tetravox_chunk::Chunk;
use tetravox_chunk::internal::Row;
use tetravox_shape::Face;

use crate::merge_masks::MergeMasks;
use crate::rows::{Plane, across, nonempty_rows, plane};

/// For each axis, the clear cubes that are like the previous cell along it in the chunk.
pub(crate) struct AlikeClearCubes([[u32; 1024]; 3]);

/// No face is culled by mask across a border of the chunk.
const BEYOND: [u32; 1024] = [0; 1024];

impl AlikeClearCubes {
    #[inline(always)]
    pub(crate) fn of(simd: impl Simd, chunk: &Chunk, rows: &[Row; 1024]) -> Box<Self> {
        let (mut alike, mut merge_masks) = (Box::new(Self([[0; 1024]; 3])), MergeMasks::new());
        let cubes: [u32; 1024] = std::array::from_fn(|number| rows[number].clear_cubes());
        for y in 0..32 {
            let own = plane(|z| cubes[32 * y + z]);
            if nonempty_rows(simd, &own) == 0 {
                continue;
            }
            let same_material = merge_masks.in_layer(simd, chunk, y);
            for (axis, face) in [Face::NegX, Face::NegY, Face::NegZ].into_iter().enumerate() {
                let previous = across(face, y, (&cubes, &BEYOND), |cells| cells);
                alike.0[axis][32 * y..][..32]
                    .copy_from_slice(&plane(|z| own[z] & previous[z] & same_material[axis][z]));
            }
        }
        alike
    }

    /// The clear cubes of a layer that are like their neighbour across a face.
    pub(crate) fn across(&self, face: Face, y: usize) -> Plane {
        let alike = &self.0[face.axis().index()];
        if face.is_positive() {
            across(face, y, (alike, &BEYOND), |cells| cells)
        } else {
            plane(|z| alike[32 * y + z])
        }
    }
}
