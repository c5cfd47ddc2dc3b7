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

    /// Adds a face to a list, or stretches one that ends just before it along one of its stretch axes.
    #[inline]
    pub(crate) fn add(&mut self, faces: &mut Vec<PackedFace>, face: PackedFace, axes: [Option<Axis>; 2]) {
        let cell = face.cell();
        for (which, axis) in axes.into_iter().enumerate() {
            let Some(step) = axis.map(|axis| axis.point(1, [0, 0])) else { continue };
            let line = LocalPos::wrapping(cell * (IVec3::ONE - step)).index() as u32;
            let hash = (line | (which as u32) << 15 | u32::from(face.polygon_number()) << 16)
                .wrapping_mul(0x9e37_79b1);
            let slot = &mut self.latest[(hash >> (32 - SLOTS.ilog2())) as usize];
            if let Some(run) = faces.get_mut(*slot as usize) {
                let cells = (cell - run.cell()).dot(step);
                if cells > 0 && *run == face.in_cell(cell - step * cells).stretched(which, cells as u32 - 1) {
                    *run = run.stretched(which, 1);
                    return;
                }
            }
            *slot = faces.len() as u32;
        }
        faces.push(face);
    }

    /// Makes the next mesh independent of those before it.
    pub(crate) fn clear(&mut self) {
        self.latest.fill(u32::MAX);
    }
}
