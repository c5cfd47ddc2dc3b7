//! The clearing at the origin, and the view that is arranged around it.

use glam::DVec2;
use tetravox_chunk::Region;

use super::arithmetic::ease;
use crate::random::Dice;

/// The height of the clearing's lawn.
pub(super) const LEVEL: i32 = 4;
/// The clearing reaches this far from the origin along x and z.
const REACH: [i32; 2] = [40, 32];

pub(super) fn clearing() -> Region {
    let [x, z] = REACH;
    Region::new([-x, LEVEL, -z], [x - 1, LEVEL, z - 1])
}

/// How far a point lies beyond the clearing along x and z.
pub(super) fn beyond_clearing(point: DVec2) -> DVec2 {
    (point.abs() - DVec2::from(REACH.map(f64::from))).max(DVec2::ZERO)
}

/// From 0 in the clearing to 1 where the land is as it grew.
pub(super) fn wildness(point: DVec2) -> f64 {
    ease(0.0, 28.0, beyond_clearing(point).length())
}

/// A round part of the land where one kind is wanted.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub center: DVec2,
    radius: f64,
}

impl Spot {
    /// Draws a value towards the wanted one: fully near the centre, and not at all outside.
    pub(super) fn draw(self, point: DVec2, value: f64, wanted: f64) -> f64 {
        value + (wanted - value) * ease(self.radius, 0.3 * self.radius, point.distance(self.center))
    }
}

/// Where each kind of land is wanted, so that all of them show from the clearing.
#[derive(Clone, Debug)]
pub(super) struct Home {
    pub land: Spot,
    pub mountain: Spot,
    pub forest: Spot,
    pub lake: Spot,
    pub sea: Spot,
    pub desert: Spot,
    pub mesa: Spot,
}

impl Home {
    pub(super) fn new(dice: &mut Dice) -> Self {
        let seaward = if dice.chance(0.5) { 1.0 } else { -1.0 };
        let mut spot = |x: f64, z: f64, radius| {
            let nudge = DVec2::new(dice.between(-8.0, 8.0), dice.between(-6.0, 6.0));
            Spot { center: DVec2::new(x * seaward, z) + nudge, radius }
        };
        Self {
            land: spot(0.0, -40.0, 260.0),
            mountain: spot(-38.0, -124.0, 130.0),
            forest: spot(-66.0, -48.0, 100.0),
            lake: spot(36.0, -62.0, 52.0),
            sea: spot(125.0, 5.0, 105.0),
            desert: spot(112.0, -108.0, 100.0),
            mesa: spot(92.0, -88.0, 35.0),
        }
    }
}
