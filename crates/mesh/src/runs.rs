//! Merging a run of one polygon through several cells, such as a long roof, into one face.

use glam::IVec3;
use tetravox_chunk::LocalPos;
use tetravox_shape::Axis;

use crate::PackedFace;

const SLOTS: usize = 1 << 12;

/// The latest face on each line of cells, found by a hash. A collision only costs a merge.
pub(crate) struct Runs {
    /// Places in a group's list, which are checked before use.
    latest: [u32; SLOTS],
}

impl Runs {
    pub(crate) fn new() -> Self {
        Self { latest: [u32::MAX; SLOTS] }
    }

    /// Adds a face to a list, or stretches the one that ends just before it along an axis.
    #[inline]
    pub(crate) fn add(
        &mut self,
        faces: &mut Vec<PackedFace>,
        face: PackedFace,
        number: u16,
        (which, axis): (usize, Axis),
    ) {
        let step = axis.point(1, [0, 0]);
        let line = LocalPos::wrapping(face.cell() * (IVec3::ONE - step)).index() as u32;
        let hash = (line | u32::from(number) << 15).wrapping_mul(0x9e37_79b1);
        let slot = &mut self.latest[(hash >> (32 - SLOTS.ilog2())) as usize];
        match faces.get_mut(*slot as usize) {
            Some(run)
                if run.in_cell(face.cell()) == face && run.cell() + run.stretch() + step == face.cell() =>
            {
                *run = run.stretched(which, 1);
            }
            _ => {
                *slot = faces.len() as u32;
                faces.push(face);
            }
        }
    }

    /// Makes the next mesh independent of those before it.
    pub(crate) fn clear(&mut self) {
        self.latest.fill(u32::MAX);
    }
}
