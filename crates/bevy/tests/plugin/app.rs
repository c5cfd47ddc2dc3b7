//! Apps whose clock moves by one physics step in each frame.

use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_tetravox::prelude::*;

/// Only a failing test waits this long.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(240);
pub(crate) const FRAMES_A_SECOND: u32 = 64;

/// One that draws nothing. `extend` may add plugins.
pub(crate) fn headless(world: VoxelWorld, extend: impl FnOnce(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, TetravoxPlugin)).insert_resource(world);
    extend(&mut app);
    started(app)
}

pub(crate) fn started(mut app: App) -> App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / FRAMES_A_SECOND));
    app.finish();
    app.cleanup();
    app
}

pub(crate) fn flat() -> VoxelWorld {
    VoxelWorld::new(Flat::new()).unwrap()
}

pub(crate) trait Run {
    fn voxels(&mut self) -> Mut<'_, VoxelWorld>;
    fn run_for(&mut self, seconds: f32);
    fn run_until(&mut self, what: &str, is_done: impl FnMut(&mut App) -> bool);
    /// Adds a viewer at the origin, and waits for its chunks.
    fn load(&mut self, radius: f32) -> Entity;
    fn place_of(&self, entity: Entity) -> Vec3;
}

impl Run for App {
    fn voxels(&mut self) -> Mut<'_, VoxelWorld> {
        self.world_mut().resource_mut()
    }

    fn run_for(&mut self, seconds: f32) {
        (0..(seconds * FRAMES_A_SECOND as f32) as u32).for_each(|_| self.update());
    }

    #[track_caller]
    fn run_until(&mut self, what: &str, mut is_done: impl FnMut(&mut App) -> bool) {
        let start = Instant::now();
        self.update();
        while !is_done(self) {
            assert!(start.elapsed() < TIMEOUT, "waited in vain for {what}");
            self.update();
        }
    }

    fn load(&mut self, radius: f32) -> Entity {
        let viewer = self.world_mut().spawn(VoxelViewer::new(radius)).id();
        self.run_until("the chunks", |app| app.voxels().pending_columns() == 0);
        viewer
    }

    fn place_of(&self, entity: Entity) -> Vec3 {
        self.world().get::<GlobalTransform>(entity).unwrap().translation()
    }
}

/// A slope that is high towards −z.
pub(crate) fn slope() -> Shape {
    use tetravox::shape::{Face, Section, Symmetry};
    let mut turned = Symmetry::all().map(|turn| Shape::SLOPE.transformed(turn));
    turned
        .find(|shape| [Face::NegY, Face::NegZ].iter().all(|&face| shape.section(face) == Section::FULL))
        .unwrap()
}

/// Builds slopes that rise from z = 0 to a height of 4 at z = −4, and a platform behind them.
pub(crate) fn build_ramp(world: &mut VoxelWorld) {
    let brick = world.material("brick").unwrap();
    for y in 0..4 {
        world.fill(Region::new([-3, y, -24], [3, y, -y - 1]), brick).unwrap();
        world.fill(Region::new([-3, y, -y - 1], [3, y, -y - 1]), Block::new(slope(), brick)).unwrap();
    }
}
