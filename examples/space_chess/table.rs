//! The level table that flat boards lie on. The camera stays still, and the boards slide and grow under it.

use tetravox::prelude::*;

use crate::board::{Square, WIDTH};
use crate::layout::Spot;

/// Men are smaller than in the cube, so that a full rank does not hide the next.
pub(crate) const MAN_SIZE: f64 = 0.78;
const MIDDLE: f64 = (WIDTH - 1) as f64 / 2.0;
const DISTANCE: f64 = 34.0;
/// How much of the table's width the panel covers.
const PANEL: f64 = 3.5;

/// Looks down at the origin, which is then in the middle of what the panel leaves free.
pub(crate) fn look_down(camera: &mut Camera) {
    camera.pitch = -0.92;
    camera.position = DVec3::NEG_X * PANEL / 2.0 - camera.forward() * DISTANCE;
}

/// The largest scale at which an area in the middle of the table is all in view beside the panel.
pub(crate) fn scale_to_fit(context: &Context, area: DVec3) -> f64 {
    let (camera, [width, height]) = (context.view.camera, context.window_size().map(f64::from));
    let tall = 2.0 * DISTANCE * (camera.field_of_view / 2.0).tan();
    let wide = tall * width / height;
    // The near edge is closer to the eye, and so looks larger.
    let nearing = area.z * camera.pitch.cos() / (2.0 * DISTANCE);
    let by_width = (wide - PANEL).max(1.0) / (area.x + wide * nearing);
    by_width.min(tall / (area.z * camera.pitch.sin().abs() + tall * nearing))
}

/// Errs towards yes, for wide windows and tall men.
pub(crate) fn is_in_view(spot: &Spot) -> bool {
    spot.middle.x.abs() - spot.size / 2.0 < 18.0 && spot.middle.z.abs() - spot.size / 2.0 < 9.0
}

pub(crate) fn point_under(ray: Ray) -> DVec3 {
    ray.at(-ray.origin().y / ray.direction().y)
}

/// From the middle of a board to that of a square, in squares.
pub(crate) fn offset(at: &[i32]) -> DVec3 {
    DVec3::new(f64::from(at[0]) - MIDDLE, 0.0, MIDDLE - f64::from(at[1]))
}

/// The file and the rank at an [`offset`]. They may be off the board.
pub(crate) fn square_at(offset: DVec3) -> Square {
    vec![(MIDDLE + offset.x).round() as i32, (MIDDLE - offset.z).round() as i32]
}
