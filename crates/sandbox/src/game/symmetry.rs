//! Switching the live mirror, and showing where it is.

use tetravox::edit::Mirror;
use tetravox::glam::Vec4;
use tetravox::prelude::*;

use crate::game::turning::sideways;

const COLOR: Vec4 = Vec4::new(0.1, 0.75, 1.0, 0.9);
/// How far a plane is drawn from its middle, and the distance between its lines, in blocks.
const EXTENT: i32 = 12;
const SPACING: usize = 2;

/// Off, then left to right, then four ways round, through a point.
pub(crate) fn next(mirror: Option<&Mirror>, point: DVec3, camera: &Camera) -> Option<Mirror> {
    match mirror {
        None => Some(Mirror::across(&[sideways(camera)], point)),
        Some(mirror) if mirror.axes().is_empty() => None,
        Some(mirror) => Some(Mirror::four_way(mirror.center())),
    }
}

/// Draws each plane as a net that fades outwards, and a four-way symmetry as its upright line with spokes.
pub(crate) fn show(context: &mut Context, mirror: &Mirror) {
    let (centre, extent) = (mirror.center() + DVec3::Y * 0.02, f64::from(EXTENT));
    for axis in mirror.axes() {
        let [u, v] = axis.others().map(|axis| DVec3::AXES[axis.index()]);
        for offset in (-EXTENT..=EXTENT).step_by(SPACING).map(f64::from) {
            let color = COLOR.with_w(if offset == 0.0 { COLOR.w } else { 0.3 });
            for (along, across) in [(u, v), (v, u)] {
                let middle = centre + across * offset;
                context.extras.line(middle - along * extent, middle + along * extent, color);
            }
        }
    }
    if mirror.axes().is_empty() {
        for arm in [DVec3::X * extent, DVec3::Y * 4.0 * extent, DVec3::Z * extent] {
            context.extras.line(centre - arm, centre + arm, COLOR);
        }
    }
}
