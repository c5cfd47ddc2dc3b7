//! Mountains, as unions of pyramids on a jittered grid.

use glam::{DVec2, IVec2};

use super::fields::TerrainNoise;
use super::pyramid::Pyramid;
use super::spawn_area::{self, SpawnArea};
use crate::arithmetic::tiles;
use crate::random::{Lattice, Rng};

/// The distance between the sites where a mountain may stand.
const SPACING: i32 = 64;
/// No summit is higher.
pub(super) const HIGHEST: f64 = 104.0;
const LOWEST: f64 = 26.0;
/// The height of the mountain north of the clearing.
const SPAWN_PEAK_HEIGHT: f64 = 78.0;
/// The least that a ridge falls for each block that it runs.
const RIDGE_PITCH: f64 = 0.68;
/// No mountain reaches farther from its summit, down to the deepest sea floor.
const REACH: i32 = 208;
/// Mountains keep this far from the clearing, and from the middle of its lake.
const CLEARANCE: f64 = 15.0;

/// One pyramid of a mountain.
#[derive(Clone, Copy)]
pub(super) struct Peak {
    pub pyramid: Pyramid,
    /// From −1 to 1: moves the borders of rock and snow, so that they follow the ridges.
    pub altitude_bias: f64,
}

impl Peak {
    fn new(center: DVec2, top: f64, rng: &mut Rng) -> Self {
        Self {
            pyramid: Pyramid::new(center, top, rng.between(0.0, 9.0)),
            altitude_bias: rng.between(-1.0, 1.0),
        }
    }

    /// Lowers the peak until it keeps out of the clearing and the lake.
    fn keep_clear(&mut self, spawn_area: &SpawnArea) {
        let pyramid = &mut self.pyramid;
        for away in [
            spawn_area::beyond_clearing(pyramid.center),
            (pyramid.center - spawn_area.lake.center.floor()).abs(),
        ] {
            pyramid.top = pyramid.top.min(pyramid.fall((away - CLEARANCE).max(DVec2::ZERO)));
        }
    }
}

/// The peaks that may rise above the height `floor` somewhere in a rectangle.
pub(super) fn peaks(
    terrain_noise: &TerrainNoise,
    sites: Lattice,
    [min, max]: [IVec2; 2],
    floor: f64,
) -> Vec<Peak> {
    let near = tiles(min - REACH, max + REACH, IVec2::splat(SPACING));
    let (min, max) = (min.as_dvec2(), max.as_dvec2());
    let spawn_peak = terrain_noise.spawn_area.mountain.center;
    let mut peaks = Vec::new();
    for site in near {
        let mut rng = sites.rng(site.x, site.y);
        let jitter = DVec2::new(rng.between(0.1, 0.9), rng.between(0.1, 0.9));
        let is_spawn_peak = (spawn_peak / f64::from(SPACING)).floor() == site.as_dvec2();
        let center = if is_spawn_peak { spawn_peak } else { (site.as_dvec2() + jitter) * f64::from(SPACING) };
        let share = rng.between(0.55, 1.0);
        let reaches = |top: f64| top - RIDGE_PITCH * (center.distance(center.clamp(min, max)) - 3.0) > floor;
        if reaches(HIGHEST) {
            let top = if is_spawn_peak {
                SPAWN_PEAK_HEIGHT
            } else {
                HIGHEST * share * terrain_noise.ruggedness(center)
            };
            if top > LOWEST && reaches(top) {
                add_mountain(center, top, &mut rng, &mut peaks);
            }
        }
    }
    peaks.iter_mut().for_each(|peak| peak.keep_clear(&terrain_noise.spawn_area));
    let floor = peaks.iter().map(|peak| peak.pyramid.lowest(min, max)).fold(floor, f64::max);
    peaks.retain(|peak| peak.pyramid.highest(min, max) >= floor);
    peaks
}

/// Adds a summit, and ridges of lesser peaks that wander down from it.
fn add_mountain(summit: DVec2, top: f64, rng: &mut Rng, peaks: &mut Vec<Peak>) {
    const HEADINGS: [[f64; 2]; 5] = [[1.0, 0.0], [0.3, 0.95], [-0.8, 0.6], [-0.8, -0.6], [0.3, -0.95]];
    peaks.push(Peak::new(summit, top, rng));
    let turn = DVec2::new(rng.between(-1.0, 1.0), rng.between(0.2, 1.0));
    for heading in HEADINGS {
        let mut heading = turn.rotate(heading.into());
        let (mut center, mut top) = (summit, top);
        while top > 18.0 {
            heading += heading.perp() * rng.between(-0.5, 0.5);
            let run = rng.between(7.0, 17.0);
            center += heading / heading.length() * run;
            top -= run * rng.between(RIDGE_PITCH + 0.04, 1.0);
            peaks.push(Peak::new(center, top, rng));
        }
    }
}
