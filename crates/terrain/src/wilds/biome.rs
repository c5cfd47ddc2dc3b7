//! The kinds of land, and the climates that they follow.

/// A kind of land in the [`Wilds`](super::Wilds).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Biome {
    /// Grass and flowers, with lone oaks.
    #[default]
    Meadow,
    /// Oaks and birches over ferns and bluebells.
    Forest,
    /// Maples and aspens in red and gold.
    AutumnWood,
    /// Cherry trees in blossom.
    BlossomGrove,
    /// Willows and reeds among pools.
    Marsh,
    /// Pines, in the cold and on the flanks of mountains.
    Taiga,
    /// Pines in deep snow.
    Snowfield,
    /// Heather and boulders.
    Moor,
    /// Dry grass and acacias.
    Savanna,
    /// Dunes and cacti.
    Desert,
    /// Mesas of banded rock.
    Badlands,
    /// Tall trees and vines.
    Rainforest,
    /// Turf, scree and snow, above the trees.
    Alpine,
    /// The sea, with kelp where it is cold and coral where it is warm.
    Sea,
}

impl Biome {
    /// The biome of a low place. Warmth and moisture run from about −1 to 1.
    pub(super) fn of_climate(warmth: f64, moisture: f64, is_near_sea_level: bool) -> Self {
        match (warmth, moisture) {
            (..-0.75, _) => Self::Snowfield,
            (..-0.35, ..-0.15) => Self::Moor,
            (..-0.35, _) => Self::Taiga,
            (_, 0.15..) if is_near_sea_level => Self::Marsh,
            (..0.35, ..-0.25) => Self::Meadow,
            (..0.0, ..0.25) => Self::AutumnWood,
            (..0.35, ..0.05) => Self::BlossomGrove,
            (..0.35, _) => Self::Forest,
            (_, ..-0.5) => Self::Desert,
            (_, ..-0.15) => Self::Badlands,
            (_, ..0.25) => Self::Savanna,
            _ => Self::Rainforest,
        }
    }

    /// What it becomes at a depth under the snow line.
    pub(super) fn under_snow_line(self, depth: f64) -> Self {
        match (self, depth) {
            (_, ..140.0) => Self::Alpine,
            (Self::Desert | Self::Badlands | Self::Savanna | Self::Snowfield | Self::Moor, _) => self,
            (_, ..260.0) => Self::Taiga,
            _ => self,
        }
    }

    pub(super) fn is_arid(self) -> bool {
        matches!(self, Self::Desert | Self::Badlands | Self::Savanna)
    }
}
