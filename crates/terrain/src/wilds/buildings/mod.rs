//! Procedural buildings for villages and ruins.
//!
//! Each stands on level ground whose top layer is y = −1, about the middle of cell (0, 0, 0), and faces +z.

mod crypt;
mod furniture;
mod hall;
mod house;
mod kit;
mod palette;
mod plot;
mod roof;
mod round;
mod ruin;
#[cfg(test)]
mod tests;
mod tower;
mod walls;
mod weathering;
mod yard;

use glam::IVec3;
use tetravox_chunk::Block;

pub(super) use self::kit::Kit;
use self::palette::Palette;
use self::plot::Plot;
use crate::random::Rng;

/// How a region builds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    /// Lowland half-timber, under thatch or tiles.
    Timber,
    /// Moorland stone and slate.
    Stone,
    /// Northern logs, under shingles or turf.
    Log,
    /// Desert sandstone and plaster, with flat roofs, domes and awnings.
    Adobe,
}

/// What a building is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    House,
    /// An inn, a chapel or a barn.
    Hall,
    /// A watchtower or a windmill.
    Tower,
    Well,
    Field,
    /// A keep, an abbey, a temple, a stone circle or a stepped shrine, over a crypt.
    Ruin,
}

impl Kind {
    /// How far its blocks may lie from the middle, along x and z.
    pub(super) const fn radius(self) -> i32 {
        match self {
            Self::Well => 3,
            Self::Tower => 6,
            Self::House | Self::Field => 7,
            Self::Hall => 10,
            Self::Ruin => 14,
        }
    }
}

/// The blocks of a new building, each cell at most once. Air is listed only where it carves the ground.
pub(super) fn build(kind: Kind, style: Style, kit: &Kit, rng: &mut Rng) -> Vec<(IVec3, Block)> {
    let draw = match kind {
        Kind::House => house::house,
        Kind::Hall => hall::hall,
        Kind::Tower => tower::tower,
        Kind::Well => yard::well,
        Kind::Field => yard::field,
        Kind::Ruin => ruin::ruin,
    };
    Plot::draw(kit, Palette::choose(style, rng), rng, draw)
}
