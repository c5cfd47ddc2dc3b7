//! Samples the terrain's height and fields at any point of a rectangle.

use glam::{DVec2, IVec2};

use super::dunes::dune;
use super::fields::{ARID, Field, Fields, TerrainNoise};
use super::mountains::{self, Peak};
use crate::arithmetic::{lerp, smoothstep, tiles};
use crate::clearing;
use crate::random::{Lattice, Noise, Rng};

/// Fields are computed at grid nodes this many blocks apart, and interpolated bilinearly in between.
const NODE_SPACING: i32 = 4;
/// The width and height of the heap at a cliff's foot.
pub(super) const SCREE: f64 = 5.0;
/// A bluff whose [size](Field::BluffSize) is less than this stays below its full height.
pub(super) const FULL_BLUFF_SIZE: f64 = 5.0;
/// The height of a bank between two levels of the lowland.
const BANK_HEIGHT: f64 = 3.0;
/// No sea floor lies lower.
const DEEPEST: f64 = -48.0;

/// The noises and hashes of one seed.
#[derive(Clone, Debug)]
pub(super) struct Land {
    terrain_noise: TerrainNoise,
    mountain_sites: Lattice,
    dune_length_noise: Noise,
    pub plant_sites: Lattice,
}

impl Land {
    pub(super) fn new(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        Self {
            terrain_noise: TerrainNoise::new(&mut rng),
            mountain_sites: rng.lattice(),
            plant_sites: rng.lattice(),
            dune_length_noise: rng.noise(44.0, 1),
        }
    }

    /// Samples points within `bounds` that are too far apart for a grid of nodes to save work.
    pub(super) fn sparse_samples(
        &self,
        bounds: [IVec2; 2],
        points: impl Iterator<Item = IVec2>,
    ) -> Vec<TerrainSample> {
        let peaks = mountains::peaks(&self.terrain_noise, self.mountain_sites, bounds, 0.0);
        let mut row =
            TerrainSampler { origin: DVec2::NAN, width: 0, nodes: Vec::new(), peaks: Vec::new(), land: self };
        let sample = |point: DVec2| {
            // A wide area has thousands of peaks, and few of them reach any one row of it.
            if row.origin.y != point.y {
                let reaches =
                    |peak: &&Peak| peak.pyramid.height(peak.pyramid.center.with_y(point.y)) > DEEPEST;
                (row.origin, row.peaks) = (point, peaks.iter().filter(reaches).copied().collect());
            }
            row.sample_with(self.terrain_noise.fields(point), point)
        };
        points.map(|point| point.as_dvec2()).map(sample).collect()
    }

    /// A sampler for the points from `min` to `max`. Its results do not depend on the rectangle.
    pub(super) fn sampler(&self, min: IVec2, max: IVec2) -> TerrainSampler<'_> {
        let step = IVec2::splat(NODE_SPACING);
        let [first, last] = [min, max + NODE_SPACING].map(|point| point.div_euclid(step));
        let nodes = tiles(min, max + NODE_SPACING, step).map(|node| node * NODE_SPACING);
        let nodes: Vec<Fields> = nodes.map(|node| self.terrain_noise.fields(node.as_dvec2())).collect();
        let floor = nodes.iter().map(|node| node[Field::Lowland]).fold(f64::INFINITY, f64::min) - BANK_HEIGHT;
        let peaks = mountains::peaks(&self.terrain_noise, self.mountain_sites, [min, max], floor);
        TerrainSampler {
            origin: (first * NODE_SPACING).as_dvec2(),
            width: (last.x - first.x + 1) as usize,
            nodes,
            peaks,
            land: self,
        }
    }
}

pub(super) struct TerrainSampler<'a> {
    origin: DVec2,
    width: usize,
    nodes: Vec<Fields>,
    peaks: Vec<Peak>,
    land: &'a Land,
}

/// The land at one point.
#[derive(Clone, Copy)]
pub(super) struct TerrainSample {
    pub fields: Fields,
    pub height: f64,
    /// The [altitude bias](Peak::altitude_bias) of the peak that forms the ground here, if any.
    pub peak: Option<f64>,
}

impl TerrainSampler<'_> {
    pub(super) fn sample(&self, point: DVec2) -> TerrainSample {
        self.sample_with(self.fields(point), point)
    }

    fn sample_with(&self, mut fields: Fields, point: DVec2) -> TerrainSample {
        fields[Field::Lowland] = terraced(&fields);
        let height = bluff(&fields).max(self.with_dunes(point, &fields));
        self.peaks.iter().fold(TerrainSample { fields, height, peak: None }, |mut sample, peak| {
            let height = peak.pyramid.height(point);
            if height > sample.height {
                (sample.height, sample.peak) = (height, Some(peak.altitude_bias));
            }
            sample
        })
    }

    fn with_dunes(&self, point: DVec2, fields: &Fields) -> f64 {
        let (lowland, sand) = (fields[Field::Lowland], fields[Field::DuneDepth]);
        if sand > 0.0 {
            dune(&self.land.dune_length_noise, point).clamp(lowland, lowland + sand)
        } else {
            lowland
        }
    }

    fn fields(&self, point: DVec2) -> Fields {
        let steps = (point - self.origin) / f64::from(NODE_SPACING);
        let node = steps.as_uvec2();
        let part = steps - node.as_dvec2();
        let along = |first: usize| self.nodes[first].lerp(&self.nodes[first + 1], part.x);
        let first = node.x as usize + node.y as usize * self.width;
        along(first).lerp(&along(first + self.width), part.y)
    }
}

/// Terraces the lowland into banks of clean facets, with level ground between them.
fn terraced(fields: &Fields) -> f64 {
    let (height, level) = (fields[Field::Lowland], f64::from(clearing::LEVEL));
    let middle = level + BANK_HEIGHT * (((height - level) / BANK_HEIGHT).floor() + 0.5);
    middle
        + ((height - middle) / fields[Field::LowlandPitch].clamp(0.01, 1.0))
            .clamp(-BANK_HEIGHT / 2.0, BANK_HEIGHT / 2.0)
}

/// Scree, then a cliff. In the desert it is higher, and a second one stands on it.
fn bluff(fields: &Fields) -> f64 {
    const TERRACE: f64 = 12.0;
    let (inside, lowland) = (fields[Field::Bluff], fields[Field::Lowland]);
    let tier = |inside: f64, foot: f64, top: f64| {
        let scree = foot + (inside + SCREE).clamp(0.0, SCREE);
        if inside > 0.0 {
            lerp(scree, top, smoothstep(1.0, FULL_BLUFF_SIZE, fields[Field::BluffSize]))
        } else {
            scree.min(top)
        }
    };
    match fields[Field::Aridity] > ARID {
        true if inside > TERRACE - SCREE => tier(inside - TERRACE, 18.0, 34.0),
        true => tier(inside, lowland, 18.0),
        false => tier(inside, lowland, 16.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sparse_samples_of_a_wide_area_miss_no_peak() {
        let (land, bounds) = (Land::new(1), [IVec2::splat(-640), IVec2::splat(640)]);
        let points = Vec::from_iter(tiles(bounds[0], bounds[1], IVec2::splat(32)).map(|tile| tile * 32));
        let peaks = mountains::peaks(&land.terrain_noise, land.mountain_sites, bounds, 0.0);
        let every_peak =
            TerrainSampler { origin: DVec2::ZERO, width: 0, nodes: Vec::new(), peaks, land: &land };
        let samples = land.sparse_samples(bounds, points.iter().copied());
        for (point, sample) in points.iter().map(|point| point.as_dvec2()).zip(&samples) {
            let expected = every_peak.sample_with(land.terrain_noise.fields(point), point);
            assert_eq!((sample.height, sample.peak), (expected.height, expected.peak), "at {point}");
        }
        assert!(samples.iter().filter(|sample| sample.peak.is_some()).count() > 20);
    }
}
