//! Normals at the corners of cells: the sum of the patches around each, under a tent-shaped kernel.
//!
//! A corner's normal depends only on the cells within reach, so two chunks agree on it. The kernel is separable. The
//! patches are filtered along x beforehand, and the rest is done for the corners that are asked for. The sums are
//! 16-bit integers, eight to a SIMD register.

use std::array::from_fn;

use glam::{Vec3A, Vec4};
use tetravox_chunk::internal::set_bits;
use tetravox_shape::QUARTERS;

use super::Scale;
use super::grid::{CELLS, CORNER_OFFSETS, LAYER, REACH, SIDE};
use super::patches::{AreaVectors, Patch};
use crate::arrays::boxed_array;
use crate::trilinear::{GridPoint, Stencil, TOTAL_WEIGHT};

const TAPS: usize = 2 * REACH as usize;

/// Two boxes, of 3 and 4 cells, convolved. It cancels a ramp in every second, third or fourth cell.
const WIDE: [i16; TAPS] = [1, 2, 3, 3, 2, 1];
const NARROW: [i16; TAPS] = [0, 1, 3, 3, 1, 0];

pub(super) struct Normals {
    scale: Scale,
    /// For each x of a corner and each y and z of a cell, the filtered sum of the patches along the row.
    sums: Box<[AreaVectors; CELLS]>,
    /// For each corner, its place in `known` from 1.
    places: Box<[u16; CELLS]>,
    known: Vec<(u16, Vec3A)>,
}

/// The sum of some vectors under the kernel's first three taps.
#[inline(always)]
fn weighted(kernel: [i16; TAPS], [a, b, c]: [AreaVectors; 3]) -> AreaVectors {
    from_fn(|lane| kernel[0] * a[lane] + kernel[1] * b[lane] + kernel[2] * c[lane])
}

impl Normals {
    pub(super) fn new() -> Self {
        Self { scale: Scale::Blocks, sums: boxed_array([0; 8]), places: boxed_array(0), known: Vec::new() }
    }

    /// Forgets the patches that were [added](Self::add).
    pub(super) fn remove(&mut self, patches: &[Patch]) {
        self.known.drain(..).for_each(|(corner, _)| self.places[usize::from(corner)] = 0);
        patches.iter().for_each(|patch| *self.sums_of(patch) = [[0; 8]; TAPS]);
    }

    pub(super) fn add(&mut self, patches: &[Patch], scale: Scale) {
        self.scale = scale;
        let kernel = if scale == Scale::Blocks { WIDE } else { NARROW };
        for patch in patches {
            for (sum, weight) in self.sums_of(patch).iter_mut().zip(kernel) {
                *sum = from_fn(|lane| sum[lane] + weight * patch.vectors[lane]);
            }
        }
    }

    /// The sums that a patch counts for. Those that spill into the margin of another row are never read.
    #[inline(always)]
    fn sums_of(&mut self, patch: &Patch) -> &mut [AreaVectors; TAPS] {
        let first = usize::from(patch.cell) + 1 - REACH as usize;
        self.sums[first..].first_chunk_mut().expect("the outermost layers have no patches")
    }

    /// The normal at a point of a cell of the chunk, at any length. It is zero far from any surface.
    #[inline(always)]
    pub(super) fn at(&mut self, cell: usize, point: GridPoint) -> Vec3A {
        let stencil = point.stencil();
        if !stencil.is_on_edge {
            return self.inside(cell, stencil);
        }
        let (first, second) = (self.corner(cell, stencil.ends[0]), self.corner(cell, stencil.ends[1]));
        first.lerp(second, f32::from(stencil.along) / QUARTERS as f32)
    }

    /// At a point that is on no edge of its cell.
    #[inline(never)]
    fn inside(&mut self, cell: usize, stencil: &Stencil) -> Vec3A {
        let weighted =
            |number| self.corner(cell, number as u8) * f32::from(stencil.weights[number as usize % 8]);
        set_bits(stencil.corners).map(weighted).sum::<Vec3A>() / TOTAL_WEIGHT as f32
    }

    #[inline(always)]
    fn corner(&mut self, cell: usize, number: u8) -> Vec3A {
        let corner = cell + CORNER_OFFSETS[usize::from(number % 8)];
        match self.known.get(usize::from(self.places[corner]).wrapping_sub(1)) {
            Some(&(_, normal)) => normal,
            None => self.compute_corner(corner),
        }
    }

    #[inline(never)]
    fn compute_corner(&mut self, corner: usize) -> Vec3A {
        let sums = match self.scale {
            Scale::Blocks => self.filtered::<true>(corner),
            Scale::Coarse => self.filtered::<false>(corner),
        };
        let (mut normal, square) = (Vec3A::from_vec4(sums[0]), Vec3A::from_vec4(sums[1]));
        if square.x != 0.0 || square.z != 0.0 {
            // A square wall counts as part of a cliff whose shapes face its way, but not beside gentle ground.
            let agreement = normal.normalize_or_zero() * square.signum();
            normal += square * ((agreement - 0.35) / 0.35).clamp(Vec3A::ZERO, Vec3A::ONE).with_y(1.0);
        } else {
            normal += square;
        }
        self.known.push((corner as u16, normal));
        self.places[corner] = self.known.len() as u16;
        normal
    }

    /// The sums of the patches' shaped and square parts around a corner. If it were inlined, the compiler would drop
    /// the unused lanes and no longer vectorise the rest.
    #[inline(never)]
    fn filtered<const IS_WIDE: bool>(&self, corner: usize) -> [Vec4; 2] {
        let kernel = if IS_WIDE { WIDE } else { NARROW };
        let sums = &self.sums[corner - (LAYER + SIDE) * REACH as usize..][..=(LAYER + SIDE) * (TAPS - 1)];
        let mut layers = [[0; 8]; TAPS];
        for (y, layer) in layers.iter_mut().enumerate() {
            // The kernel is symmetric.
            let pair = |z: usize| {
                let (north, south) = (sums[LAYER * y + SIDE * z], sums[LAYER * y + SIDE * (TAPS - 1 - z)]);
                from_fn(|lane| north[lane] + south[lane])
            };
            *layer = weighted(kernel, [pair(0), pair(1), pair(2)]);
        }
        // Each half of the last sum just fits 16 bits.
        let [a, b, c, d, e, f] = layers;
        let (lower, upper) = (weighted(kernel, [a, b, c]), weighted(kernel, [f, e, d]));
        let sums: [f32; 8] = from_fn(|lane| (i32::from(lower[lane]) + i32::from(upper[lane])) as f32);
        bytemuck::cast(sums)
    }
}
