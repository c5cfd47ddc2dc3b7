//! What grows and glows in caves.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::{CaveSystem, Cavern, HEXAGON, MOUTH};
use crate::random::Rng;
use crate::wilds::flora::{Planting, Species};
use crate::wilds::land::Land;
use crate::wilds::palette::Matter;
use crate::wilds::palette::Plant::{self, *};

/// A cavern has a large growth for about this much of its floor.
const AREA_EACH: f64 = 36.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Theme {
    Geode,
    Fungal,
    /// Dripstone, moss and glowing vines.
    Grotto,
    Tunnel,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Place {
    Floor,
    Ceiling,
}

impl Theme {
    pub(super) fn choose(rng: &mut Rng) -> Self {
        [Self::Geode, Self::Fungal, Self::Grotto][rng.below(3)]
    }

    pub(crate) fn of(cavern: Option<&Cavern>) -> Self {
        cavern.map_or(Self::Tunnel, |cavern| cavern.theme)
    }

    /// The materials of its walls and its floor. `patch` is a noise.
    pub(crate) fn matters(self, patch: f64) -> [Matter; 2] {
        match self {
            Self::Geode => [Matter::Stone, if patch > 0.1 { Matter::Scree } else { Matter::Limestone }],
            Self::Fungal => [Matter::Stone, if patch > -0.2 { Matter::Moss } else { Matter::Clay }],
            Self::Grotto => [Matter::Limestone, if patch > 0.0 { Matter::Moss } else { Matter::Limestone }],
            Self::Tunnel => [Matter::Stone, if patch > 0.15 { Matter::Moss } else { Matter::Scree }],
        }
    }

    /// The share of cells that each prop takes.
    pub(crate) fn props(self, place: Place) -> &'static [(Plant, f64)] {
        match (self, place) {
            (Self::Geode, Place::Floor) => &[(CrystalCluster, 0.035), (Stalagmite, 0.015), (Pebbles, 0.02)],
            (Self::Geode, Place::Ceiling) => &[(CrystalCluster, 0.025), (Stalagmite, 0.02)],
            (Self::Fungal, Place::Floor) => {
                &[(Glowshroom, 0.035), (LushTuft, 0.14), (Fern, 0.03), (BrownMushroom, 0.012)]
            }
            (Self::Fungal, Place::Ceiling) => &[(GlowVine, 0.02), (Vine, 0.03)],
            (Self::Grotto, Place::Floor) => {
                &[(Stalagmite, 0.04), (Fern, 0.035), (Glowshroom, 0.022), (CrystalCluster, 0.012)]
            }
            (Self::Grotto, Place::Ceiling) => &[(GlowVine, 0.06), (Stalagmite, 0.07)],
            (Self::Tunnel, Place::Floor) => {
                &[(Glowshroom, 0.011), (Stalagmite, 0.012), (CrystalCluster, 0.003), (Pebbles, 0.015)]
            }
            (Self::Tunnel, Place::Ceiling) => &[(Stalagmite, 0.04), (GlowVine, 0.007)],
        }
    }
}

/// The crystals, giant mushrooms and dripstone of all the caverns.
pub(super) fn plantings(caves: &CaveSystem, rng: &mut Rng) -> Vec<Planting> {
    let mut plantings = Vec::<Planting>::new();
    for cavern in &caves.caverns {
        for _ in 0..(3.0 * cavern.radii.x * cavern.radii.z / AREA_EACH) as i32 {
            let step = DVec2::new(rng.between(-1.0, 1.0), rng.between(-1.0, 1.0)) * cavern.radii.xz();
            let point = (cavern.middle + step.extend(0.0).xzy()).round();
            let clear = |way: f64| {
                (0..30)
                    .take_while(|&far| caves.distance(point + DVec3::Y * way * f64::from(far)) < 0.0)
                    .count()
            };
            let (down, up) = (clear(-1.0) as i32, clear(1.0) as i32);
            let (foot, room) = (point.as_ivec3().with_y(point.y as i32 + 1 - down), down + up - 1);
            if room < 7 || plantings.iter().any(|other| other.foot.distance_squared(foot) < 42) {
                continue;
            }
            let species = match cavern.theme {
                Theme::Geode if rng.chance(0.85) => {
                    Species::Crystals([Matter::Amethyst, Matter::Crystal][rng.below(2)], room)
                }
                Theme::Fungal if rng.chance(0.7) => Species::Mushroom(room),
                Theme::Grotto if rng.chance(0.3) => Species::Crystals(Matter::Crystal, room),
                _ => Species::Dripstone(room),
            };
            plantings.push(Planting { species, foot, rng: rng.lattice().rng(0, 0) });
        }
    }
    plantings
}

/// Boulders that mark the mouth from afar.
pub(super) fn rocks_at_mouth(caves: &CaveSystem, land: &Land, rng: &mut Rng) -> Vec<Planting> {
    let rock = |way: DVec2| {
        let ground = land.sample((caves.mouth.xz() + way * (MOUTH + rng.between(2.5, 4.5))).round());
        let foot = ground.point.extend(ground.height).xzy();
        let has_room = caves.distance(foot) > 1.0 && ground.clearance.least() > 5.0;
        has_room.then(|| Planting {
            species: Species::Crag,
            foot: foot.as_ivec3(),
            rng: rng.lattice().rng(0, 0),
        })
    };
    HEXAGON.into_iter().filter_map(rock).collect()
}
