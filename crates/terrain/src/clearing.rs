//! The level lawn at the origin, where the hills and the wilds start.

use glam::DVec3;
use tetravox_chunk::Region;

/// The height of the lawn.
pub(crate) const LEVEL: i32 = 4;
/// It reaches this far from the origin along x and z.
pub(crate) const REACH: [i32; 2] = [40, 32];

/// The layer of air over the lawn.
pub(crate) fn clearing() -> Region {
    let [x, z] = REACH;
    Region::new([-x, LEVEL, -z], [x - 1, LEVEL, z - 1])
}

/// A point near its south edge.
pub(crate) fn spawn() -> DVec3 {
    DVec3::new(0.5, LEVEL.into(), f64::from(REACH[1]) - 2.5)
}
