//! Grass, flowers, reeds and the life of the sea floor.

use super::pick_weighted;
use crate::random::Rng;
use crate::wilds::biome::Biome;
use crate::wilds::land::{Habitat, Sample};
use crate::wilds::palette::Matter;
use crate::wilds::palette::Plant::{self, *};

/// What grows on one vertical line of cells.
#[derive(Clone, Copy)]
pub(crate) enum Tuft {
    /// On the ground, and this many cells high.
    Rooted(Plant, i32),
    /// On the water.
    Floating(Plant),
}

/// The share of cells that each plant takes.
type Sward = &'static [(Plant, f64)];

/// `depth` is that of the water over the ground.
pub(crate) fn tuft(
    ground: &Sample,
    habitat: &Habitat,
    cover: Matter,
    depth: f64,
    rng: &mut Rng,
) -> Option<Tuft> {
    let sward =
        if depth > 0.0 { under_water(ground, habitat, depth) } else { on_land(ground, habitat, cover) };
    // Plants grow in clumps.
    let plant = pick_weighted(sward, rng.between(0.0, 1.0) / (1.0 + ground.grain).max(0.1))?;
    Some(match plant {
        LilyPad => Tuft::Floating(plant),
        Kelp => Tuft::Rooted(plant, ((depth - 2.0) * rng.between(0.3, 0.95)).clamp(1.0, 14.0) as i32),
        _ => Tuft::Rooted(plant, 1),
    })
}

fn under_water(ground: &Sample, habitat: &Habitat, depth: f64) -> Sward {
    let (is_fresh, warmth) =
        (ground.shore.distance < 1.5 || habitat.biome == Biome::Marsh, habitat.climate.warmth);
    match depth {
        ..2.2 if is_fresh && warmth > -0.35 && ground.patch.y > 0.12 => &[(LilyPad, 0.09), (Seagrass, 0.08)],
        ..1.8 => &[(Pebbles, 0.004)],
        _ if is_fresh => &[(Seagrass, 0.07)],
        ..18.0 if warmth > 0.3 && ground.patch.x > -0.2 => {
            &[(CoralFan, 0.045), (CoralBranch, 0.05), (Anemone, 0.025), (Seagrass, 0.06), (Starfish, 0.006)]
        }
        4.0..28.0 if ground.patch.x > 0.12 => &[(Kelp, 0.03), (Seagrass, 0.08), (Anemone, 0.005)],
        ..24.0 => &[(Seagrass, 0.09), (Starfish, 0.004), (Anemone, 0.004)],
        _ => &[(Anemone, 0.004), (Starfish, 0.002)],
    }
}

fn on_land(ground: &Sample, habitat: &Habitat, cover: Matter) -> Sward {
    let is_bank = ground.shore.distance < 2.6 || habitat.biome == Biome::Marsh && ground.height < 0.7;
    let bed = ground.patch.y + 0.25 * ground.grain;
    match (cover, habitat.biome) {
        (Matter::Path | Matter::Snow, _) => &[],
        (Matter::Mud | Matter::Grass | Matter::LushGrass, _) if is_bank => &[(Reeds, 0.25), (TallGrass, 0.1)],
        (Matter::Grass | Matter::LushGrass, Biome::Alpine) => {
            &[(MeadowGrass, 0.2), (Cornflower, 0.02), (Buttercup, 0.02), (Pebbles, 0.01)]
        }
        (Matter::Grass, Biome::Meadow | Biome::BlossomGrove) => match (bed, ground.patch.x) {
            (0.22.., 0.0..) => &[(Poppy, 0.13), (Cornflower, 0.04), (MeadowGrass, 0.28)],
            (0.22.., _) => &[(Buttercup, 0.11), (Daisy, 0.06), (MeadowGrass, 0.28)],
            (..-0.36, _) => &[(Lavender, 0.17), (MeadowGrass, 0.2)],
            _ => &[(MeadowGrass, 0.4), (TallGrass, 0.02), (Daisy, 0.01), (Cornflower, 0.005), (Poppy, 0.003)],
        },
        (_, Biome::Rainforest) if cover != Matter::Sand && cover != Matter::Stone => {
            &[(BroadLeaf, 0.11), (Fern, 0.07), (LushTuft, 0.22), (RedMushroom, 0.003)]
        }
        (Matter::Grass | Matter::Moss, Biome::Forest) if bed > 0.25 => {
            &[(Bluebell, 0.16), (MeadowGrass, 0.2), (Fern, 0.02)]
        }
        (Matter::Grass, _) => &[(MeadowGrass, 0.3), (Fern, 0.035), (BerryBush, 0.008), (Daisy, 0.004)],
        (Matter::ForestFloor | Matter::Moss, _) => &[
            (Fern, 0.075),
            (LushTuft, 0.12),
            (Twigs, 0.035),
            (BerryBush, 0.012),
            (BrownMushroom, 0.005),
            (RedMushroom, 0.004),
        ],
        (Matter::LushGrass, _) => &[(LushTuft, 0.33), (Fern, 0.025), (TallGrass, 0.03)],
        (Matter::Heath, _) => &[(Heather, 0.22), (DryTuft, 0.08), (Pebbles, 0.004)],
        (Matter::DryGrass, _) => &[(DryTuft, 0.36), (DeadBush, 0.004)],
        (Matter::Sand | Matter::RedSand, Biome::Desert | Biome::Badlands) => {
            &[(DryTuft, 0.025), (DeadBush, 0.01), (SmallCactus, 0.008)]
        }
        (Matter::Sand, _) if ground.height > 1.4 => &[(DryTuft, 0.07)],
        (Matter::Sand, _) => &[(Pebbles, 0.002), (Starfish, 0.002)],
        (Matter::Scree | Matter::Gravel | Matter::Dirt, _) => &[(Pebbles, 0.012), (DryTuft, 0.03)],
        _ => &[],
    }
}
