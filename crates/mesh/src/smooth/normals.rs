//! Normals at the corners of cells: the sum of the patches around each, under a tent-shaped kernel.
//!
//! A corner's normal depends only on the cells within reach, so two chunks agree on it. The kernel is separable. The
//! rows are filtered along x beforehand, and the rest is done for the corners that are asked for.

use glam::{IVec3, Vec3A};
use tetravox_chunk::internal::set_bits;
use tetravox_shape::QUARTERS;

use super::Scale;
use super::patches::{Patches, REACH};

/// The corners along a side of the chunk, and the cells within reach of those.
const CORNERS: usize = 33;
const CELLS: usize = 32 + 2 * REACH as usize;
const TAPS: usize = 2 * REACH as usize;

/// Two boxes, of 3 and 4 cells, convolved. It cancels a ramp in every second, third or fourth cell.
const WIDE: [f32; TAPS] = [1.0, 2.0, 3.0, 3.0, 2.0, 1.0];
const NARROW: [f32; TAPS] = [0.0, 1.0, 3.0, 3.0, 1.0, 0.0];

#[derive(Default)]
pub(super) struct Normals {
    kernel: [f32; TAPS],
    /// For each x of a corner and y of a cell, a bit for each z that has a sum.
    masks: Vec<u64>,
    /// Those sums of the patches' shaped and square parts. One whose bit is not set is stale.
    sums: Vec<[Vec3A; 2]>,
    /// For each corner, its place in `known` from 1.
    places: Vec<u16>,
    known: Vec<(u16, Vec3A)>,
}

impl Normals {
    pub(super) fn prepare(&mut self, patches: &Patches, scale: Scale) {
        self.kernel = if scale == Scale::Blocks { WIDE } else { NARROW };
        self.places.resize(CORNERS.pow(3), 0);
        self.known.drain(..).for_each(|(corner, _)| self.places[usize::from(corner)] = 0);
        self.sums.resize(CORNERS * CELLS * CELLS, [Vec3A::ZERO; 2]);
        self.masks.clear();
        self.masks.resize(CORNERS * CELLS, 0);
        patches.for_each([IVec3::splat(-REACH), IVec3::splat(31 + REACH)], |cell, patch| {
            let [x, y, z] = (cell + REACH).to_array().map(|along| along as usize);
            for corner in x.saturating_sub(TAPS - 1)..CORNERS.min(x + 1) {
                let (line, weight) = (y + CELLS * corner, self.kernel[x - corner]);
                let sum = &mut self.sums[z + CELLS * line];
                let [shaped, square] = if self.masks[line] >> z & 1 == 1 { *sum } else { [Vec3A::ZERO; 2] };
                *sum = [shaped + patch.shaped * weight, square + patch.square * weight];
                self.masks[line] |= 1 << z;
            }
        });
    }

    /// The unit normal at a point of the chunk, given in quarters. It is zero far from any surface.
    #[inline]
    pub(super) fn at(&mut self, quarters: IVec3) -> Vec3A {
        let along = |quarters: i32| {
            (quarters as usize / QUARTERS as usize, (quarters % QUARTERS) as f32 / QUARTERS as f32)
        };
        let ((x, across), (y, up), (z, down)) = (along(quarters.x), along(quarters.y), along(quarters.z));
        // Most points lie on an edge of a cell, and need only two of its corners.
        let mut on_edge = |x, z| between(up, |step| self.corner([x, y + step, z]));
        between(across, |east| between(down, |south| on_edge(x + east, z + south))).normalize_or_zero()
    }

    #[inline]
    fn corner(&mut self, corner @ [x, y, z]: [usize; 3]) -> Vec3A {
        let index = x + CORNERS * (z + CORNERS * y);
        if self.places[index] == 0 {
            self.known.push((index as u16, self.filtered(corner)));
            self.places[index] = self.known.len() as u16;
        }
        self.known[usize::from(self.places[index]) - 1].1
    }

    #[inline(never)]
    fn filtered(&self, [x, y, z]: [usize; 3]) -> Vec3A {
        let (mut shaped, mut square) = (Vec3A::ZERO, Vec3A::ZERO);
        for (line, along_y) in (y + CELLS * x..).zip(self.kernel) {
            for tap in set_bits(self.masks[line] >> z & ((1 << TAPS) - 1)).map(|tap| tap as usize) {
                let (sum, weight) = (self.sums[z + tap + CELLS * line], along_y * self.kernel[tap]);
                (shaped, square) = (shaped + sum[0] * weight, square + sum[1] * weight);
            }
        }
        // A square wall counts as part of a cliff whose shapes face its way, but not beside gentle ground.
        let agreement = shaped.normalize_or_zero() * square.signum();
        shaped + square * ((agreement - 0.35) / 0.35).clamp(Vec3A::ZERO, Vec3A::ONE).with_y(1.0)
    }
}

/// Linear interpolation, which asks for the second end only if it counts.
#[inline(always)]
fn between(share: f32, mut end: impl FnMut(usize) -> Vec3A) -> Vec3A {
    if share == 0.0 { end(0) } else { end(0) * (1.0 - share) + end(1) * share }
}
