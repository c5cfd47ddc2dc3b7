//! Sounds, made from sines and noise. Each ember hums where it lies, so it can be found by ear.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use tetravox::Result;
use tetravox::prelude::*;
use tetravox::sound::{Sound, Speakers, Voice};
use tetravox::terrain::Dice;

use crate::herds::Herds;
use crate::land::{MIDDLE, SEA};
use crate::quest::Quest;

const RATE: u32 = 22_050;

pub(crate) struct Sounds {
    pub speakers: Speakers,
    hum: Sound,
    chime: Sound,
    bleat: Sound,
    surf: Voice,
    /// By the ember's tale.
    hums: BTreeMap<&'static str, Voice>,
    found: usize,
    next_bleat: f64,
    dice: Dice,
}

impl Sounds {
    pub(crate) fn new(mut speakers: Speakers, quest: &Quest) -> Result<Self> {
        let (mut dice, mut smooth) = (Dice::new(8), 0.0);
        let surf = synthesise(7.0, |time| {
            smooth += 0.12 * (dice.between(-1.0, 1.0) as f32 - smooth);
            smooth * (0.25 + (time * PI / 7.0).sin().powi(4))
        })?;
        // Whole numbers of waves, so that it loops without a click.
        let hum = synthesise(2.0, |time| {
            [440.0, 442.0, 660.0, 881.5].iter().map(|&pitch| 0.12 * sine(pitch, time)).sum()
        })?;
        let chime = synthesise(2.0, |time| {
            let note = |(pitch, start): (f32, f32)| {
                let age = (time - start).max(0.0);
                0.18 * sine(pitch, age) * (-3.5 * age).exp()
            };
            [(880.0, 0.0), (1109.0, 0.1), (1319.0, 0.2), (1760.0, 0.3)].map(note).iter().sum()
        })?;
        let bleat = synthesise(0.6, |time| {
            let voice: f32 = [1.0, 2.0, 3.0, 4.0].map(|overtone| sine(290.0 * overtone, time)).iter().sum();
            0.1 * voice * (0.65 + 0.35 * sine(11.0, time)) * (time * PI / 0.6).sin()
        })?;
        Ok(Self {
            surf: speakers.play_at(&surf.looping().with_reach(140.0), DVec3::ZERO),
            speakers,
            hum: hum.looping().with_reach(70.0),
            chime,
            bleat: bleat.with_reach(80.0),
            hums: BTreeMap::new(),
            found: found(quest),
            next_bleat: 0.0,
            dice,
        })
    }

    pub(crate) fn follow(&mut self, view: &View, quest: &Quest, herds: &mut Herds) {
        let mut silenced = std::mem::take(&mut self.hums);
        for ember in quest.open().filter(|find| find.is_ember()) {
            let voice =
                silenced.remove(ember.tale).unwrap_or_else(|| self.speakers.play_at(&self.hum, ember.place));
            self.speakers.move_to(voice, ember.place);
            self.hums.insert(ember.tale, voice);
        }
        silenced.into_values().for_each(|voice| self.speakers.stop(voice));
        if std::mem::replace(&mut self.found, found(quest)) < self.found {
            self.speakers.play(&self.chime);
        }
        if view.seconds > self.next_bleat {
            let mut animals = herds.simulation.entities();
            let chosen = self.dice.below(animals.len().max(1));
            if let Some(animal) = animals.iter_mut().nth(chosen) {
                self.speakers.play_at(&self.bleat, animal.body.position());
            }
            self.next_bleat = view.seconds + self.dice.between(0.5, 2.5);
        }
        let eye = view.camera.position;
        let coast = MIDDLE + (DVec2::new(eye.x, eye.z) - MIDDLE).normalize_or_zero() * 135.0;
        self.speakers.move_to(self.surf, [coast.x, SEA.into(), coast.y]);
        self.speakers.listen(&view.camera);
    }
}

fn found(quest: &Quest) -> usize {
    quest.embers() + quest.shells().0 + usize::from(quest.is_lit())
}

fn sine(pitch: f32, time: f32) -> f32 {
    (TAU * pitch * time).sin()
}

fn synthesise(seconds: f32, wave: impl FnMut(f32) -> f32) -> Result<Sound> {
    let times = (0..(seconds * RATE as f32) as u32).map(|sample| sample as f32 / RATE as f32);
    Ok(Sound::from_samples(RATE, times.map(wave))?)
}
