//! The box and the normal of a face, in ten bytes.

use glam::{DVec3, IVec3, Vec3A};
use tetravox_chunk::Materials;
use tetravox_mesh::internal::{PackedFace, PackedQuad};
use tetravox_shape::QUARTERS;
use tetravox_shape::internal::PolygonExt;

/// Boxes are counted from this many quarters before the chunk, since props stick out of it.
pub(super) const MARGIN: i32 = 64;
/// How far the strongest wind moves the tip of a plant, in blocks. See `wind` in the shaders.
const PLANT_SWAY: Vec3A = Vec3A::new(0.84, 0.18, 0.52);
/// How far it turns leaves that sway fully, in radians.
const LEAF_TURN: f32 = 0.12;
const LONGEST_NORMAL: f32 = 127.0;
/// No component of a normal is further than this from the truth: 0.5 by rounding, and 1 by moving.
pub(super) const NORMAL_ERROR: f32 = 1.5;

/// What holds a face, or several, wherever the vertex shader may move it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FaceBounds {
    /// In quarters of a cell.
    pub(super) low: [u8; 3],
    pub(super) high: [u8; 3],
    /// The further the face may turn, the shorter it is.
    pub(super) normal: [i8; 3],
    pub(super) form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Quad,
    Triangle,
    /// A quad that shrinks to nothing with distance.
    Plant,
}

impl FaceBounds {
    fn new([low, high]: [IVec3; 2], normal: Vec3A, form: Form) -> Self {
        let [low, high] = [low, high].map(|corner| (corner + MARGIN).to_array().map(|along| along as u8));
        Self {
            low,
            high,
            normal: normal.to_array().map(|along| (along + 0.5f32.copysign(along)) as i8),
            form,
        }
    }

    pub(crate) fn of_face(face: PackedFace) -> Self {
        Self::of_swaying_face(face, 0.0)
    }

    pub(crate) fn of_smooth_face(face: PackedFace, materials: &Materials) -> Self {
        Self::of_swaying_face(face, materials.at(face.material_index()).map_or(0.0, |(_, known)| known.sway))
    }

    fn of_swaying_face(face: PackedFace, sway: f32) -> Self {
        let [a, b, c, d] = face.polygon().polygon().corners();
        let (first, last) = (face.cell() * QUARTERS, (face.cell() + face.stretch()) * QUARTERS);
        // The wind moves leaves by under a quarter.
        let reach = i32::from(sway > 0.0);
        Self::new(
            [first + a.min(b).min(c).min(d) - reach, last + a.max(b).max(c).max(d) + reach],
            (c - a).cross(d - b).as_vec3a().normalize_or_zero()
                * LONGEST_NORMAL.min((LEAF_TURN * sway).recip()),
            if c == d { Form::Triangle } else { Form::Quad },
        )
    }

    pub(crate) fn of_quad(packed: PackedQuad) -> Self {
        let quad = packed.unpack();
        let [a, b, c, d] = quad.corners.map(|corner: DVec3| corner.as_vec3a());
        let (mut low, mut high) = (a.min(b).min(c).min(d), a.max(b).max(c).max(d));
        // Rounding can bend a small quad, and then it has no one normal.
        let [first, second] = [(b - a).cross(c - a), (c - a).cross(d - a)].map(Vec3A::normalize_or_zero);
        let is_flat = c == d || first.abs_diff_eq(second, 0.004);
        let mut form = if c == d { Form::Triangle } else { Form::Quad };
        if quad.fades {
            let reach = PLANT_SWAY * quad.flex.into_iter().fold(0.0, f64::max) as f32;
            let foot = Vec3A::new(0.5, 0.0, 0.5);
            (low, high, form) = ((low - reach).min(foot), (high + reach).max(foot), Form::Plant);
        }
        let [low, high] = [low, high].map(|corner| (quad.cell.as_vec3a() + corner) * QUARTERS as f32);
        let normal = if is_flat && !quad.fades { first * LONGEST_NORMAL } else { Vec3A::ZERO };
        // Truncating rounds down, since the margin keeps these positive.
        let floor = |corner: Vec3A| (corner + MARGIN as f32).as_ivec3() - MARGIN;
        Self::new([floor(low), floor(high + 0.99)], normal, form)
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            low: std::array::from_fn(|axis| self.low[axis].min(other.low[axis])),
            high: std::array::from_fn(|axis| self.high[axis].max(other.high[axis])),
            normal: if self.normal == other.normal { self.normal } else { [0; 3] },
            form: if self.form == other.form { self.form } else { Form::Quad },
        }
    }
}
