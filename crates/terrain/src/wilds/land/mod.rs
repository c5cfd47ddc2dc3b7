//! A continent's ground at any point: its [`relief`], cut by [`waters`] and levelled by [`earthworks`].
//!
//! Points are in blocks from the continent's own corner.

pub(crate) mod earthworks;
pub(crate) mod grid;
pub(crate) mod index;
pub(crate) mod relief;
pub(crate) mod waters;

use glam::DVec2;

use self::earthworks::{Clearance, Earthworks};
use self::relief::{CoarseSample, Relief};
use self::waters::{Shore, Waters};
use super::biome::Biome;
use crate::arithmetic::{lerp, smoothstep};

/// A node's biome at low heights, and its warmth from about −1 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Climate {
    pub biome: Biome,
    pub warmth: f32,
    /// Whether the sea is within about a node of it.
    pub is_coast: bool,
}

pub(crate) struct Land {
    pub relief: Relief,
    pub climates: Vec<Climate>,
    pub waters: Waters,
    pub earthworks: Earthworks,
}

/// The ground at one point.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub point: DVec2,
    pub height: f64,
    pub slope: f64,
    /// Two noises within about ±0.7, for patches of ground and of plants.
    pub patch: DVec2,
    /// A finer one, for their borders.
    pub grain: f64,
    pub shore: Shore,
    pub clearance: Clearance,
}

/// What grows at a point.
#[derive(Clone, Copy)]
pub(crate) struct Habitat {
    pub biome: Biome,
    pub climate: Climate,
    /// How far under the snow line it is, in blocks.
    pub under_snow: f64,
}

impl Land {
    pub(crate) fn sample(&self, point: DVec2) -> Sample {
        self.refine(point, self.relief.at(point))
    }

    #[inline]
    pub(crate) fn refine(&self, point: DVec2, coarse: CoarseSample) -> Sample {
        let (natural, grain) = self.relief.with_hummocks(point, coarse);
        let (carved, shore) = self.waters.carve(point, natural, coarse.patch.x);
        let (levelled, clearance) = self.earthworks.level(point, carved);
        // Banks hold the water in, so no road may cut them.
        let height = lerp(carved, levelled, smoothstep(1.5, 4.0, shore.distance));
        let valley_side =
            if shore.distance < 50.0 { ((carved - natural).abs() - 4.0).max(0.0) / 22.0 } else { 0.0 };
        Sample {
            point,
            height,
            slope: coarse.slope + valley_side,
            patch: coarse.patch,
            grain,
            shore,
            clearance,
        }
    }

    /// Biomes blend by each point taking the climate of a place near it, `scatter` blocks off.
    #[inline]
    pub(crate) fn habitat(&self, sample: &Sample, scatter: DVec2) -> Habitat {
        let drift = sample.patch * 85.0 + DVec2::new(14.0, -14.0) * sample.grain;
        let climate = self.climates[grid::nearest(sample.point + drift + scatter)];
        let snow_line = 430.0 + 110.0 * f64::from(climate.warmth) + 0.55 * (drift.x + scatter.x);
        let under_snow = snow_line - sample.height;
        let is_sea = sample.height < -2.5 && sample.shore.distance > 0.0;
        let biome = if is_sea { Biome::Sea } else { climate.biome.under_snow_line(under_snow) };
        Habitat { biome, climate, under_snow }
    }
}

impl Sample {
    /// The level of the water that lies here.
    #[inline]
    pub(crate) fn water(&self) -> Option<i32> {
        let level = if self.shore.distance < 1.5 { self.shore.level } else { 0 };
        (self.height < level.into()).then_some(level)
    }

    /// Whether it is above the sea, and at least this far from other water.
    pub(crate) fn is_dry(&self, margin: f64) -> bool {
        self.height > 1.0 && self.shore.distance > margin
    }
}
