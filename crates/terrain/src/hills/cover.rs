//! Biome rules: chooses the ground's surface material (its *cover*) and its bedrock.

use super::fields::{ARID, Field};
use super::palette::TerrainMaterial;
use super::sampler::{FULL_BLUFF_SIZE, SCREE, TerrainSample};

/// The mean height where mountains turn from green to rock.
pub(super) const TREE_LINE: f64 = 29.0;
const SNOW_LINE: f64 = 52.0;
/// The height of beaches.
pub(super) const SHORE_LINE: i32 = 1;

/// The surface material above the [`SHORE_LINE`].
pub(super) fn cover(sample: &TerrainSample) -> TerrainMaterial {
    let fields = &sample.fields;
    let border_noise = fields[Field::BorderNoise];
    let aridity = fields[Field::Aridity] + 0.03 * border_noise;
    let altitude =
        sample.peak.map_or(0.0, |altitude_bias| sample.height + 11.0 * altitude_bias + 6.0 * border_noise);
    if altitude > SNOW_LINE {
        TerrainMaterial::Snow
    } else if altitude > TREE_LINE {
        TerrainMaterial::Stone
    } else if is_crag(sample) {
        Bedrock::under(sample).at(0)
    } else if aridity > 0.0 && sample.peak.is_none() {
        if fields[Field::Bluff] > -SCREE { TerrainMaterial::RedRock } else { TerrainMaterial::Sand }
    } else if aridity > -0.11 {
        TerrainMaterial::DryGrass
    } else if fields[Field::Woods] + 0.2 * border_noise > 0.12 {
        if border_noise > 0.3 && sample.peak.is_none() {
            TerrainMaterial::ForestFloor
        } else {
            TerrainMaterial::Moss
        }
    } else {
        TerrainMaterial::Grass
    }
}

/// Whether a sample is at the foot of a cliff, or on a bluff too thin to have a level top.
fn is_crag(sample: &TerrainSample) -> bool {
    let (inside, bluff_size) = (sample.fields[Field::Bluff], sample.fields[Field::BluffSize]);
    sample.peak.is_none() && inside > -1.5 && (inside <= 0.0 || bluff_size < FULL_BLUFF_SIZE)
}

/// The surface material below the [`SHORE_LINE`].
pub(super) fn shore(sample: &TerrainSample) -> TerrainMaterial {
    let fields = &sample.fields;
    if sample.peak.is_some() || fields[Field::Bluff] > -SCREE {
        Bedrock::under(sample).at(0)
    } else if sample.height < -5.5 && fields[Field::TreeKind] + 0.3 * fields[Field::BorderNoise] > 0.1 {
        TerrainMaterial::Gravel
    } else {
        TerrainMaterial::Sand
    }
}

/// The bedrock under a sample.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bedrock {
    Grey,
    Red,
}

impl Bedrock {
    /// Below this height all rock is plain stone.
    pub(super) const FLOOR: i32 = 0;

    pub(super) fn under(sample: &TerrainSample) -> Self {
        if sample.fields[Field::Aridity] > ARID && sample.peak.is_none() { Self::Red } else { Self::Grey }
    }

    /// The stratum at a height.
    pub(super) fn at(self, y: i32) -> TerrainMaterial {
        match self {
            Self::Red if y >= Self::FLOOR && matches!(y % 13, 2 | 3 | 9) => TerrainMaterial::Sandstone,
            Self::Red if y >= Self::FLOOR => TerrainMaterial::RedRock,
            _ => TerrainMaterial::Stone,
        }
    }
}
