//! The definition of a shape, written out plainly and sharing no code with the crate.

use glam::DVec3;
use tetravox_shape::Shape;

/// Whether a point, in blocks, lies in the solid with this ID.
pub(crate) fn inside(shape: Shape, point: DVec3) -> bool {
    let mut taper = 0.0;
    let mut within_reach = true;
    for axis in 0..3 {
        let code = (shape.id() >> (5 * axis)) & 31;
        let reach = (0..=4).rfind(|reach| reach * (reach + 1) / 2 <= code / 2).unwrap();
        let scale = code / 2 - reach * (reach + 1) / 2;
        let u = if code % 2 == 1 { 4.0 - 4.0 * point[axis] } else { 4.0 * point[axis] };
        within_reach &= u <= f64::from(reach);
        if scale > 0 {
            taper += (u - f64::from(reach - scale)).max(0.0) / f64::from(scale);
        }
    }
    (within_reach && taper <= 1.0) != (shape.id() >> 15 == 1)
}

pub(crate) fn random_point(rng: &mut fastrand::Rng) -> DVec3 {
    DVec3::new(rng.f64(), rng.f64(), rng.f64())
}

pub(crate) fn solids() -> impl Iterator<Item = Shape> {
    Shape::all().filter(|&shape| shape.canonical() == shape)
}
