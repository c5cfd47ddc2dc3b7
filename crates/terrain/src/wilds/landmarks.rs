//! The places that are worth a journey.

use glam::{DVec2, DVec3, IVec2, Vec3Swizzles};

use super::buildings::Kind;
use super::caves::CaveSystem;
use super::continent::Continent;
use crate::arithmetic::tiles;

/// A river that drops this far at once has a waterfall.
const LEAST_FALL: i32 = 6;

/// What a [`Landmark`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LandmarkKind {
    /// The top of a continent's main range.
    Summit,
    /// The crossroads of a village.
    Village,
    /// A ruin, with a crypt under it.
    Ruin,
    /// The middle of a bridge.
    Bridge,
    /// The lip of a fall of at least 6 blocks.
    Waterfall,
    /// Where a tunnel leads down to caverns.
    CaveMouth,
    /// The open middle of a cavern.
    Cavern,
}

/// A place in the [`Wilds`](super::Wilds).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landmark {
    /// What is there.
    pub kind: LandmarkKind,
    /// Where it is.
    pub position: DVec3,
}

/// All of a continent's landmarks between two of its corners, and some more.
pub(super) fn near(continent: &Continent, [min, max]: [IVec2; 2]) -> Vec<(LandmarkKind, DVec3)> {
    let at = |point: DVec2, y: f64| point.extend(y).xzy();
    let on_ground = |point: DVec2| at(point, continent.land.sample(point).height);
    let mut found = vec![(LandmarkKind::Summit, on_ground(continent.summit))];
    found.extend(continent.villages.iter().map(|&village| (LandmarkKind::Village, on_ground(village))));
    let ruins = continent.buildings.iter().filter(|building| building.kind == Kind::Ruin);
    found.extend(ruins.map(|ruin| (LandmarkKind::Ruin, ruin.cell.as_dvec3())));
    found.extend(continent.bridges.iter().map(|bridge| {
        (LandmarkKind::Bridge, at(bridge.ends()[0].midpoint(bridge.ends()[1]), bridge.deck.into()))
    }));
    let falls = continent.land.waters.reaches().iter().filter(|reach| reach.fall >= LEAST_FALL);
    found.extend(falls.map(|reach| (LandmarkKind::Waterfall, at(reach.ends[1], reach.level.into()))));
    for square in tiles(min, max, IVec2::splat(CaveSystem::SQUARE)) {
        for caves in continent.caves(square * CaveSystem::SQUARE).iter() {
            found.push((LandmarkKind::CaveMouth, caves.mouth));
            found.extend(caves.caverns.iter().map(|cavern| (LandmarkKind::Cavern, cavern.middle)));
        }
    }
    found
}
