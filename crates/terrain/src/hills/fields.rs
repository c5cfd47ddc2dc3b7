//! The slowly changing quantities that the land is made from.

use std::ops::{Index, IndexMut};

use glam::DVec2;

use super::arithmetic::{ease, mix};
use super::home::{self, Home};
use crate::random::{Dice, Noise};

/// Where the drought is greater, the rock is red.
pub(super) const ARID: f64 = -0.05;

/// The steps to the points around a node, where pitches and the bulk of a bluff are read.
const AROUND: [DVec2; 3] = [DVec2::new(1.0, 0.0), DVec2::new(-0.5, 1.0), DVec2::new(-0.5, -1.0)];

/// The greater of the gradients along x and z, from the values at a distance [`AROUND`] a point.
/// Ground whose pitch is 1 is all slopes and corners.
fn pitch([east, south, north]: [f64; 3], distance: f64) -> f64 {
    f64::max((east - south.midpoint(north)).abs() / 1.5, (south - north).abs() / 2.0) / distance
}

/// About how far [`Geography::bent`] moves a point.
const BEND: f64 = 16.0;

/// One quantity. Distances and heights are in blocks.
#[derive(Clone, Copy)]
pub(super) enum Field {
    /// The height of the gentle ground that dunes, bluffs and mountains stand on.
    Lowland,
    /// Its [`pitch`].
    LowlandPitch,
    /// About how far inside the edge of a bluff a point lies.
    Bluff,
    /// About the most that [`Field::Bluff`] is nearby. It is small at a stack that is too thin to hollow.
    Bulk,
    /// Desert above 0, and dry grass a little below.
    Drought,
    /// Forest above 0.
    Woods,
    /// Decides between kinds of tree.
    Grove,
    /// The greatest depth of dunes.
    Sand,
    /// Fine noise that frays the borders between materials.
    Fray,
    /// About how far a point lies to one side of the deep tunnels.
    Tunnel,
    TunnelHeight,
    /// The same for the passages through bluffs and mountains.
    Passage,
}

/// The value of every [`Field`] at a point.
#[derive(Clone, Copy)]
pub(super) struct Fields([f64; Field::Passage as usize + 1]);

impl Fields {
    #[inline]
    pub(super) fn mix(&self, other: &Self, part: f64) -> Self {
        Self(std::array::from_fn(|field| mix(self.0[field], other.0[field], part)))
    }
}

impl IndexMut<Field> for Fields {
    fn index_mut(&mut self, field: Field) -> &mut f64 {
        &mut self.0[field as usize]
    }
}

impl Index<Field> for Fields {
    type Output = f64;

    fn index(&self, field: Field) -> &f64 {
        &self.0[field as usize]
    }
}

/// The noises of one seed.
#[derive(Clone, Debug)]
pub(super) struct Geography {
    pub home: Home,
    continents: Noise,
    ranges: Noise,
    swells: Noise,
    rivers: Noise,
    bluffs: Noise,
    drought: Noise,
    woods: Noise,
    groves: Noise,
    bends: [Noise; 2],
    fray: Noise,
    tunnels: Noise,
    tunnel_heights: Noise,
    passages: Noise,
}

impl Geography {
    pub(super) fn new(dice: &mut Dice) -> Self {
        Self {
            home: Home::new(dice),
            continents: dice.noise(420.0, 3),
            ranges: dice.noise(380.0, 1),
            swells: dice.noise(72.0, 2),
            rivers: dice.noise(340.0, 1),
            bluffs: dice.noise(130.0, 3),
            drought: dice.noise(460.0, 2),
            woods: dice.noise(150.0, 2),
            groves: dice.noise(110.0, 1),
            bends: [dice.noise(64.0, 1), dice.noise(64.0, 1)],
            fray: dice.noise(15.0, 1),
            tunnels: dice.noise(170.0, 1),
            tunnel_heights: dice.noise(140.0, 1),
            passages: dice.noise(120.0, 1),
        }
    }

    pub(super) fn fields(&self, point: DVec2) -> Fields {
        let (bent, wild) = (self.bent(point), home::wildness(point));
        let drought = mix(-0.5, self.drought(bent), wild);
        let lowland = self.lowland(point, drought);
        let lowland_pitch = pitch(AROUND.map(|step| self.lowland(point + 2.0 * step, drought)), 2.0);
        let bluff = self.bluff(point, drought);
        let bluffs = AROUND.map(|step| self.bluff(point + 8.0 * step, drought));
        let woods = self.home.forest.draw(bent, self.woods.at(point) - 0.04, 0.35);
        Fields([
            lowland,
            lowland_pitch,
            bluff / pitch(bluffs, 8.0).max(0.7),
            bluffs.into_iter().fold(bluff, f64::max),
            drought,
            mix(-0.2, woods, wild),
            self.groves.at(point),
            (150.0 * drought).min((lowland - 2.5) / lowland_pitch.max(0.1) - 3.0).min(12.0),
            self.fray.at(point),
            self.tunnels.at(bent) * 120.0,
            self.tunnel_heights.at(point) * 34.0 - 16.0 - 30.0 * (1.0 - wild),
            self.passages.at(bent) * 90.0,
        ])
    }

    /// From 0 where there are no mountains to 1 where they are highest.
    pub(super) fn ruggedness(&self, point: DVec2) -> f64 {
        let dry_land = ease(-0.1, 0.15, self.continent(point));
        self.range(point) * dry_land * ease(0.05, -0.1, self.drought(point))
    }

    /// How mountainous the region is, from 0 to 1. The range at home lies mostly behind its summit.
    fn range(&self, point: DVec2) -> f64 {
        let wild = self.home.land.draw(point, self.ranges.at(point), -0.1);
        ease(0.1, 0.55, self.home.mountain.draw(point + DVec2::new(0.0, 40.0), wild, 0.5))
    }

    /// Land above 0.
    fn continent(&self, point: DVec2) -> f64 {
        let home = &self.home;
        let wild = self.continents.at(point) + 0.2;
        let land = home.land.draw(point, wild, 0.3 + 0.2 * wild);
        home.lake.draw(point, home.sea.draw(point, land, -0.3), -0.22)
    }

    fn drought(&self, point: DVec2) -> f64 {
        let wild = self.home.land.draw(point, self.drought.at(point) - 0.32, -0.35);
        self.home.desert.draw(point, wild, 0.3)
    }

    /// A point moved a little, so that round things are not quite round.
    fn bent(&self, point: DVec2) -> DVec2 {
        point + BEND * DVec2::new(self.bends[0].at(point), self.bends[1].at(point))
    }

    /// Positive on a bluff.
    fn bluff(&self, point: DVec2, drought: f64) -> f64 {
        let (home, bent) = (&self.home, self.bent(point));
        let wild = self.bluffs.at(point) - mix(0.46, 0.36, ease(-0.1, 0.1, drought));
        let cleared = home.lake.draw(bent, home.desert.draw(bent, wild, 0.3 * wild - 0.3), -0.3);
        let room = ease(5.0, 45.0, home::beyond_clearing(point).length());
        70.0 * mix(-0.5, home.mesa.draw(bent, cleared, 0.24), room)
    }

    fn lowland(&self, point: DVec2, drought: f64) -> f64 {
        let bent = self.bent(point);
        let continent = self.continent(bent);
        let coast = if continent < 0.0 { 26.0 * continent } else { 10.0 * continent / (continent + 0.35) };
        let swell = self.swells.at(point) + 0.35;
        let hills = swell * swell.abs() * 9.0 + 6.0 * self.range(point);
        // The desert lies level, so that the ramps of its dunes all start from one height.
        let (desert, green) = (coast.min(home::LEVEL.into()), coast + hills * ease(0.0, 0.3, continent));
        let height = mix(desert, green, ease(0.05, -0.25, drought));
        let from_river = self.rivers.at(bent).abs() * 240.0;
        let height = mix(height.min(-4.0), height, ease(-6.0, 24.0 + height.max(0.0), from_river));
        mix(home::LEVEL.into(), height, home::wildness(point))
    }
}
