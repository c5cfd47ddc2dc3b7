//! The low-frequency 2D noise fields that the terrain is built from, most of them domain-warped.

use std::ops::{Index, IndexMut};

use glam::DVec2;

use super::spawn_area::{self, SpawnArea};
use crate::arithmetic::{lerp, smoothstep};
use crate::clearing;
use crate::random::{Noise, Rng};

/// Above this aridity, the rock is red.
pub(super) const ARID: f64 = -0.05;

/// The offsets of three samples around a point, for estimating gradients and the size of a bluff.
const AROUND: [DVec2; 3] = [DVec2::new(1.0, 0.0), DVec2::new(-0.5, 1.0), DVec2::new(-0.5, -1.0)];

/// The greater of the gradients along x and z, from the values at a distance [`AROUND`] a point.
/// Ground whose pitch is 1 is all slopes and corners.
fn pitch([east, south, north]: [f64; 3], distance: f64) -> f64 {
    f64::max((east - south.midpoint(north)).abs() / 1.5, (south - north).abs() / 2.0) / distance
}

/// About how far [`TerrainNoise::warped`] moves a point.
const WARP_DISTANCE: f64 = 16.0;

/// One quantity. Distances and heights are in blocks.
#[derive(Clone, Copy)]
pub(super) enum Field {
    /// The height of the gentle ground that dunes, bluffs and mountains stand on.
    Lowland,
    /// Its [`pitch`].
    LowlandPitch,
    /// About how far inside the edge of a bluff (a cliff-sided hill or mesa) a point lies.
    Bluff,
    /// Roughly the maximum of [`Field::Bluff`] nearby. It is small at a rock pillar too thin for a cave.
    BluffSize,
    /// Desert above 0, and dry grass a little below.
    Aridity,
    /// Forest above 0.
    Woods,
    /// Decides between kinds of tree.
    TreeKind,
    /// The greatest depth of dunes.
    DuneDepth,
    /// Fine noise that roughens the borders between materials.
    BorderNoise,
    /// About how far a point lies to one side of the deep tunnels.
    Tunnel,
    TunnelHeight,
    /// Like [`Field::Tunnel`], for the passages through bluffs and mountains.
    Passage,
}

/// The value of every [`Field`] at a point.
#[derive(Clone, Copy)]
pub(super) struct Fields([f64; Field::Passage as usize + 1]);

impl Fields {
    #[inline]
    pub(super) fn lerp(&self, other: &Self, part: f64) -> Self {
        Self(std::array::from_fn(|field| lerp(self.0[field], other.0[field], part)))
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
pub(super) struct TerrainNoise {
    pub spawn_area: SpawnArea,
    continents: Noise,
    ranges: Noise,
    swells: Noise,
    rivers: Noise,
    bluffs: Noise,
    aridity: Noise,
    woods: Noise,
    tree_kinds: Noise,
    warp: [Noise; 2],
    border_noise: Noise,
    tunnels: Noise,
    tunnel_heights: Noise,
    passages: Noise,
}

impl TerrainNoise {
    pub(super) fn new(rng: &mut Rng) -> Self {
        Self {
            spawn_area: SpawnArea::new(rng),
            continents: rng.noise(420.0, 3),
            ranges: rng.noise(380.0, 1),
            swells: rng.noise(72.0, 2),
            rivers: rng.noise(340.0, 1),
            bluffs: rng.noise(130.0, 3),
            aridity: rng.noise(460.0, 2),
            woods: rng.noise(150.0, 2),
            tree_kinds: rng.noise(110.0, 1),
            warp: [rng.noise(64.0, 1), rng.noise(64.0, 1)],
            border_noise: rng.noise(15.0, 1),
            tunnels: rng.noise(170.0, 1),
            tunnel_heights: rng.noise(140.0, 1),
            passages: rng.noise(120.0, 1),
        }
    }

    pub(super) fn fields(&self, point: DVec2) -> Fields {
        let (warped, natural) = (self.warped(point), spawn_area::natural_weight(point));
        let aridity = lerp(-0.5, self.aridity(warped), natural);
        let lowland = self.lowland(point, aridity);
        let lowland_pitch = pitch(AROUND.map(|step| self.lowland(point + 2.0 * step, aridity)), 2.0);
        let bluff = self.bluff(point, aridity);
        let bluffs = AROUND.map(|step| self.bluff(point + 8.0 * step, aridity));
        let woods = self.spawn_area.forest.blend(warped, self.woods.at(point) - 0.04, 0.35);
        Fields([
            lowland,
            lowland_pitch,
            bluff / pitch(bluffs, 8.0).max(0.7),
            bluffs.into_iter().fold(bluff, f64::max),
            aridity,
            lerp(-0.2, woods, natural),
            self.tree_kinds.at(point),
            (150.0 * aridity).min((lowland - 2.5) / lowland_pitch.max(0.1) - 3.0).min(12.0),
            self.border_noise.at(point),
            self.tunnels.at(warped) * 120.0,
            self.tunnel_heights.at(point) * 34.0 - 16.0 - 30.0 * (1.0 - natural),
            self.passages.at(warped) * 90.0,
        ])
    }

    /// From 0 where there are no mountains to 1 where they are highest.
    pub(super) fn ruggedness(&self, point: DVec2) -> f64 {
        let dry_land = smoothstep(-0.1, 0.15, self.continent(point));
        self.range(point) * dry_land * smoothstep(0.05, -0.1, self.aridity(point))
    }

    /// How mountainous the region is, from 0 to 1. The range near the spawn lies mostly behind its summit.
    fn range(&self, point: DVec2) -> f64 {
        let natural = self.spawn_area.land.blend(point, self.ranges.at(point), -0.1);
        smoothstep(0.1, 0.55, self.spawn_area.mountain.blend(point + DVec2::new(0.0, 40.0), natural, 0.5))
    }

    /// Land above 0.
    fn continent(&self, point: DVec2) -> f64 {
        let spawn_area = &self.spawn_area;
        let natural = self.continents.at(point) + 0.2;
        let land = spawn_area.land.blend(point, natural, 0.3 + 0.2 * natural);
        spawn_area.lake.blend(point, spawn_area.sea.blend(point, land, -0.3), -0.22)
    }

    fn aridity(&self, point: DVec2) -> f64 {
        let natural = self.spawn_area.land.blend(point, self.aridity.at(point) - 0.32, -0.35);
        self.spawn_area.desert.blend(point, natural, 0.3)
    }

    /// Domain warping: moves a point by noise, so that round features are not quite round.
    fn warped(&self, point: DVec2) -> DVec2 {
        point + WARP_DISTANCE * DVec2::new(self.warp[0].at(point), self.warp[1].at(point))
    }

    /// Positive on a bluff.
    fn bluff(&self, point: DVec2, aridity: f64) -> f64 {
        let (spawn_area, warped) = (&self.spawn_area, self.warped(point));
        let natural = self.bluffs.at(point) - lerp(0.46, 0.36, smoothstep(-0.1, 0.1, aridity));
        let cleared = spawn_area.lake.blend(
            warped,
            spawn_area.desert.blend(warped, natural, 0.3 * natural - 0.3),
            -0.3,
        );
        let room = smoothstep(5.0, 45.0, spawn_area::beyond_clearing(point).length());
        70.0 * lerp(-0.5, spawn_area.mesa.blend(warped, cleared, 0.24), room)
    }

    fn lowland(&self, point: DVec2, aridity: f64) -> f64 {
        let warped = self.warped(point);
        let continent = self.continent(warped);
        let coast = if continent < 0.0 { 26.0 * continent } else { 10.0 * continent / (continent + 0.35) };
        let swell = self.swells.at(point) + 0.35;
        let hills = swell * swell.abs() * 9.0 + 6.0 * self.range(point);
        // The desert lies level, so that the ramps of its dunes all start from one height.
        let (desert, green) =
            (coast.min(clearing::LEVEL.into()), coast + hills * smoothstep(0.0, 0.3, continent));
        let height = lerp(desert, green, smoothstep(0.05, -0.25, aridity));
        let from_river = self.rivers.at(warped).abs() * 240.0;
        let height = lerp(height.min(-4.0), height, smoothstep(-6.0, 24.0 + height.max(0.0), from_river));
        lerp(clearing::LEVEL.into(), height, spawn_area::natural_weight(point))
    }
}
