//! Scatters features (trees, bushes and boulders) on a jittered grid.

use glam::{IVec2, IVec3};

use super::caves::CaveSpans;
use super::cover::{Bedrock, SHORE_LINE, TREE_LINE, cover};
use super::fields::Field;
use super::models::{Model, ModelKind, Models, REACH};
use super::palette::TerrainMaterial;
use super::sampler::{TerrainSample, TerrainSampler};
use super::spawn_area;
use crate::arithmetic::{smoothstep, tiles};
use crate::random::{Lattice, Rng};

/// The side of a grid tile, which holds at most one feature.
const TILE_SIZE: i32 = 8;
/// A feature's offset in its tile is less than this, so two features are at least 4 blocks apart.
const JITTER: usize = 5;
/// The ground is checked and levelled up to this far from a feature's centre.
pub(super) const FOOTING_RADIUS: i32 = 2;

/// One tree, bush or boulder.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    /// The corner that it stands on.
    pub foot: IVec3,
    kind: ModelKind,
    variant: usize,
    pub body: TerrainMaterial,
    pub trunk: TerrainMaterial,
}

impl Feature {
    pub(super) fn model(self, models: &Models) -> &Model {
        &models.of(self.kind)[self.variant]
    }

    /// The ground's height at a corner, once it is levelled under the feature and banked around that.
    pub(super) fn levelled(self, step: IVec2, height: f64) -> f64 {
        let bank = f64::from((step.abs() - 1).max(IVec2::ZERO).element_sum());
        height.clamp(f64::from(self.foot.y) - bank, f64::from(self.foot.y) + bank)
    }
}

/// The features that may reach the cells from `min` to `max`, in an order that all rectangles share.
pub(super) fn features(
    sampler: &TerrainSampler,
    sites: Lattice,
    models: &Models,
    [min, max]: [IVec2; 2],
) -> Vec<Feature> {
    let (min, max) = (min - (REACH - 1), max + REACH);

    let feature_in = |tile: IVec2| {
        let mut rng = sites.rng(tile.x, tile.y);
        let center = tile * TILE_SIZE + IVec2::new(rng.below(JITTER) as i32, rng.below(JITTER) as i32);
        let center = Some(center).filter(|&center| center.clamp(min, max) == center)?;
        let sample = sampler.sample(center.as_dvec2());
        let (kind, body) = choose(&sample, &mut rng)?;
        let foot = IVec3::new(center.x, footing(sampler, center, &sample)?, center.y);
        let trunk = if kind == ModelKind::Slender { TerrainMaterial::BirchLog } else { TerrainMaterial::Log };
        Some(Feature { foot, kind, variant: rng.below(models.of(kind).len()), body, trunk })
    };
    tiles(min, max, IVec2::splat(TILE_SIZE)).filter_map(feature_in).collect()
}

/// The height to stand at, unless the place is wet, in the clearing, by a cliff or over a cave.
fn footing(sampler: &TerrainSampler, center: IVec2, sample: &TerrainSample) -> Option<i32> {
    let level = (sample.height + 0.5).floor();
    let is_firm = |step: IVec2| {
        let near = sampler.sample((center + step).as_dvec2());
        let is_over_cave = CaveSpans::new(&near).spans().any(|span| f64::from(span.end) > level - 4.0);
        (near.height - level).abs() < 4.5 && !is_over_cave
    };
    let is_clear = spawn_area::beyond_clearing(center.as_dvec2()).max_element() > REACH.into();
    let mut around = tiles(IVec2::splat(-FOOTING_RADIUS), IVec2::splat(FOOTING_RADIUS), IVec2::ONE);
    (level >= 1.0 && is_clear && around.all(is_firm)).then_some(level as i32)
}

/// The leaves of a random tree for a sample's biome, or `None` where there is no forest canopy.
pub(super) fn crown(sample: &TerrainSample, rng: &mut Rng) -> Option<TerrainMaterial> {
    let (kind, body) = choose(sample, rng)?;
    let is_in_a_wood = sample.fields[Field::Woods] > 0.0 || kind == ModelKind::Conifer;
    (is_in_a_wood && !matches!(kind, ModelKind::Lump | ModelKind::Rock)).then_some(body)
}

fn choose(sample: &TerrainSample, rng: &mut Rng) -> Option<(ModelKind, TerrainMaterial)> {
    let stone = |rng: &mut Rng, probability| {
        let kind = if rng.chance(0.3) { ModelKind::Rock } else { ModelKind::Lump };
        let red = Bedrock::under(sample) == Bedrock::Red;
        rng.chance(probability)
            .then_some((kind, if red { TerrainMaterial::RedRock } else { TerrainMaterial::Stone }))
    };
    match cover(sample) {
        _ if sample.height < f64::from(SHORE_LINE) + 0.5 => stone(rng, 0.04),
        TerrainMaterial::Grass | TerrainMaterial::Moss | TerrainMaterial::ForestFloor => {
            greenery(sample, rng).or_else(|| stone(rng, 0.06))
        }
        TerrainMaterial::DryGrass if rng.chance(0.1) => {
            Some((ModelKind::Umbrella, TerrainMaterial::BirchLeaves))
        }
        // Levelling would scar the ramps of the dunes.
        TerrainMaterial::Sand if sample.height > sample.fields[Field::Lowland] => None,
        TerrainMaterial::DryGrass | TerrainMaterial::Sand => stone(rng, 0.04),
        _ => None,
    }
}

fn greenery(sample: &TerrainSample, rng: &mut Rng) -> Option<(ModelKind, TerrainMaterial)> {
    let woods = smoothstep(-0.06, 0.16, sample.fields[Field::Woods]);
    let upland =
        sample.fields[Field::Lowland].max(sample.peak.map_or(0.0, |_| sample.height + 6.0)) / TREE_LINE;
    let tree_kind = sample.fields[Field::TreeKind] + rng.between(-0.22, 0.22);
    if !rng.chance(0.035 + 0.85 * woods.max(0.5 * smoothstep(0.4, 0.7, upland))) {
        let leaves = if rng.chance(0.25) { TerrainMaterial::Blossom } else { TerrainMaterial::Leaves };
        return rng.chance(0.07 + 0.5 * woods).then_some((ModelKind::Lump, leaves));
    }
    Some(if upland > rng.between(0.3, 0.6) || tree_kind < -0.45 {
        (ModelKind::Conifer, TerrainMaterial::PineLeaves)
    } else if woods < 0.4 && rng.chance(0.3) {
        (ModelKind::Broadleaf, TerrainMaterial::Blossom)
    } else if tree_kind > 0.36 {
        (
            if rng.chance(0.35) { ModelKind::Slender } else { ModelKind::Broadleaf },
            TerrainMaterial::AutumnLeaves,
        )
    } else if tree_kind > 0.16 || rng.chance(0.12) {
        (ModelKind::Slender, TerrainMaterial::BirchLeaves)
    } else {
        (ModelKind::Broadleaf, TerrainMaterial::Leaves)
    })
}
