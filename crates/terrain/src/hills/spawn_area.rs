//! The spawn area: a level clearing at the origin, and the biomes placed within view of it.

use glam::DVec2;

use crate::arithmetic::smoothstep;
use crate::clearing::REACH;
use crate::random::Rng;

/// How far a point lies beyond the clearing along x and z.
pub(super) fn beyond_clearing(point: DVec2) -> DVec2 {
    (point.abs() - DVec2::from(REACH.map(f64::from))).max(DVec2::ZERO)
}

/// From 0 in the clearing to 1 where the terrain is left as the noise made it.
pub(super) fn natural_weight(point: DVec2) -> f64 {
    smoothstep(0.0, 28.0, beyond_clearing(point).length())
}

/// A disc in which a noise field is biased to give one biome.
#[derive(Clone, Copy, Debug)]
pub(super) struct BiomeSpot {
    pub center: DVec2,
    radius: f64,
}

impl BiomeSpot {
    /// Blends a value towards the wanted one: fully near the centre, and not at all outside.
    pub(super) fn blend(self, point: DVec2, value: f64, wanted: f64) -> f64 {
        value + (wanted - value) * smoothstep(self.radius, 0.3 * self.radius, point.distance(self.center))
    }
}

/// Where each biome is placed, so that all of them show from the clearing.
#[derive(Clone, Debug)]
pub(super) struct SpawnArea {
    pub land: BiomeSpot,
    pub mountain: BiomeSpot,
    pub forest: BiomeSpot,
    pub lake: BiomeSpot,
    pub sea: BiomeSpot,
    pub desert: BiomeSpot,
    pub mesa: BiomeSpot,
}

impl SpawnArea {
    pub(super) fn new(rng: &mut Rng) -> Self {
        let seaward = if rng.chance(0.5) { 1.0 } else { -1.0 };
        let mut spot = |x: f64, z: f64, radius| {
            let jitter = DVec2::new(rng.between(-8.0, 8.0), rng.between(-6.0, 6.0));
            BiomeSpot { center: DVec2::new(x * seaward, z) + jitter, radius }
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
