//! Which trees stand where, on a jittered grid.

use glam::{DVec2, IVec2, Vec3Swizzles};

use super::Species::{self, *};
use super::{Planting, pick_weighted};
use crate::arithmetic::{smoothstep, tiles};
use crate::random::Rng;
use crate::wilds::biome::Biome;
use crate::wilds::continent::Continent;
use crate::wilds::land::earthworks::YARD;
use crate::wilds::land::{Habitat, Sample};
use crate::wilds::palette::Matter;

/// Each square of this side has one site.
const SQUARE: i32 = 8;
/// How far a tree may stand inside another biome.
const SCATTER: f64 = 55.0;

/// The share of sites that each species takes.
type Stand = &'static [(Species, f64)];

fn stand(ground: &Sample, habitat: &Habitat) -> Stand {
    let is_warm = habitat.climate.warmth > 0.3;
    let is_by_water = ground.shore.distance < 14.0 || habitat.climate.is_coast && ground.height < 4.5;
    match habitat.biome {
        Biome::Sea if is_warm && ground.height > -16.0 => {
            &[(Coral(Matter::Coral), 0.16), (Coral(Matter::YellowCoral), 0.1)]
        }
        Biome::Sea => &[(Rock(Matter::Stone), 0.04)],
        biome if is_by_water && (biome.is_arid() || biome == Biome::Rainforest) => {
            &[(Palm, 0.36), (Bush(Matter::JungleLeaves), 0.12), (Rock(Matter::Limestone), 0.03)]
        }
        Biome::Meadow if ground.shore.distance < 14.0 => {
            &[(Willow, 0.1), (Birch, 0.08), (Bush(Matter::Leaves), 0.1), (Rock(Matter::Stone), 0.05)]
        }
        Biome::Meadow if ground.patch.x > 0.3 => {
            &[(Oak, 0.13), (Birch, 0.14), (Bush(Matter::Leaves), 0.14), (Cherry, 0.02)]
        }
        Biome::Meadow => &[(Oak, 0.012), (Bush(Matter::Leaves), 0.022), (Rock(Matter::Stone), 0.014)],
        Biome::Forest => &[
            (Oak, 0.25),
            (Birch, 0.13),
            (Bush(Matter::Leaves), 0.15),
            (FallenLog, 0.05),
            (Rock(Matter::Moss), 0.02),
            (Rock(Matter::Stone), 0.02),
        ],
        Biome::AutumnWood => &[
            (Maple, 0.21),
            (Aspen, 0.2),
            (Pine, 0.025),
            (Bush(Matter::AutumnLeaves), 0.09),
            (FallenLog, 0.04),
            (Rock(Matter::Stone), 0.03),
        ],
        Biome::BlossomGrove => {
            &[(Cherry, 0.17), (Birch, 0.05), (Bush(Matter::Leaves), 0.06), (Rock(Matter::Limestone), 0.025)]
        }
        Biome::Marsh => {
            &[(Willow, 0.17), (Snag, 0.03), (Bush(Matter::WillowLeaves), 0.09), (FallenLog, 0.03)]
        }
        Biome::Taiga => {
            &[(Pine, 0.36), (Sapling, 0.11), (Birch, 0.025), (FallenLog, 0.04), (Rock(Matter::Granite), 0.05)]
        }
        Biome::Snowfield => &[(SnowyPine, 0.2), (Snag, 0.008), (Rock(Matter::Granite), 0.035)],
        Biome::Moor => &[
            (Rock(Matter::Granite), 0.055),
            (Bush(Matter::GoldenLeaves), 0.02),
            (Birch, 0.012),
            (Sapling, 0.012),
            (Snag, 0.003),
        ],
        Biome::Savanna => {
            &[(Acacia, 0.04), (Bush(Matter::AcaciaLeaves), 0.035), (Rock(Matter::Sandstone), 0.012)]
        }
        Biome::Desert => &[(Cactus, 0.06), (Rock(Matter::RedRock), 0.02), (Snag, 0.003)],
        Biome::Badlands => &[
            (Cactus, 0.035),
            (Rock(Matter::RedRock), 0.035),
            (Snag, 0.006),
            (Bush(Matter::AcaciaLeaves), 0.02),
        ],
        Biome::Rainforest => {
            &[(Kapok, 0.19), (Fig, 0.13), (Palm, 0.1), (Bush(Matter::JungleLeaves), 0.2), (FallenLog, 0.03)]
        }
        Biome::Alpine if habitat.under_snow > 90.0 => &[(Sapling, 0.08), (Rock(Matter::Granite), 0.06)],
        Biome::Alpine => &[(Rock(Matter::Granite), 0.035)],
    }
}

/// What chance puts on some ground.
fn choose(ground: &Sample, habitat: &Habitat, rng: &mut Rng) -> Option<Species> {
    // Thickets and glades.
    let number = rng.between(0.0, 1.0) / (0.2 + 0.95 * smoothstep(-0.45, 0.25, ground.patch.x));
    let species = pick_weighted(stand(ground, habitat), number)?;
    let (steepest, wettest) = match species {
        Rock(_) | Coral(_) => (1.1, -100.0),
        FallenLog => (0.22, 14.0),
        Pine | SnowyPine | Sapling | Bush(_) => (1.1, 5.5),
        _ => (0.95, 5.5),
    };
    let is_above_sea = ground.height > if habitat.biome == Biome::Marsh { 0.4 } else { 1.3 };
    let has_room = match species {
        Bush(_) | Rock(_) | Cactus | Sapling => ground.clearance.least() > 4.0,
        FallenLog => ground.clearance.is_untouched(),
        _ => ground.clearance.road > 4.0 && ground.clearance.pad == YARD,
    };
    let suits = ground.slope < steepest && ground.shore.distance > wettest && (is_above_sea || wettest < 0.0);
    (suits && has_room).then_some(species)
}

/// All that stands on the land from one corner to another, in one fixed order.
pub(crate) fn plantings(continent: &Continent, [min, max]: [IVec2; 2]) -> impl Iterator<Item = Planting> {
    tiles(min, max, IVec2::splat(SQUARE)).filter_map(move |square| {
        let rng = &mut continent.tree_sites.rng(square.x, square.y);
        let foot = square * SQUARE + IVec2::from([(); 2].map(|()| 1 + rng.below(SQUARE as usize - 2) as i32));
        let foot = Some(foot).filter(|foot| foot.cmpge(min).all() && foot.cmple(max).all())?;
        let ground = continent.land.sample(foot.as_dvec2());
        let scatter = DVec2::new(rng.between(-SCATTER, SCATTER), rng.between(-SCATTER, SCATTER));
        let species = choose(&ground, &continent.land.habitat(&ground, scatter), rng)?;
        let foot = foot.extend(ground.height.round() as i32).xzy();
        let is_undermined = continent.caves(foot.xz()).iter().any(|caves| caves.is_near_mouth(foot));
        (!is_undermined).then(|| Planting { species, foot, rng: rng.clone() })
    })
}

/// The foliage over some ground and its height, where trees are too small to tell apart.
pub(crate) fn canopy(ground: &Sample, habitat: &Habitat, rng: &mut Rng) -> Option<(Matter, f64)> {
    // A crown covers several sites.
    (0..5).find_map(|_| {
        let species = choose(ground, habitat, rng)?;
        let height = match species {
            Kapok => 22.0,
            Oak | Birch | Aspen | Maple | Pine | SnowyPine => 13.0,
            Cherry | Willow | Acacia | Fig | Palm => 8.0,
            _ => return None,
        };
        Some((species.matters().1?, height))
    })
}
