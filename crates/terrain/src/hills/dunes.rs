//! Dunes: a long, straight ramp on the windward side, cut off by a winding face of facets.

use glam::DVec2;

use crate::clearing;
use crate::random::Noise;

/// The distance from one dune's toe to the next, along x.
const SPACING: f64 = 40.0;
/// The gentlest pitch that the table has.
const WINDWARD_PITCH: f64 = 0.25;

/// The height of the dunes at a point, before they are limited to the desert.
pub(super) fn dune(length_noise: &Noise, point: DVec2) -> f64 {
    let toe = (point.x / SPACING).floor() * SPACING;
    let length = (0.72 + 0.5 * length_noise.at(point.with_x(toe))).min(1.0) * SPACING;
    let downwind = point.x - toe;
    f64::from(clearing::LEVEL) + (WINDWARD_PITCH * downwind).min(length - downwind)
}
