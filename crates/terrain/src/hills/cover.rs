//! What the ground is made of.

use super::fields::{ARID, Field};
use super::palette::Substance;
use super::survey::{FULL_BULK, Place, SCREE};

/// The mean height where mountains turn from green to rock.
pub(super) const TREE_LINE: f64 = 29.0;
const SNOW_LINE: f64 = 52.0;
/// The height of beaches.
pub(super) const SHORE_LINE: i32 = 1;

/// What lies on the ground above the [`SHORE_LINE`].
pub(super) fn cover(place: &Place) -> Substance {
    let fields = &place.fields;
    let fray = fields[Field::Fray];
    let drought = fields[Field::Drought] + 0.03 * fray;
    let altitude = place.peak.map_or(0.0, |character| place.height + 11.0 * character + 6.0 * fray);
    if altitude > SNOW_LINE {
        Substance::Snow
    } else if altitude > TREE_LINE {
        Substance::Stone
    } else if is_crag(place) {
        Bedrock::under(place).at(0)
    } else if drought > 0.0 && place.peak.is_none() {
        if fields[Field::Bluff] > -SCREE { Substance::RedRock } else { Substance::Sand }
    } else if drought > -0.11 {
        Substance::DryGrass
    } else if fields[Field::Woods] + 0.2 * fray > 0.12 {
        if fray > 0.3 && place.peak.is_none() { Substance::ForestFloor } else { Substance::Moss }
    } else {
        Substance::Grass
    }
}

/// Whether a place is the foot of a cliff, or on a bluff too thin to have a level top.
fn is_crag(place: &Place) -> bool {
    let (inside, bulk) = (place.fields[Field::Bluff], place.fields[Field::Bulk]);
    place.peak.is_none() && inside > -1.5 && (inside <= 0.0 || bulk < FULL_BULK)
}

/// What lies on the ground below the [`SHORE_LINE`].
pub(super) fn shore(place: &Place) -> Substance {
    let fields = &place.fields;
    if place.peak.is_some() || fields[Field::Bluff] > -SCREE {
        Bedrock::under(place).at(0)
    } else if place.height < -5.5 && fields[Field::Grove] + 0.3 * fields[Field::Fray] > 0.1 {
        Substance::Gravel
    } else {
        Substance::Sand
    }
}

/// The bedrock under a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bedrock {
    Grey,
    Red,
}

impl Bedrock {
    /// Below this height all rock is plain stone.
    pub(super) const FLOOR: i32 = 0;

    pub(super) fn under(place: &Place) -> Self {
        if place.fields[Field::Drought] > ARID && place.peak.is_none() { Self::Red } else { Self::Grey }
    }

    /// The stratum at a height.
    pub(super) fn at(self, y: i32) -> Substance {
        match self {
            Self::Red if y >= Self::FLOOR && matches!(y % 13, 2 | 3 | 9) => Substance::Sandstone,
            Self::Red if y >= Self::FLOOR => Substance::RedRock,
            _ => Substance::Stone,
        }
    }
}
