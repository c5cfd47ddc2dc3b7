//! The faces that are not in the polygon table: those of props, and of blocks whose grain is turned.

use std::fmt;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, DVec3, IVec3, IVec4, UVec3, Vec4};
use tetravox_chunk::internal::TextureAxes;
use tetravox_chunk::{CellPos, LocalPos, Material, Side};

use crate::internal::CornerLight;
use crate::lanes::{Lanes, dot, repeated, rounded, rounded_half_up};

/// Quads that are drawn, or skipped, together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QuadGroup {
    /// Seen from the front only.
    Opaque,
    /// Sheets, and faces with holes. They are seen from both sides.
    Cutout,
    /// The same for props that fade out with distance, so that a far chunk can skip them.
    Fading,
    /// Faces that blend with what is behind them.
    Translucent,
}

impl QuadGroup {
    /// The groups in order.
    pub const ALL: [Self; 4] = [Self::Opaque, Self::Cutout, Self::Fading, Self::Translucent];
}

/// A face with its own corners and texture coordinates, before it is packed.
#[derive(Clone, Copy, Debug)]
pub struct Quad {
    /// The cell that it belongs to, counted from its chunk's lowest.
    pub cell: IVec3,
    /// In blocks from that cell's lowest corner, anticlockwise. A triangle repeats its last.
    pub corners: [DVec3; 4],
    /// Of unit length.
    pub normal: DVec3,
    /// The corners' places on the texture, in blocks.
    pub uvs: [DVec2; 4],
    /// The light at each corner.
    pub lights: [CornerLight; 4],
    /// The [index](Material::index) of its material.
    pub material: usize,
    /// Which of that material's textures it shows.
    pub side: Side,
    /// Whether it has no thickness, and so has two fronts.
    pub is_sheet: bool,
    /// Whether it shrinks away with distance.
    pub fades: bool,
    /// Whether lamp light is dimmer on its sides than on its top, so that a small thing shows its form indoors.
    pub is_modelled: bool,
    /// On the surface of a liquid: how shallow it is at each corner, and how much it foams, both from 0 to 1.
    pub liquid: Option<[DVec2; 4]>,
    /// On what fades: how far the wind moves each corner, from 0 to 1.
    pub flex: [f64; 4],
}

/// One [`Quad`] in 48 bytes, as `quads.wgsl` reads it.
///
/// | Word | Bits, lowest first |
/// |---|---|
/// | 0 to 3 | a corner: 3 × 10 in 256ths of a block from −1.5, then the lowest 2 of its light |
/// | 4 to 7 | its u and v: 2 × 16 in 4,096ths of a block. On a liquid, the lowest 4 of each are its shallowness and its foam. On what fades, the lowest 4 of u are its flex |
/// | 8 | cell 15, material 14, side 2, fades 1 |
/// | 9 | normal 3 × 10, is a sheet 1, is modelled 1. Both mean a liquid |
/// | 10, 11 | the upper 16 of each corner's light |
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct PackedQuad([u32; 12]);

const POSITION_UNIT: f64 = 256.0;
const POSITION_START: f64 = -1.5;
const UV_UNIT: f64 = 4096.0;
/// Every texture repeats within this many blocks.
const LONGEST_SPAN: f64 = 8.0;

fn pack_three(fields: IVec3) -> u32 {
    (fields & 1023).as_uvec3().dot(UVec3::new(1, 1 << 10, 1 << 20))
}

impl Quad {
    #[inline]
    pub(crate) fn pack(&self) -> PackedQuad {
        let mut words = [0; 12];
        let repeats =
            (self.uvs.into_iter().fold(DVec2::MAX, DVec2::min) / LONGEST_SPAN).floor() * LONGEST_SPAN;
        for corner in 0..4 {
            let position = ((self.corners[corner] - POSITION_START) * POSITION_UNIT + 0.5).as_ivec3();
            let (uv, light) =
                (((self.uvs[corner] - repeats) * UV_UNIT + 0.5).as_uvec2(), self.lights[corner].bits());
            words[corner] = pack_three(position) | light << 30;
            let uv = self.liquid.map_or(uv, |liquid| uv & !15 | (liquid[corner] * 15.0 + 0.5).as_uvec2());
            let u = if self.fades { uv.x & !15 | (self.flex[corner] * 15.0 + 0.5) as u32 } else { uv.x };
            words[4 + corner] = u | uv.y << 16;
            words[10 + corner / 2] |= light >> 2 << (16 * (corner % 2));
        }
        words[8] = LocalPos::wrapping(self.cell).index() as u32 | (self.material as u32) << 15;
        words[8] |= (self.side as u32) << 29 | u32::from(self.fades) << 31;
        words[9] = pack_three((self.normal * 511.0).round().as_ivec3()) | u32::from(self.is_sheet) << 30;
        words[9] |= u32::from(self.is_modelled) << 31 | if self.liquid.is_some() { 3 << 30 } else { 0 };
        PackedQuad(words)
    }
}

impl PackedQuad {
    pub(crate) fn cell(self) -> IVec3 {
        LocalPos::from_index(self.0[8] as usize).to_ivec3()
    }

    /// Its normal in 511ths.
    #[inline(always)]
    pub(crate) fn rounded_normal(self) -> IVec3 {
        let word = self.0[9] as i32;
        IVec3::new(word << 22, word << 12, word << 2) >> 22
    }

    /// Puts it in a cell, and keeps its texture coordinates and its flags. The normal is in 511ths.
    #[inline(always)]
    pub(crate) fn place(
        &mut self,
        cell: IVec3,
        [x, y, z]: Lanes,
        normal: IVec3,
        material: Material,
        lights: [CornerLight; 4],
    ) {
        let (words, lights) = (&mut self.0, lights.map(CornerLight::bits));
        let field =
            |along: Vec4| rounded_half_up((along - POSITION_START as f32) * POSITION_UNIT as f32) & 1023;
        let positions: IVec4 = field(x) | field(y) << 10 | field(z) << 20;
        (0..4).for_each(|corner| words[corner] = positions[corner] as u32 | lights[corner] << 30);
        words[8] =
            words[8] & 7 << 29 | LocalPos::wrapping(cell).index() as u32 | (material.index() as u32) << 15;
        words[9] = words[9] & 3 << 30 | pack_three(normal);
        words[10] = lights[0] >> 2 | lights[1] >> 2 << 16;
        words[11] = lights[2] >> 2 | lights[3] >> 2 << 16;
    }

    /// Projects a texture onto corners that are given in blocks from the lowest corner of a cell of the world.
    #[inline]
    pub(crate) fn map_texture(&mut self, side: Side, axes: TextureAxes, cell: CellPos, corners: Lanes) {
        const SPAN: i32 = (LONGEST_SPAN * UV_UNIT) as i32;
        let along = |axis: IVec3| {
            let axis = axis * (UV_UNIT as i32 / TextureAxes::UNIT);
            let start = (cell.to_ivec3().wrapping_mul(axis) & (SPAN - 1)).element_sum();
            let places = rounded(dot(corners, repeated(axis.as_vec3a()))) + start;
            (places - (places.min_element() & -SPAN)).as_uvec4()
        };
        let (words, [u, v]) = (&mut self.0, [axes.across, axes.down].map(along));
        let flex_bits = if words[8] >> 31 == 1 { 15 } else { 0 };
        (0..4).for_each(|at| words[4 + at] = words[4 + at] & flex_bits | u[at] & !flex_bits | v[at] << 16);
        words[8] = words[8] & !(3 << 29) | (side as u32) << 29;
    }

    /// The same quad with its corners the other way round.
    #[inline(always)]
    pub(crate) fn reversed(self) -> Self {
        let Self([a, b, c, d, uv_a, uv_b, uv_c, uv_d, cell, normal, lights_ab, lights_cd]) = self;
        Self([
            b,
            a,
            d,
            c,
            uv_b,
            uv_a,
            uv_d,
            uv_c,
            cell,
            normal,
            lights_ab.rotate_left(16),
            lights_cd.rotate_left(16),
        ])
    }

    pub(crate) fn set_normal(&mut self, normal: DVec3) {
        self.0[9] = self.0[9] & 3 << 30 | pack_three((normal * 511.0).round().as_ivec3());
    }

    /// The quad, as exactly as it was packed.
    pub fn unpack(self) -> Quad {
        let Self(words) = self;
        let three = |word: u32| (UVec3::splat(word) >> UVec3::new(0, 10, 20) & 1023).as_ivec3();
        let uv = |word: u32| DVec2::new((word & 0xffff).into(), (word >> 16).into()) / UV_UNIT;
        let light = |corner: usize| {
            (words[10 + corner / 2] >> (16 * (corner % 2)) & 0xffff) << 2 | words[corner] >> 30
        };
        let fades = words[8] >> 31 == 1;
        let flex_bits = if fades { 15 } else { 0 };
        Quad {
            cell: self.cell(),
            corners: [0, 1, 2, 3].map(|at| three(words[at]).as_dvec3() / POSITION_UNIT + POSITION_START),
            normal: self.rounded_normal().as_dvec3().normalize(),
            uvs: [4, 5, 6, 7].map(|at| uv(words[at] & !flex_bits)),
            lights: [0, 1, 2, 3].map(|corner| CornerLight::from_bits(light(corner))),
            material: (words[8] >> 15) as usize % Material::LIMIT,
            side: Side::ALL[(words[8] >> 29 & 3) as usize % 3],
            is_sheet: words[9] >> 30 == 1,
            fades,
            is_modelled: words[9] >> 30 == 2,
            liquid: (words[9] >> 30 == 3)
                .then(|| [4, 5, 6, 7].map(|at| uv(words[at] & 0x000f_000f) * UV_UNIT / 15.0)),
            flex: [4, 5, 6, 7].map(|at| f64::from(words[at] & flex_bits) / 15.0),
        }
    }
}

impl fmt::Debug for PackedQuad {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.unpack().fmt(f)
    }
}
