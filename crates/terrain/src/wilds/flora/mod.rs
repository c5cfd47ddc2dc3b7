//! Trees, bushes, logs and rocks: where they stand, and what they grow into.

mod growth;
mod stands;
mod trees;
mod undergrowth;

use glam::{IVec2, IVec3, Vec3Swizzles};

use self::growth::HEADINGS;
pub(super) use self::growth::{Form, Growth, Lump};
pub(super) use self::stands::{canopy, plantings};
pub(super) use self::trees::REACH;
use self::trees::pick;
pub(super) use self::undergrowth::{Tuft, tuft};
use super::palette::{Matter, Palette};
use crate::arithmetic::{lerp, smoothstep};
use crate::random::Rng;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Species {
    Oak,
    Birch,
    Aspen,
    Maple,
    Cherry,
    Willow,
    Acacia,
    Kapok,
    Fig,
    Palm,
    Pine,
    SnowyPine,
    Sapling,
    Snag,
    Cactus,
    Bush(Matter),
    FallenLog,
    Rock(Matter),
    Crag,
    Coral(Matter),
    /// The rest grow in caves, where they have this much room overhead.
    Mushroom(i32),
    Crystals(Matter, i32),
    Dripstone(i32),
}

/// One plant, before it has grown.
#[derive(Clone)]
pub(super) struct Planting {
    pub species: Species,
    /// The corner of the cells that it stands on.
    pub foot: IVec3,
    pub rng: Rng,
}

impl Species {
    /// Its wood, and its foliage if it has any.
    fn matters(self) -> (Matter, Option<Matter>) {
        use Matter::*;
        match self {
            Self::Oak => (Bark, Some(Leaves)),
            Self::Birch => (BirchBark, Some(BirchLeaves)),
            Self::Aspen => (BirchBark, Some(GoldenLeaves)),
            Self::Maple => (Bark, Some(AutumnLeaves)),
            Self::Cherry => (Bark, Some(Blossom)),
            Self::Willow => (Bark, Some(WillowLeaves)),
            Self::Acacia => (Bark, Some(AcaciaLeaves)),
            Self::Kapok | Self::Fig | Self::Palm => (Bark, Some(JungleLeaves)),
            Self::Pine | Self::Sapling => (Bark, Some(PineLeaves)),
            Self::SnowyPine => (Bark, Some(SnowyLeaves)),
            Self::Snag => (Bark, None),
            Self::FallenLog => (Log, None),
            Self::Crag => (Stone, Some(Stone)),
            Self::Cactus => (Cactus, None),
            Self::Bush(matter) | Self::Rock(matter) | Self::Coral(matter) => (matter, Some(matter)),
            Self::Mushroom(_) => (MushroomStem, Some(Glowcap)),
            Self::Crystals(matter, _) => (matter, None),
            Self::Dripstone(_) => (Limestone, None),
        }
    }
}

impl Planting {
    pub(super) fn grow(&self, palette: &Palette) -> Growth {
        let ((wood, foliage), rng) = (self.species.matters(), &mut self.rng.clone());
        let mut growth =
            Growth::new(self.foot, palette[wood], foliage.map(|matter| palette[matter]).unwrap_or_default());
        let (tree, foot) = (&mut growth, self.foot);
        match self.species {
            Species::Oak => trees::broadleaf(tree, &trees::OAK, rng),
            Species::Birch | Species::Aspen => trees::broadleaf(tree, &trees::BIRCH, rng),
            Species::Maple => trees::broadleaf(tree, &trees::MAPLE, rng),
            Species::Cherry | Species::Fig | Species::Snag => trees::broadleaf(tree, &trees::CHERRY, rng),
            Species::Acacia => trees::broadleaf(tree, &trees::ACACIA, rng),
            Species::Kapok => trees::broadleaf(tree, &trees::KAPOK, rng),
            Species::Willow => trees::broadleaf(tree, &trees::WILLOW, rng),
            Species::Pine | Species::SnowyPine => trees::conifer(tree, 1.0, rng),
            Species::Sapling => trees::conifer(tree, 0.42, rng),
            Species::Palm => trees::palm(tree, rng),
            Species::Cactus => trees::cactus(tree, rng),
            Species::Bush(_) | Species::Coral(_) => trees::bush(tree, rng),
            Species::Rock(_) => {
                trees::rock(tree, 2.3 + 2.4 * rng.between(0.0, 1.0) * rng.between(0.0, 1.0), 0.9, rng)
            }
            Species::Crag => trees::rock(tree, rng.between(2.8, 4.0), 1.7, rng),
            Species::FallenLog => {
                let (along, length) = lie_of_log(rng);
                trees::fallen(tree, along, length, rng);
            }
            Species::Mushroom(room) => trees::mushroom(tree, room, rng),
            Species::Crystals(_, room) => {
                if room > 11 {
                    trees::spike(tree, foot + IVec3::Y * room, IVec3::NEG_Y, pick(rng, &(0..4)), &[(0, 3)]);
                }
                trees::spike(tree, foot, IVec3::Y, pick(rng, &(2..7)), &[(0, 3 + rng.below(2) as u8)]);
                for out in HEADINGS.into_iter().take(pick(rng, &(2..5)) as usize) {
                    let foot = foot + out * 2 + out.cross(IVec3::Y) * pick(rng, &(0..2));
                    trees::spike(tree, foot, IVec3::Y, pick(rng, &(0..3)), &[(0, 2)]);
                }
            }
            Species::Dripstone(room) => {
                for (foot, along) in [(foot, IVec3::Y), (foot + IVec3::Y * room, IVec3::NEG_Y)] {
                    trees::spike(
                        tree,
                        foot,
                        along,
                        pick(rng, &(2..room / 2 + 2)),
                        &[(2, 2), (1, 2), (1, 1), (0, 2)],
                    );
                }
            }
        }
        if self.species == Species::Willow {
            hang_curtains(tree, rng);
        }
        growth
    }

    /// A trunk needs level ground, since a cell cannot hold both it and a slope. This gives the height that the ground
    /// has at a corner once the plant has levelled it.
    pub(super) fn footing(&self) -> Option<([IVec2; 2], impl Fn(IVec2, f64) -> f64 + use<>)> {
        let (foot, height) = (self.foot.xz(), f64::from(self.foot.y));
        let (end, radius) = match self.species {
            Species::FallenLog => {
                let (along, length) = lie_of_log(&mut self.rng.clone());
                (foot + along.xz() * (length - 1), 1)
            }
            Species::Oak | Species::Kapok | Species::Willow | Species::Pine | Species::SnowyPine => (foot, 2),
            Species::Bush(_) | Species::Rock(_) | Species::Coral(_) => return None,
            _ => (foot, 1),
        };
        let (min, max) = (foot.min(end), foot.max(end));
        let level = move |corner: IVec2, ground: f64| {
            let distance = (min - corner).max(corner - max).max(IVec2::ZERO).as_dvec2().length();
            lerp(height, ground, smoothstep(f64::from(radius) + 0.45, f64::from(radius) + 2.9, distance))
        };
        Some(([min - radius - 2, max + radius + 2], level))
    }
}

/// The entry of a table of shares that a number falls on, when the shares are laid end to end from 0.
#[inline]
pub(super) fn pick_weighted<T: Copy>(shares: &[(T, f64)], mut number: f64) -> Option<T> {
    let found = shares.iter().find(|(_, share)| {
        number -= share;
        number < 0.0
    });
    found.map(|&(entry, _)| entry)
}

fn lie_of_log(rng: &mut Rng) -> (IVec3, i32) {
    (HEADINGS[rng.below(4)], pick(rng, &(6..10)))
}

/// Strands that hang from the rim of each tuft.
fn hang_curtains(tree: &mut Growth, rng: &mut Rng) {
    for lump in tree.lumps.clone() {
        let out = (lump.middle - tree.foot.as_dvec3()).with_y(0.0).normalize_or_zero();
        let length = rng.between(2.0, 3.6);
        tree.lump(
            Form::Ball,
            lump.middle + out * (lump.radius - 1.0) - glam::DVec3::Y * (length - 0.8),
            1.3,
            length,
        );
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    fn grown(species: Species) -> Vec<Growth> {
        let palette = Palette::bind(&mut tetravox_materials::builtin()).unwrap();
        (0..300)
            .map(|seed| Planting { species, foot: IVec3::ZERO, rng: Rng::new(seed) }.grow(&palette))
            .collect()
    }

    /// A column would cut off what reaches farther.
    #[test]
    fn nothing_outgrows_its_reach() {
        use Species::*;
        let others = [
            Palm,
            Pine,
            Cactus,
            FallenLog,
            Crag,
            Rock(Matter::Stone),
            Mushroom(30),
            Crystals(Matter::Crystal, 30),
        ];
        for species in [Oak, Birch, Maple, Cherry, Willow, Acacia, Kapok].into_iter().chain(others) {
            for growth in grown(species) {
                let lumps =
                    growth.lumps.iter().flat_map(Lump::bounds).map(|corner| (corner.abs() + 0.6).as_ivec3());
                let mut cells = lumps.chain(growth.pieces.iter().map(|(cell, _)| cell.abs()));
                assert!(cells.all(|cell| cell.xz().max_element() <= REACH), "{species:?}");
            }
        }
    }

    #[test]
    fn no_two_trees_are_alike() {
        for species in [Species::Oak, Species::Birch, Species::Acacia, Species::Pine] {
            let form = |growth: Growth| {
                let lumps =
                    growth.lumps.iter().flat_map(Lump::bounds).map(|corner| corner.round().as_ivec3());
                Vec::from_iter(lumps.chain(growth.pieces.iter().map(|&(cell, _)| cell)))
            };
            assert_eq!(
                HashSet::<_>::from_iter(grown(species).into_iter().map(form)).len(),
                300,
                "{species:?}"
            );
        }
    }
}
