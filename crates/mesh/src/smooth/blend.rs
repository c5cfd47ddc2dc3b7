//! The mix of materials at a face's corners: the shares of the patches in the eight cells around each.

use glam::{IVec3, Vec3A};
use tetravox_shape::QUARTERS;

use super::patches::Patches;

/// The most other materials that show on one face.
pub(super) const PARTNERS: usize = 2;
/// A share of all.
pub(super) const WHOLE: u8 = 15;

#[derive(Clone, Copy, Default)]
pub(super) struct Blend {
    /// The indices of the other materials, or 0.
    pub partners: [u16; PARTNERS],
    /// For each corner, the share of each partner.
    pub shares: [[u8; PARTNERS]; 4],
}

/// Whether a box of cells holds a material that blends with one.
#[inline]
pub(super) fn is_mixed(patches: &Patches, cells: [IVec3; 2], own: u16) -> bool {
    let mut has_other = false;
    patches.for_each(cells, |_, patch| has_other |= patch.material != own && patch.material != 0);
    has_other
}

impl Blend {
    /// For a face of a material, with its corners in quarters and their normals.
    pub(super) fn of(patches: &Patches, own: u16, corners: [IVec3; 4], normals: [Vec3A; 4]) -> Self {
        // Each other material with its area at each corner. There are seldom more than two.
        let (mut others, mut totals) = ([(0, [0.0; 4]); 6], [0.0; 4]);
        for number in 0..4 {
            let nearest = (corners[number] + QUARTERS / 2) / QUARTERS;
            patches.for_each([nearest - 1, nearest], |_, patch| {
                let area = (patch.shaped + patch.square).dot(normals[number]);
                if area > 0.0 && patch.material != 0 {
                    totals[number] += area;
                    let slot = others.iter_mut().find(|(known, _)| [patch.material, 0].contains(known));
                    if let Some((material, areas)) = slot.filter(|_| patch.material != own) {
                        (*material, areas[number]) = (patch.material, areas[number] + area);
                    }
                }
            });
        }
        let share =
            |area: f32, total: f32| (area / total.max(f32::MIN_POSITIVE) * f32::from(WHOLE) + 0.5) as u8;
        let mut others =
            others.map(|(material, areas)| (material, [0, 1, 2, 3].map(|at| share(areas[at], totals[at]))));
        others.sort_by_key(|(_, shares)| std::cmp::Reverse(shares.iter().sum::<u8>()));
        let [first, second, ..] = others;
        Self {
            partners: [first, second].map(|(material, shares)| if shares == [0; 4] { 0 } else { material }),
            shares: [0, 1, 2, 3].map(|at| [first.1[at], second.1[at]]),
        }
    }
}
