//! Merging a run of one polygon through several cells, such as a long roof, into one face.

use tetravox_shape::Axis;

use crate::ChunkMesh;
use crate::internal::PackedFace;

const SLOTS: usize = 1 << 12;

/// A face that may join others.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub face: PackedFace,
    /// Those of its stretch axes along which its light is constant.
    pub axes: [Option<Axis>; 2],
    pub group: u8,
}

pub(crate) struct Runs {
    runs: Vec<Run>,
    /// The latest run on each line of cells, found by a hash. A collision only loses a merge.
    /// Each is counted from `first`, which rises so that the table need not be cleared.
    latest: [u32; SLOTS],
    first: u32,
}

impl Runs {
    pub(crate) fn new() -> Self {
        Self { runs: Vec::new(), latest: [0; SLOTS], first: 1 }
    }

    /// Faces must come in the order of their cells.
    #[inline]
    pub(crate) fn add(&mut self, run: Run) {
        self.runs.push(run);
    }

    /// Moves the faces into a mesh, joined along one axis after another.
    pub(crate) fn merge(&mut self, mesh: &mut ChunkMesh) {
        if self.runs.len() > 1 {
            self.join_along(Axis::X);
            self.join_along(Axis::Z);
            self.join_along(Axis::Y);
        }
        self.runs.drain(..).for_each(|run| mesh.group_mut(run.group.into()).push(run.face));
    }

    #[inline(always)]
    fn join_along(&mut self, axis: Axis) {
        if self.first > u32::MAX / 2 {
            (self.latest, self.first) = ([0; SLOTS], 1);
        }
        let (runs, mut kept) = (&mut self.runs[..], 0);
        for next in 0..runs.len() {
            let run = runs[next];
            if run.axes.contains(&Some(axis)) {
                let which = usize::from(run.axes[1] == Some(axis));
                let hash = run.face.line(axis).wrapping_mul(0x9e37_79b1);
                let slot = &mut self.latest[(hash >> (32 - SLOTS.ilog2())) as usize];
                if let Some(latest) = runs.get_mut(slot.wrapping_sub(self.first) as usize)
                    && latest.face.is_continued_by(run.face, which, axis)
                {
                    latest.face = latest.face.stretched(which, 1);
                    continue;
                }
                *slot = self.first + kept as u32;
            }
            runs[kept] = run;
            kept += 1;
        }
        self.runs.truncate(kept);
        self.first += kept as u32;
    }
}
