//! The mix of materials at a face's corners: the shares of the patches in the eight cells around each.

use glam::{IVec4, Vec4};
use tetravox_chunk::Material;

use super::grid::{LAYER, SIDE};
use super::patches::Patches;
use crate::lanes::{Lanes, dot, rounded_half_up, transposed};

/// The most other materials that show on one face.
pub(super) const PARTNERS: usize = 2;
/// A share of all.
pub(super) const WHOLE: u8 = 15;

/// How far the index of each of the eight cells at a corner is below the corner's.
const CELLS_AROUND: [usize; 8] = [LAYER + SIDE + 1, LAYER + SIDE, LAYER + 1, LAYER, SIDE + 1, SIDE, 1, 0];

#[derive(Clone, Copy, Default)]
pub(super) struct Blend {
    /// The indices of the other materials, or 0.
    pub partners: [u16; PARTNERS],
    /// For each partner, its share at each corner.
    pub shares: [IVec4; PARTNERS],
}

impl Blend {
    /// For a face of a material, with the grid's nearest corner to each of its own, and their normals.
    pub(super) fn of(patches: &Patches, own: u16, [a, b, c, d]: [usize; 4], normals: Lanes) -> Self {
        let (mut areas, mut materials) = ([Vec4::ZERO; 8], [Vec4::ZERO; 8]);
        for (number, offset) in CELLS_AROUND.into_iter().enumerate() {
            let patch = |corner: usize| patches.get_or_empty(corner - offset).blending;
            let [x, y, z, material] = transposed([patch(a), patch(b), patch(c), patch(d)]);
            (areas[number], materials[number]) = (dot([x, y, z], normals).max(Vec4::ZERO), material);
        }
        let totals = areas.iter().sum::<Vec4>().max(Vec4::splat(f32::MIN_POSITIVE));
        take(&mut areas, &materials, own);
        let mut blend = Self::default();
        // There are seldom more than two.
        while let Some(other) = first_left(&areas, &materials) {
            blend.offer(
                other,
                rounded_half_up(take(&mut areas, &materials, other) / totals * f32::from(WHOLE)),
            );
        }
        blend
    }

    /// Keeps a material if it is among those with the largest shares so far.
    fn offer(&mut self, material: u16, shares: IVec4) {
        let [first, second] = self.shares.map(IVec4::element_sum);
        if shares.element_sum() > first {
            (self.partners, self.shares) = ([material, self.partners[0]], [shares, self.shares[0]]);
        } else if shares.element_sum() > second {
            (self.partners[1], self.shares[1]) = (material, shares);
        }
    }
}

/// Removes the areas of one material, and returns their sum at each corner.
#[inline(always)]
fn take(areas: &mut [Vec4; 8], materials: &[Vec4; 8], material: u16) -> Vec4 {
    areas.iter_mut().zip(materials).fold(Vec4::ZERO, |sum, (area, found)| {
        let taken = Vec4::select(found.cmpeq(Vec4::splat(material.into())), *area, Vec4::ZERO);
        *area -= taken;
        sum + taken
    })
}

/// The first material that has any area left, going corner by corner.
#[inline(always)]
fn first_left(areas: &[Vec4; 8], materials: &[Vec4; 8]) -> Option<u16> {
    // A key has the cell's place in that order above its material.
    let key = |number: usize| {
        let places = Vec4::new(0.0, 8.0, 16.0, 24.0) + number as f32;
        Vec4::select(
            areas[number].cmpgt(Vec4::ZERO),
            places * Material::LIMIT as f32 + materials[number],
            Vec4::MAX,
        )
    };
    let least = (0..8).map(key).fold(Vec4::MAX, Vec4::min).min_element();
    (least < f32::MAX).then(|| (least as u32 % Material::LIMIT as u32) as u16)
}
