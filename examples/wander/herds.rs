//! Sheep and deer, which graze, stroll, and run from the fox.

use std::f64::consts::TAU;

use tetravox::Result;
use tetravox::glam::IVec2;
use tetravox::prelude::*;
use tetravox::terrain::Dice;

use crate::beast::Beast;
use crate::breeds::{Breed, DOE, SHEEP, STAG};
use crate::land::{GLADE, GROVE, HEADLAND, Land, MILL, Mesa, STONES, SUMMIT};

/// The stag comes first.
const HERDS: [(&Breed, Mesa, usize); 7] = [
    (&STAG, GLADE, 1),
    (&DOE, GLADE, 3),
    (&DOE, GROVE, 3),
    (&SHEEP, HEADLAND, 4),
    (&SHEEP, STONES, 6),
    (&SHEEP, MILL, 5),
    (&SHEEP, SUMMIT, 3),
];
/// How far one strays from home, in blocks.
const RANGE: f64 = 22.0;
/// Farther from the eye than this, they stand still and are not drawn.
const SIGHT: f64 = 110.0;

pub(crate) struct Animal {
    pub beast: Beast,
    home: DVec3,
    /// How near the fox may come.
    shyness: f64,
    stroll: DVec3,
    /// The seconds until it changes its mind.
    patience: f64,
    /// The share of its speed that it has the breath for.
    breath: f64,
}

pub(crate) struct Herds {
    pub animals: Vec<Animal>,
    dice: Dice,
}

impl Herds {
    pub(crate) fn new(world: &mut World, land: &Land) -> Result<Self> {
        let (mut animals, mut dice) = (Vec::new(), Dice::new(6));
        for (breed, site, count) in HERDS {
            let (model, home) = (breed.model(world)?, site.foot());
            for _ in 0..count {
                let near = site.middle + IVec2::new(dice.below(25) as i32 - 12, -1 - dice.below(16) as i32);
                let feet = land.footing(near).map_or(home, CellPos::corner);
                let beast = Beast::new(breed, &model, feet)?;
                animals.push(Animal {
                    beast,
                    home,
                    shyness: breed.speed * 1.2,
                    stroll: DVec3::ZERO,
                    patience: 0.0,
                    breath: 1.0,
                });
            }
        }
        Ok(Self { animals, dice })
    }

    pub(crate) fn antlers(&self) -> DVec3 {
        self.animals[0].beast.body.drawn_position() + DVec3::Y * 2.4
    }

    pub(crate) fn frame(&mut self, context: &mut Context, fox: DVec3) -> Result<()> {
        for animal in &mut self.animals {
            if animal.beast.body.position().distance(context.view.camera.position) < SIGHT {
                let intent = animal.think(fox, context.seconds(), &mut self.dice);
                animal.beast.is_nosing = intent.direction == DVec3::ZERO;
                animal.beast.walk(&context.world, intent, context.seconds());
                animal.beast.draw(&mut context.extras, context.view.seconds + animal.patience * 0.3)?;
            }
        }
        Ok(())
    }
}

impl Animal {
    fn think(&mut self, fox: DVec3, seconds: f64, dice: &mut Dice) -> Intent {
        let feet = self.beast.body.position();
        let homewards = (self.home - feet).with_y(0.0) / RANGE;
        self.patience -= seconds;
        self.breath = (self.breath + seconds / 120.0).min(1.0);
        if self.patience < 0.0 {
            let way = DVec2::from_angle(dice.between(0.0, TAU));
            let stroll =
                (DVec3::new(way.x, 0.0, way.y) + homewards * homewards.length()).normalize_or_zero() * 0.4;
            self.stroll = if self.stroll == DVec3::ZERO { stroll } else { DVec3::ZERO };
            self.patience = dice.between(2.0, 7.0);
        }
        if feet.distance(fox) < self.shyness {
            (self.stroll, self.patience) = ((feet - fox).with_y(0.0).normalize_or_zero(), 0.8);
            // At the edge of its range it swerves, and so runs in circles.
            let swerve = homewards.cross(DVec3::Y) + homewards * homewards.length();
            self.stroll = (self.stroll + swerve * homewards.length()).normalize_or_zero() * self.breath;
            self.breath = (self.breath - seconds / 12.0).max(0.1);
        }
        let mut intent = Intent::towards(self.stroll);
        intent.jump = self.beast.body.is_swimming();
        intent
    }
}
