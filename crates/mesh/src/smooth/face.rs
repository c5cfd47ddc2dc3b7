//! A face with a normal and a mix of materials at each corner.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use tetravox_chunk::Material;

use super::blend::{Blend, PARTNERS, WHOLE};
use crate::internal::PackedFace;

/// Smooth faces that are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SmoothGroup {
    /// Ground.
    Opaque,
    /// Foliage.
    Cutout,
}

impl SmoothGroup {
    /// The groups in order.
    pub const ALL: [Self; 2] = [Self::Opaque, Self::Cutout];
}

/// A [`PackedFace`] and 16 more bytes, as `smooth.wgsl` reads them.
///
/// | Word | Bits, lowest first |
/// |---|---|
/// | 4, 5 | each corner's normal in the octahedral encoding, 2 × 8 |
/// | 6 | the two materials that it blends with, 2 × 16. 0 is none |
/// | 7 | for each corner, their shares in fifteenths, 2 × 4 |
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct SmoothFace {
    pub(super) face: PackedFace,
    pub(super) corners: Corners,
}

/// The second half of a [`SmoothFace`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corners {
    normals: [[i8; 2]; 4],
    partners: [u16; PARTNERS],
    shares: [u8; 4],
}

/// Folds the lower half of the octahedron over the upper, or back.
fn fold(point: Vec2, is_lower: bool) -> Vec2 {
    if is_lower { (1.0 - Vec2::new(point.y, point.x).abs()) * point.signum() } else { point }
}

fn encode(normal: Vec3A) -> [i8; 2] {
    let point = fold(normal.xz() / normal.abs().element_sum(), normal.y < 0.0) * 127.0;
    point.to_array().map(|along| (along + 0.5f32.copysign(along)) as i8)
}

impl Corners {
    pub(super) fn new(normals: [Vec3A; 4], blend: Blend) -> Self {
        let shares = blend.shares.map(|[first, second]| first | second << 4);
        Self { normals: normals.map(encode), partners: blend.partners, shares }
    }

    /// Whether it is the same all along each of its face's two stretch axes.
    pub(super) fn is_constant(self) -> [bool; 2] {
        let ([a, b, c, d], is_pure) = (self.normals, self.partners == [0; PARTNERS]);
        [is_pure && a == b && d == c, is_pure && a == d && b == c]
    }
}

impl SmoothFace {
    /// Its place, material and light.
    pub fn face(self) -> PackedFace {
        self.face
    }

    /// The unit normal at each corner.
    pub fn normals(self) -> [Vec3; 4] {
        self.corners.normals.map(|encoded| {
            let point = Vec2::from(encoded.map(f32::from)) / 127.0;
            let up = 1.0 - point.abs().element_sum();
            fold(point, up < 0.0).extend(up).xzy().normalize()
        })
    }

    /// How much of another material there is at each corner, from 0 to 1.
    pub fn shares_of(self, material: Material) -> [f32; 4] {
        let slot = self.corners.partners.iter().position(|&partner| usize::from(partner) == material.index());
        let share = |both: u8| slot.map_or(0, |slot| both >> (4 * slot) & WHOLE);
        self.corners.shares.map(|both| f32::from(share(both)) / f32::from(WHOLE))
    }
}
