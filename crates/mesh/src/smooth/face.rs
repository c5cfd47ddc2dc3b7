//! A face with a normal and a mix of materials at each corner.

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec3Swizzles, Vec4};
use tetravox_chunk::Material;
use tetravox_shape::Face;

use super::blend::{Blend, PARTNERS, WHOLE};
use crate::internal::PackedFace;
use crate::lanes::{Lanes, rounded};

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
#[repr(C, align(4))]
pub(super) struct Corners {
    normals: [[i8; 2]; 4],
    partners: [u16; PARTNERS],
    shares: [u8; 4],
}

/// The octahedral encoding of four normals of any length.
#[inline(always)]
fn encode([x, y, z]: Lanes) -> [[i8; 2]; 4] {
    let length = x.abs() + y.abs() + z.abs();
    let (u, v, is_lower) = (x / length, z / length, y.cmplt(Vec4::ZERO));
    // The lower half of the octahedron is folded over the upper.
    let folded = |own: Vec4, other: Vec4| {
        rounded(Vec4::select(is_lower, (1.0 - other.abs()).copysign(own), own) * 127.0)
    };
    let (u, v) = (folded(u, v), folded(v, u));
    std::array::from_fn(|corner| [u[corner] as i8, v[corner] as i8])
}

fn decode(encoded: [i8; 2]) -> Vec3 {
    let point = Vec2::from(encoded.map(f32::from)) / 127.0;
    let up = 1.0 - point.abs().element_sum();
    let point = if up < 0.0 { (1.0 - Vec2::new(point.y, point.x).abs()) * point.signum() } else { point };
    point.extend(up).xzy().normalize()
}

impl Corners {
    #[inline(always)]
    pub(super) fn new(normals: Lanes, Blend { partners, shares: [first, second] }: Blend) -> Self {
        let shares = std::array::from_fn(|corner| (first[corner] | second[corner] << 4) as u8);
        Self { normals: encode(normals), partners, shares }
    }

    /// Those of a face of one material that has the normal of a cell's face.
    pub(super) fn facing(face: Face) -> Self {
        const NORMALS: [[i8; 2]; 6] = [[-127, 0], [127, 0], [127, 127], [0, 0], [0, -127], [0, 127]];
        Self { normals: [NORMALS[face.index()]; 4], ..Self::zeroed() }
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
        self.corners.normals.map(decode)
    }

    /// Whether other materials show on it.
    #[inline]
    pub fn is_blended(self) -> bool {
        self.corners.partners != [0; PARTNERS]
    }

    /// How much of another material there is at each corner, from 0 to 1.
    pub fn shares_of(self, material: Material) -> [f32; 4] {
        let slot = self.corners.partners.iter().position(|&partner| usize::from(partner) == material.index());
        let share = |both: u8| slot.map_or(0, |slot| both >> (4 * slot) & WHOLE);
        self.corners.shares.map(|both| f32::from(share(both)) / f32::from(WHOLE))
    }
}
