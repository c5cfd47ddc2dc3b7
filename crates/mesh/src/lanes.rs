//! The four corners of a face in the lanes of SIMD vectors (a structure of arrays), so that one instruction serves
//! them all.

use glam::{IVec4, Mat4, Vec3A, Vec4};

/// The x, the y and the z of four vectors.
pub(crate) type Lanes = [Vec4; 3];

/// Swaps the rows and the columns.
#[inline(always)]
pub(crate) fn transposed([a, b, c, d]: [Vec4; 4]) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = Mat4::from_cols(a, b, c, d).transpose();
    [x_axis, y_axis, z_axis, w_axis]
}

#[inline(always)]
pub(crate) fn gathered([a, b, c, d]: [Vec3A; 4]) -> Lanes {
    let [x, y, z, _] = transposed([a.extend(0.0), b.extend(0.0), c.extend(0.0), d.extend(0.0)]);
    [x, y, z]
}

#[inline(always)]
pub(crate) fn repeated(vector: Vec3A) -> Lanes {
    [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]
}

#[inline(always)]
pub(crate) fn dot(a: Lanes, b: Lanes) -> Vec4 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Rounds numbers under 2²² to the nearest integer, and halves to the even one. A cast with `as` would not vectorise.
#[inline(always)]
pub(crate) fn rounded(numbers: Vec4) -> IVec4 {
    // A float this large has no fraction, so the sum's lowest bits are the integer.
    const LARGE: f32 = (3 << 22) as f32;
    bytemuck::cast::<Vec4, IVec4>(numbers + LARGE).wrapping_sub(IVec4::splat(LARGE.to_bits() as i32))
}

/// The same with halves rounded up, for numbers up to a few thousand.
#[inline(always)]
pub(crate) fn rounded_half_up(numbers: Vec4) -> IVec4 {
    rounded(numbers + 1.0 / 4096.0)
}
