//! What the ground is made of at a point.

use super::biome::Biome;
use super::land::{Habitat, Sample};
use super::palette::Matter;
use crate::arithmetic::floor;

/// The materials of the ground, from the top down.
#[derive(Clone, Copy)]
pub(super) struct Layers {
    pub cover: Matter,
    pub soil: Matter,
    pub rock: Matter,
}

impl Layers {
    pub(super) const LAWN: Self = Self { cover: Matter::Grass, soil: Matter::Dirt, rock: Matter::Stone };

    /// `slope` is the rise over the run just here.
    #[inline]
    pub(super) fn of(ground: &Sample, habitat: &Habitat, slope: f64) -> Self {
        let (biome, patch) = (habitat.biome, ground.patch.y + 0.3 * ground.grain);
        let stratum = floor(ground.height / 7.0 + 2.5 * ground.patch.x + ground.grain).rem_euclid(7);
        let rock = match biome {
            Biome::Badlands => Matter::RedRock,
            Biome::Desert | Biome::Savanna => Matter::Sandstone,
            Biome::Alpine | Biome::Taiga | Biome::Snowfield | Biome::Moor => match stratum {
                1 | 4 => Matter::Stone,
                _ => Matter::Granite,
            },
            _ if habitat.climate.is_coast => Matter::Limestone,
            _ if matches!(stratum, 1 | 2 | 5) => Matter::Granite,
            _ => Matter::Stone,
        };
        let is_snowy = habitat.under_snow < 25.0 * patch + 50.0 * (0.6 - slope) || biome == Biome::Snowfield;
        let steepest = if is_snowy {
            1.35 + (-habitat.under_snow / 500.0).clamp(0.0, 0.4)
        } else if biome == Biome::Badlands {
            0.75
        } else if biome == Biome::Alpine {
            1.05
        } else {
            1.25
        };
        let cover = match ground.water() {
            _ if slope > steepest + 0.35 * patch => rock,
            Some(level) => bed(ground, biome, f64::from(level) - ground.height, patch),
            None if ground.clearance.road < 0.8 * ground.grain => Matter::Path,
            None if is_snowy => Matter::Snow,
            None if ground.shore.distance < 1.0 + 3.5 * patch => bed(ground, biome, 0.0, patch),
            None if habitat.climate.is_coast
                && biome != Biome::Marsh
                && ground.height < 1.7 + 1.3 * patch =>
            {
                if habitat.climate.warmth < -0.4 {
                    Matter::Gravel
                } else {
                    Matter::Sand
                }
            }
            None => turf(ground, habitat, slope, patch),
        };
        let soil = match cover {
            Matter::Sand | Matter::RedSand => Matter::Sandstone,
            Matter::Snow | Matter::Scree | Matter::Gravel => rock,
            _ if cover == rock || slope > 0.8 => rock,
            _ => Matter::Dirt,
        };
        Self { cover, soil, rock }
    }

    /// A layer's material at a height. Desert rock lies in bands.
    #[inline]
    pub(super) fn banded(matter: Matter, y: i32) -> Matter {
        match (matter, y.rem_euclid(23)) {
            (Matter::RedRock, 4..6 | 13 | 17..20) => Matter::Sandstone,
            (Matter::Sandstone, 8..11 | 15) => Matter::RedRock,
            _ => matter,
        }
    }
}

fn bed(ground: &Sample, biome: Biome, depth: f64, patch: f64) -> Matter {
    match biome {
        Biome::Marsh | Biome::Rainforest if ground.shore.distance < 6.0 || biome == Biome::Marsh => {
            Matter::Mud
        }
        _ if biome.is_arid() => Matter::Sand,
        _ if ground.shore.level > 0 && ground.shore.distance < 6.0 => {
            if patch > 0.15 && ground.height < 60.0 { Matter::Sand } else { Matter::Gravel }
        }
        _ if depth > 14.0 + 20.0 * patch => Matter::Clay,
        _ => Matter::Sand,
    }
}

fn turf(ground: &Sample, habitat: &Habitat, slope: f64, patch: f64) -> Matter {
    let either = |is_first: bool, first: Matter, second: Matter| if is_first { first } else { second };
    // Trees stand thickest where this is high.
    let thicket = ground.patch.x + 0.3 * ground.grain;
    match habitat.biome {
        biome if biome.is_arid() && ground.shore.distance < 7.0 + 9.0 * patch => Matter::Grass,
        Biome::Alpine if slope > 0.55 + 0.4 * patch + 0.0022 * habitat.under_snow - 0.15 => Matter::Scree,
        Biome::Alpine => either(patch > -0.2, Matter::Grass, Matter::Heath),
        Biome::Desert | Biome::Sea => Matter::Sand,
        _ if slope > 1.1 + 0.7 * patch => Matter::Scree,
        biome if slope > 0.95 && !biome.is_arid() => Matter::Moss,
        Biome::Meadow | Biome::BlossomGrove | Biome::Snowfield => Matter::Grass,
        Biome::Forest if patch < -0.35 => Matter::Moss,
        Biome::Forest => either(thicket > 0.15, Matter::ForestFloor, Matter::Grass),
        Biome::AutumnWood => either(thicket > -0.05, Matter::ForestFloor, Matter::Grass),
        Biome::Taiga => {
            either(thicket > 0.1, either(patch > 0.0, Matter::ForestFloor, Matter::Moss), Matter::Grass)
        }
        Biome::Marsh => either(ground.height < 0.35 + patch, Matter::Mud, Matter::LushGrass),
        Biome::Rainforest => either(patch > 0.3, Matter::Moss, Matter::LushGrass),
        Biome::Moor => either(patch > -0.22, Matter::Heath, Matter::DryGrass),
        Biome::Savanna => either(patch > -0.45, Matter::DryGrass, Matter::RedSand),
        Biome::Badlands => either(patch < 0.4, Matter::RedSand, Matter::DryGrass),
    }
}
