//! Random play beside a plain model of the world. `TETRAVOX_SOAK_SECONDS` makes each test go on for that long.

mod alone;
mod host;
mod model;
mod together;

use std::time::Instant;

use fastrand::Rng;
use tetravox::prelude::*;
use tetravox::render::{Quality, Renderer};
use tetravox::scene::{Shading, Size};

use crate::{GPU, Studio, assert_alike};

const SEED: u64 = 11;

/// Calls `session` at least this often, and returns how often it did.
fn repeat(at_least: u32, mut session: impl FnMut(&mut Rng)) -> u32 {
    let seconds = std::env::var("TETRAVOX_SOAK_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (start, mut random, mut sessions) = (Instant::now(), Rng::with_seed(SEED), 0);
    while sessions < at_least || start.elapsed().as_secs() < seconds {
        session(&mut random);
        sessions += 1;
    }
    sessions
}

fn offset(random: &mut Rng, most: i32) -> IVec3 {
    IVec3::from_array([(); 3].map(|()| random.i32(-most..=most)))
}

impl Studio {
    fn small(world: World) -> Self {
        let mut studio = Self::new(world, Quality::Low, Shading::Lit);
        (studio.view.distance, studio.size) = (40.0, Size::new(160, 100).unwrap());
        studio
    }

    /// Waits for nothing, so that the next action meets jobs that are under way.
    fn stream_around(&mut self, eye: DVec3) {
        self.view.camera.position = eye;
        self.world.move_viewer(self.viewer, Area::sphere(eye, self.view.distance));
        self.world.update();
        self.renderer.update(&self.world, &self.view);
    }

    /// A renderer that followed every change must draw what a new one does.
    fn assert_draws_as_new(&mut self, eye: DVec3, target: DVec3) {
        let followed = self.aim(eye, target).gpu();
        self.renderer = Renderer::new(GPU.device(), GPU.queue(), &mut self.world, Quality::Low);
        assert_alike(&followed, &self.aim(eye, target).gpu(), 2, 0.002);
    }
}
