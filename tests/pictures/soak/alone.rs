//! One player flies, teleports, builds with shapes, folds and props, undoes, saves and reopens.

use std::path::Path;
use std::time::Duration;

use fastrand::Rng;
use tetravox::edit::Editor;
use tetravox::prelude::*;
use tetravox::store;

use super::model::{Blocks, Builder, Model, Recipe};
use super::{SEED, offset, repeat};
use crate::Studio;

const MATERIALS: [&str; 7] = ["air", "air", "stone", "brick", "glass", "water", "lamp"];
/// Few, so that edits meet older ones.
const PLACES: [[f64; 2]; 5] =
    [[0.0, 0.0], [-95.0, 31.0], [700.0, -320.0], [16_777_216.0, -64.0], [-1e9, 1e9]];

/// From opening the file to closing it.
struct Session<'a> {
    studio: Studio,
    builder: Builder,
    model: &'a mut Model,
    /// What the file should hold.
    saved: Blocks,
    random: &'a mut Rng,
    eye: DVec3,
}

impl Session<'_> {
    fn teleport(&mut self) {
        let [x, z] = self.random.choice(PLACES).unwrap();
        self.eye = DVec3::new(x, Hills::new(SEED).height_at(x, z) + 6.0, z);
    }

    fn fill(&mut self) {
        let corner = CellPos::containing(self.eye) + offset(self.random, 14);
        let recipe = Recipe::random(self.random, &MATERIALS);
        let largest = if matches!(recipe, Recipe::Prop(..)) { 2 } else { 9 };
        let reach = self.random.choice([0, 0, 2, largest]).unwrap();
        let region = Region::new(corner, corner + offset(self.random, reach));
        self.builder.fill(&mut self.studio.world, self.model, region, recipe);
    }

    fn save(&mut self) {
        self.studio.world.save().unwrap();
        self.saved.clone_from(&self.model.built);
    }

    fn forget_unsaved(&mut self) {
        for cell in Vec::from_iter(self.model.built.keys().copied()) {
            let block = self.saved.get(&cell).copied().unwrap_or_else(|| self.model.generated(cell));
            self.model.built.insert(cell, block);
        }
    }

    fn act(&mut self) {
        match self.random.u8(..100) {
            0..3 => self.teleport(),
            3..30 => self.eye += offset(self.random, 9).as_dvec3() * DVec3::new(1.1, 0.2, 1.1),
            30..70 => self.fill(),
            70..87 => self.builder.undo(&mut self.studio.world, self.model),
            87..97 => self.builder.redo(&mut self.studio.world, self.model),
            _ => self.save(),
        }
    }

    fn frame(&mut self) {
        self.studio.stream_around(self.eye);
        for _ in 0..20 {
            let cell = CellPos::containing(self.eye) + offset(self.random, 16);
            assert!(self.model.agrees(&self.studio.world, cell), "{cell}");
        }
    }
}

fn play(path: &Path, model: &mut Model, random: &mut Rng) {
    let (mut world, _file) = store::open(path).unwrap();
    model.assert_all_in(&mut world);
    let saves_itself = random.bool();
    world.set_autosave(saves_itself.then_some(Duration::from_millis(20)));

    let (studio, builder, saved) = (Studio::small(world), Builder::new(Editor::new()), model.built.clone());
    let mut session = Session { studio, builder, model, saved, random, eye: DVec3::ZERO };
    session.teleport();
    for _ in 0..300 {
        session.act();
        session.frame();
    }
    session.studio.assert_draws_as_new(session.eye, session.eye + DVec3::new(1.0, -1.0, 0.4));
    if saves_itself { session.save() } else { session.forget_unsaved() }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn random_play_agrees_with_a_plain_model() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soak.tvx");
    drop(store::create(&path, Hills::new(SEED)).unwrap());
    let mut model = Model::new(Hills::new(SEED));
    let sessions = repeat(4, |random| play(&path, &mut model, random));
    assert_eq!(store::check(&path).unwrap().damage, []);
    println!("{sessions} sessions of 300 actions changed {} cells", model.built.len());
}
