//! Random flying, teleporting, editing, undoing, saving and reopening, beside a plain model of the world.
//! `TETRAVOX_SOAK_SECONDS` makes it go on for that long.

use std::collections::HashMap;
use std::path::Path;
use std::time::{Duration, Instant};

use fastrand::Rng;
use tetravox::console::Console;
use tetravox::prelude::*;
use tetravox::render::{Quality, Renderer};
use tetravox::scene::{Shading, Size};
use tetravox::store;

use crate::{GPU, Studio, assert_alike};

const SEED: u64 = 11;
const MATERIALS: [&str; 7] = ["air", "air", "stone", "brick", "glass", "water", "lamp"];
/// Few, so that edits meet older ones.
const PLACES: [[f64; 2]; 5] =
    [[0.0, 0.0], [-95.0, 31.0], [700.0, -320.0], [16_777_216.0, -64.0], [-1e9, 1e9]];

type Blocks = HashMap<CellPos, Block>;

/// What the world should be. Built-in materials have the same handles in every world.
struct Twin {
    untouched: World,
    built: Blocks,
    saved: Blocks,
    /// For each step, the blocks that take it back.
    undo: Vec<Blocks>,
    redo: Vec<Blocks>,
}

impl Twin {
    fn block(&mut self, cell: CellPos) -> Block {
        self.built.get(&cell).copied().unwrap_or_else(|| {
            self.untouched.load(cell.into()).unwrap();
            self.untouched.block(cell).unwrap()
        })
    }

    /// Puts blocks, and gives those that they replace.
    fn exchange(&mut self, blocks: Blocks) -> Blocks {
        let old = blocks.keys().map(|&cell| (cell, self.block(cell))).collect();
        self.built.extend(blocks);
        old
    }

    fn forget_unsaved(&mut self) {
        for cell in Vec::from_iter(self.built.keys().copied()) {
            let block = self.saved.get(&cell).copied();
            self.built.insert(cell, block.unwrap_or_else(|| self.untouched.read_block(cell).unwrap()));
        }
    }
}

/// From opening the file to closing it.
struct Sitting<'a> {
    studio: Studio,
    console: Console,
    twin: &'a mut Twin,
    random: &'a mut Rng,
    eye: DVec3,
}

impl Sitting<'_> {
    fn run(&mut self, line: &str) {
        let outcome = self.console.run(&mut self.studio.world, line, &mut std::io::sink());
        outcome.unwrap_or_else(|error| panic!("{line}: {error}"));
    }

    fn offset(&mut self, most: i32) -> IVec3 {
        IVec3::from_array([(); 3].map(|()| self.random.i32(-most..=most)))
    }

    fn teleport(&mut self) {
        let [x, z] = self.random.choice(PLACES).unwrap();
        self.eye = DVec3::new(x, Hills::new(SEED).height_at(x, z) + 6.0, z);
    }

    fn fill(&mut self) {
        let corner = CellPos::containing(self.eye) + self.offset(14);
        let reach = self.random.choice([0, 0, 2, 9]).unwrap();
        let region = Region::new(corner, corner + self.offset(reach));
        let shape = Shape::from_id(self.random.u16(..)).unwrap_or(Shape::CUBE);
        let names = [(); 2].map(|()| self.random.choice(MATERIALS).unwrap());
        self.run(&format!("fill {} {} {} {} {}", region.min(), region.max(), names[0], shape.id(), names[1]));

        let [material, fill] = crate::materials(&mut self.twin.untouched, names);
        let block = Block::filled(shape, material, fill);
        let old = self.twin.exchange(region.cells().map(|cell| (cell, block)).collect());
        self.twin.undo.push(old);
        self.twin.redo.clear();
    }

    fn save(&mut self) {
        self.run("save");
        self.twin.saved.clone_from(&self.twin.built);
    }

    fn act(&mut self) {
        match self.random.u8(..100) {
            0..3 => self.teleport(),
            3..30 => {
                let step = self.offset(9).as_dvec3();
                self.eye += step * DVec3::new(1.1, 0.2, 1.1);
            }
            30..70 => self.fill(),
            70..87 => {
                let Some(blocks) = self.twin.undo.pop() else { return };
                self.run("undo");
                let undone = self.twin.exchange(blocks);
                self.twin.redo.push(undone);
            }
            87..97 => {
                let Some(blocks) = self.twin.redo.pop() else { return };
                self.run("redo");
                let redone = self.twin.exchange(blocks);
                self.twin.undo.push(redone);
            }
            _ => self.save(),
        }
    }

    /// Waits for nothing, so that the next action meets jobs that are under way.
    fn frame(&mut self) {
        let Studio { world, renderer, view, viewer, .. } = &mut self.studio;
        view.camera.position = self.eye;
        world.move_viewer(*viewer, Area::sphere(self.eye, view.distance));
        world.update();
        renderer.update(world, view);
        for _ in 0..20 {
            let cell = CellPos::containing(self.eye) + self.offset(16);
            let loaded = self.studio.world.block(cell);
            assert!(loaded.is_none_or(|block| block == self.twin.block(cell)), "{cell}");
        }
    }

    /// A renderer that followed every change must draw what a new one does.
    fn compare_pictures(&mut self) {
        let target = self.eye + DVec3::new(1.0, -1.0, 0.4);
        let followed = self.studio.aim(self.eye, target).gpu();
        self.studio.renderer = Renderer::new(GPU.device(), GPU.queue(), &mut self.studio.world, Quality::Low);
        assert_alike(&followed, &self.studio.aim(self.eye, target).gpu(), 2, 0.002);
    }
}

fn sit(path: &Path, twin: &mut Twin, random: &mut Rng) {
    let (mut world, _file) = store::open(path).unwrap();
    for (&cell, &block) in &twin.built {
        world.load(cell.into()).unwrap();
        assert_eq!(world.block(cell), Some(block), "{cell}");
    }
    let saves_itself = random.bool();
    world.set_autosave(saves_itself.then_some(Duration::from_millis(20)));
    let mut studio = Studio::new(world, Quality::Low, Shading::Lit);
    (studio.view.distance, studio.size) = (40.0, Size::new(160, 100).unwrap());
    (twin.undo, twin.redo) = Default::default();

    let mut sitting = Sitting { studio, console: Console::new(), twin, random, eye: DVec3::ZERO };
    sitting.teleport();
    for _ in 0..300 {
        sitting.act();
        sitting.frame();
    }
    sitting.compare_pictures();
    if saves_itself { sitting.save() } else { sitting.twin.forget_unsaved() }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn random_play_agrees_with_a_plain_model() {
    let seconds = std::env::var("TETRAVOX_SOAK_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("soak.tvx");
    drop(store::create(&path, Hills::new(SEED)).unwrap());
    let untouched = World::new(Hills::new(SEED)).unwrap();
    let mut twin = Twin { untouched, built: Blocks::new(), saved: Blocks::new(), undo: vec![], redo: vec![] };

    let (start, mut random, mut sittings) = (Instant::now(), Rng::with_seed(SEED), 0);
    while sittings < 5 || start.elapsed().as_secs() < seconds {
        sit(&path, &mut twin, &mut random);
        sittings += 1;
    }
    assert_eq!(store::check(&path).unwrap().damage, []);
    println!("{sittings} sittings of 300 actions changed {} cells", twin.built.len());
}
