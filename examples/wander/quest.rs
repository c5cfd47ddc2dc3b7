//! What there is to find, and what has been found. That is kept in the world's file.

use std::collections::BTreeSet;
use std::f64::consts::TAU;

use tetravox::Result;
use tetravox::prelude::*;

use crate::land::{GLADE, GROVE, HEADLAND, ISLET, Land, MIDDLE, MILL, Mesa, STONES, SUMMIT, WRECK};
use crate::landmarks::LAMP;

/// Each ember's site, and what is told when it is found.
pub(crate) const EMBERS: [(Mesa, &str); 7] = [
    (STONES, "The old stones kept it out of the wind."),
    (WRECK, "This ship came in on a night with no light."),
    (GROVE, "It was asleep under the blossom."),
    (ISLET, "Whoever built here had a fire to tend, too."),
    (SUMMIT, "From up here, there is a sail on the horizon."),
    (GLADE, "The white stag had only borrowed it."),
    (MILL, "The miller will miss the warmth."),
];
const SHELLS: i32 = 12;
const FOUND: &str = "wander.found.";
const PLACE: &str = "wander.place";
const LIT: &str = "lighthouse";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Ember,
    /// The ember that the stag runs about with.
    CarriedEmber,
    Shell,
    Lighthouse,
}

pub(crate) struct Find {
    name: String,
    pub kind: Kind,
    pub place: DVec3,
    pub tale: &'static str,
}

impl Find {
    pub(crate) fn is_ember(&self) -> bool {
        matches!(self.kind, Kind::Ember | Kind::CarriedEmber)
    }

    fn reach(&self) -> f64 {
        match self.kind {
            Kind::Ember | Kind::Shell => 1.6,
            Kind::CarriedEmber => 3.0,
            Kind::Lighthouse => 7.5,
        }
    }
}

pub(crate) struct Quest {
    pub finds: Vec<Find>,
    found: BTreeSet<String>,
}

impl Quest {
    pub(crate) fn load(world: &World, land: &Land) -> Result<Self> {
        let embers = EMBERS.into_iter().enumerate().map(|(number, (site, tale))| {
            let kind = if site.middle == GLADE.middle { Kind::CarriedEmber } else { Kind::Ember };
            Find { name: format!("ember{number}"), kind, place: site.foot() + DVec3::Y, tale }
        });
        let shells = (0..SHELLS).filter_map(|number| {
            let place = land.beach_near(
                MIDDLE + 150.0 * DVec2::from_angle(TAU * f64::from(number) / f64::from(SHELLS)),
            )?;
            Some(Find {
                name: format!("shell{number}"),
                kind: Kind::Shell,
                place,
                tale: "A shell, for the keeper's windowsill.",
            })
        });
        let place = HEADLAND.cell([LAMP[0], 0, LAMP[2]]).corner();
        let lighthouse = Find { name: LIT.into(), kind: Kind::Lighthouse, place, tale: "" };
        let found = world.data_keys(FOUND)?.iter().map(|key| key[FOUND.len()..].to_owned()).collect();
        Ok(Self { finds: embers.chain(shells).chain([lighthouse]).collect(), found })
    }

    /// What can be found now. The lighthouse waits for all of the embers.
    pub(crate) fn open(&self) -> impl Iterator<Item = &Find> {
        let has_all = self.embers() == EMBERS.len();
        self.finds.iter().filter(move |find| {
            !self.found.contains(&find.name) && (has_all || find.kind != Kind::Lighthouse)
        })
    }

    /// Where the fox's nose leads: to the nearest ember, then to the lighthouse, and then to the shells.
    pub(crate) fn scent(&self, from: DVec3) -> Option<DVec3> {
        let nearest =
            self.open().min_by_key(|find| (find.kind == Kind::Shell, find.place.distance(from) as u32));
        nearest.map(|find| find.place)
    }

    pub(crate) fn embers(&self) -> usize {
        self.finds.iter().filter(|find| find.is_ember() && self.found.contains(&find.name)).count()
    }

    /// How many have been found, and how many there are.
    pub(crate) fn shells(&self) -> (usize, usize) {
        let shells = self.finds.iter().filter(|find| find.kind == Kind::Shell);
        (shells.clone().filter(|find| self.found.contains(&find.name)).count(), shells.count())
    }

    pub(crate) fn is_lit(&self) -> bool {
        self.found.contains(LIT)
    }

    /// Takes what is within reach of the fox, if anything is.
    pub(crate) fn take(&mut self, world: &mut World, fox: DVec3) -> Result<Option<(Kind, &'static str)>> {
        let Some(find) = self.open().find(|find| find.place.distance(fox) < find.reach()) else {
            return Ok(None);
        };
        let (name, taken) = (find.name.clone(), (find.kind, find.tale));
        world.set_data(format!("{FOUND}{name}"), []);
        self.found.insert(name);
        save_place(world, fox);
        if self.is_lit() {
            let fire = world.material("fire")?;
            world.fill(lamp(), fire)?;
        }
        Ok(Some(taken))
    }

    pub(crate) fn forget(&mut self, world: &mut World) -> Result<()> {
        std::mem::take(&mut self.found).iter().for_each(|name| world.remove_data(format!("{FOUND}{name}")));
        world.remove_data(PLACE);
        let glass = world.material("glass")?;
        world.fill(lamp(), glass)?;
        Ok(())
    }
}

pub(crate) fn lamp() -> Region {
    Region::new(HEADLAND.cell(LAMP) + IVec3::NEG_ONE, HEADLAND.cell(LAMP) + IVec3::Y)
}

pub(crate) fn save_place(world: &mut World, feet: DVec3) {
    world.set_data(PLACE, feet.to_array().map(f64::to_le_bytes).concat());
}

/// Where the fox was left, if it has set out.
pub(crate) fn saved_place(world: &World) -> Result<Option<DVec3>> {
    let bytes = world.data(PLACE)?.unwrap_or_default();
    let numbers = <[[u8; 8]; 3]>::try_from(bytes.as_chunks().0).ok();
    Ok(numbers.map(|numbers| numbers.map(f64::from_le_bytes).into()))
}
