//! A generator and a store that stall on every call, for as long as the test plays.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use tetravox::chunk::{ColumnPos, MaterialError};
use tetravox::console::Console;
use tetravox::edit::{Action, Editor};
use tetravox::glam::IVec2;
use tetravox::prelude::*;
use tetravox::render::{Extras, Quality, Target};
use tetravox::scene::Shading;
use tetravox::world::{Batch, BoxError, Store, Surface};

use crate::{GPU, Studio, assert_alike, color_target};

/// A frame that waited for a call would never end, so after this long the call gives up and the test fails.
const LONGEST_STALL: Duration = Duration::from_secs(120);

#[derive(Default)]
struct Gate {
    is_shut: Mutex<bool>,
    opened: Condvar,
    stalled_calls: AtomicUsize,
    has_timed_out: AtomicBool,
}

impl Gate {
    fn set_shut(&self, is_shut: bool) {
        *self.is_shut.lock().unwrap() = is_shut;
        self.opened.notify_all();
    }

    fn pass<T>(&self, value: T) -> T {
        let is_shut = self.is_shut.lock().unwrap();
        self.stalled_calls.fetch_add((*is_shut).into(), Ordering::Relaxed);
        let (mut is_shut, wait) =
            self.opened.wait_timeout_while(is_shut, LONGEST_STALL, |is_shut| *is_shut).unwrap();
        *is_shut = false;
        self.has_timed_out.fetch_or(wait.timed_out(), Ordering::Relaxed);
        value
    }
}

/// Flat land, and a store that holds one value and takes any save.
#[derive(Clone)]
struct Slow(Arc<Gate>, Block);

impl Generator for Slow {
    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        materials.get("stone").map(|stone| self.1 = stone.into())
    }

    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        self.0.pass(Ok(Chunk::uniform(if position.y < 0 { self.1 } else { Block::AIR })))
    }

    fn skyline(&self, _: ColumnPos) -> RangeInclusive<i32> {
        self.0.pass(-256..=255)
    }

    fn overview(&self, _: IVec2, _: i32, side: i32) -> Option<Vec<Surface>> {
        self.0.pass(Some(vec![Surface::new(0.0, self.1.material(), self.1.material()); side.pow(2) as usize]))
    }
}

impl Store for Slow {
    fn bind(&mut self, _: &mut Materials) -> Result<(), BoxError> {
        Ok(())
    }

    fn load(&self, _: ChunkPos) -> Result<Option<Chunk>, BoxError> {
        self.0.pass(Ok(None))
    }

    fn saved_in(&self, _: ColumnPos) -> Result<Vec<i32>, BoxError> {
        self.0.pass(Ok(Vec::new()))
    }

    fn data(&self, key: &str) -> Result<Option<Vec<u8>>, BoxError> {
        self.0.pass(Ok((key == "score").then(|| b"7".into())))
    }

    fn data_keys(&self, prefix: &str) -> Result<Vec<String>, BoxError> {
        self.0.pass(Ok(Vec::from_iter("score".starts_with(prefix).then(|| "score".into()))))
    }

    fn save(&self, _: &Batch) -> Result<(), BoxError> {
        self.0.pass(Ok(()))
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn flying_editing_and_drawing_go_on_while_the_generator_and_the_store_stall() {
    let (gate, mut editor) = (Arc::<Gate>::default(), Editor::new());
    let slow = Slow(gate.clone(), Block::AIR);
    let world = World::builder(slow.clone()).store(slow).build().unwrap();
    let mut studio = Studio::new(world, Quality::Low, Shading::Albedo);
    let untouched = studio.aim([0.0, 9.0, 0.0], [12.0, 0.0, 0.0]).gpu();
    let brick = Block::cube(studio.world.material("brick").unwrap());
    let color = color_target(GPU.device(), [32, 32]);

    gate.set_shut(true);
    let Studio { world, renderer, view, viewer, .. } = &mut studio;
    world.set_autosave(Some(Duration::ZERO));
    let far_command = Console::new().start::<Vec<u8>>(world, "count 900 0 0 999 9 9").unwrap().unwrap();
    let mut frame = |world: &mut World, x: f64, distance: f64| {
        (view.camera.position.x, view.distance) = (x, distance);
        world.move_viewer(*viewer, Area::sphere(view.camera.position, 64.0));
        world.update();
        renderer.update(world, view);
        renderer.draw(world, view, &Extras::new(), &Target::new(&color));
        renderer.figures().meshing
    };
    for step in 0..40 {
        // Out towards land that does not come, with a far view that does not come either, and back.
        frame(world, f64::from(20 - (step - 20i32).abs()) * 1.5, 900.0);
        let cell = CellPos::new(8 + step % 8, step / 8, 3);
        editor.perform(world, &Action::Set(vec![(cell, brick)])).unwrap();
        world.set_cell_data(cell, "laid").unwrap();
        assert_eq!(
            (world.data("score").unwrap().unwrap(), world.cell_data([0; 3]).unwrap()),
            (b"7".into(), None)
        );
    }
    // A shaft to the bottom of what is loaded lets daylight fall on a chunk that is not.
    let bottom =
        (1..).map(|chunks| -32 * chunks).take_while(|&y| world.block([9, y, -4]).is_some()).last().unwrap();
    editor.perform(world, &Action::Clear(Region::new([9, bottom, -4], [9, -1, -4]))).unwrap();
    // Too many chunks to be meshed within the frame.
    editor
        .perform(world, &Action::Fill { region: Region::new([-33, -1, -33], [32, -1, 32]), block: brick })
        .unwrap();
    editor.perform(world, &Action::Undo).unwrap();
    (0..3).for_each(|_| _ = frame(world, 0.0, 64.0));
    assert!(world.has_unsaved_changes() && world.pending_columns() > 0 && !far_command.is_finished());
    editor.perform(world, &Action::Set(vec![(CellPos::new(7, 0, -2), brick)])).unwrap();
    frame(world, 0.0, 64.0);
    let stalled = studio.gpu();
    assert!(gate.stalled_calls.load(Ordering::Relaxed) > 1 && !gate.has_timed_out.load(Ordering::Relaxed));

    gate.set_shut(false);
    let settled = studio.aim([0.0, 9.0, 0.0], [12.0, 0.0, 0.0]).gpu();
    // Only the rim of the view had to be loaded again.
    assert_alike(&stalled, &settled, 2, 0.02);
    let changed = settled.pixels().iter().zip(untouched.pixels()).filter(|(now, before)| now != before);
    assert!(changed.count() > settled.pixels().len() / 20);
}
