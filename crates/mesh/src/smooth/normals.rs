//! Normals at the corners of cells: the sum of the patches around each, under a tent-shaped kernel.
//!
//! A corner's normal depends only on the cells within reach, so two chunks agree on it.

use glam::{IVec3, Vec3A};
use tetravox_shape::QUARTERS;

use super::Scale;
use super::patches::{Patches, REACH};

const SIDE: i32 = 33;
/// Two boxes, of 3 and 4 cells, convolved. It cancels a ramp in every second, third or fourth cell.
const WIDE: [f32; 2 * REACH as usize] = [1.0, 2.0, 3.0, 3.0, 2.0, 1.0];
const NARROW: [f32; 4] = [1.0, 3.0, 3.0, 1.0];

/// The corners that have been worked out.
#[derive(Default)]
pub(super) struct Normals {
    /// For each corner of the chunk's cells, its place in `known` from 1.
    places: Vec<u16>,
    known: Vec<(u16, Vec3A)>,
}

impl Normals {
    pub(super) fn reset(&mut self) {
        self.places.resize(SIDE.pow(3) as usize, 0);
        self.known.drain(..).for_each(|(corner, _)| self.places[usize::from(corner)] = 0);
    }

    /// The unit normal at a point of the chunk, given in quarters. It is zero far from any surface.
    #[inline]
    pub(super) fn at(&mut self, patches: &Patches, scale: Scale, quarters: IVec3) -> Vec3A {
        let (lowest, beyond) = (quarters / QUARTERS, quarters % QUARTERS);
        let ends = |axis: usize| {
            let weights = [(0, QUARTERS - beyond[axis]), (1, beyond[axis])];
            weights.into_iter().take(1 + usize::from(beyond[axis] > 0))
        };
        let mut sum = Vec3A::ZERO;
        for (x, along_x) in ends(0) {
            for (z, along_z) in ends(2) {
                for (y, along_y) in ends(1) {
                    let weight = (along_x * along_y * along_z) as f32;
                    sum += self.corner(patches, scale, lowest + IVec3::new(x, y, z)) * weight;
                }
            }
        }
        sum.normalize_or_zero()
    }

    #[inline]
    fn corner(&mut self, patches: &Patches, scale: Scale, corner: IVec3) -> Vec3A {
        let index = corner.dot(IVec3::new(1, SIDE * SIDE, SIDE)) as usize;
        if self.places[index] == 0 {
            let kernel = if scale == Scale::Blocks { &WIDE[..] } else { &NARROW };
            self.known.push((index as u16, filtered(patches, corner, kernel)));
            self.places[index] = self.known.len() as u16;
        }
        self.known[usize::from(self.places[index]) - 1].1
    }
}

#[inline(never)]
fn filtered(patches: &Patches, corner: IVec3, kernel: &[f32]) -> Vec3A {
    let half = kernel.len() as i32 / 2;
    let (low, mut shaped, mut square) = (corner - half, Vec3A::ZERO, Vec3A::ZERO);
    patches.for_each([low, corner + half - 1], |cell, patch| {
        let at = (cell - low).as_uvec3();
        let weight = kernel[at.x as usize] * kernel[at.y as usize] * kernel[at.z as usize];
        shaped += patch.shaped * weight;
        square += patch.square * weight;
    });
    // A square wall counts as part of a cliff whose shapes face its way, but not beside gentle ground.
    let agreement = shaped.normalize_or_zero() * square.signum();
    shaped + square * ((agreement - 0.35) / 0.35).clamp(Vec3A::ZERO, Vec3A::ONE).with_y(1.0)
}
