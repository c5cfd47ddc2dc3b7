//! A player in build mode, who points at places in the world and counts the clicks and drags.

use serde_json::Value;
use tetravox::glam::DVec2;
use tetravox::prelude::*;

use crate::desk::{Desk, eye, moving_to, player};

pub(crate) const WORLD: &str = "w.tvx";
const WINDOW: DVec2 = DVec2::new(1280.0, 720.0);
/// How far outside its box a dot and an arrow are, as shares of their distance from the eye.
const DOT_GAP: f64 = 0.012;
const ARROW_GAP: f64 = 0.075;
const TOOLS: &str = "Place Sculpt Paint Replace Select Room Wall Box Line Beam Roof Dormer Arch Stairs Spiral \
    Ramp Cylinder Cone Dome Sphere Ground Spray Plant Water Fence Road Stream Tunnel Paste Library";

pub(crate) struct Builder {
    pub desk: Desk,
    /// Keys count too.
    pub gestures: usize,
    camera: Camera,
}

impl Builder {
    /// On the flat preset, looking north at the ground around z = −10.
    pub(crate) fn new() -> Self {
        let mut desk = Desk::new();
        desk.start(&format!("play {WORLD} --preset flat --view-distance 64"));
        desk.saved(WORLD, "the first frames", eye);
        let mut builder = Self { desk, gestures: 0, camera: Camera::default() };
        builder.key("Tab");
        builder.desk.let_appear();
        builder.slot(9);
        builder
    }

    pub(crate) fn key(&mut self, key: &str) {
        self.gesture(&format!("key {key}"));
    }

    pub(crate) fn gesture(&mut self, commands: &str) {
        self.gestures += 1;
        self.desk.send(commands);
    }

    /// Chooses another slot. Once that is saved, so is all that came before, the camera included.
    pub(crate) fn slot(&mut self, number: usize) {
        self.key(&number.to_string());
        let view: Value = self.desk.saved(WORLD, "the slot", |world| {
            player(world)
                .filter(|player| player["slot"] == number - 1)
                .map(|mut player| player["overview"].take())
        });
        self.camera = Camera::new(serde_json::from_value::<[f64; 3]>(view["position"].clone()).unwrap());
        self.camera.turn(view["yaw"].as_f64().unwrap(), view["pitch"].as_f64().unwrap());
    }

    pub(crate) fn tool(&mut self, name: &str) {
        let place = TOOLS.split(' ').position(|tool| tool == name).unwrap();
        self.press([1030 + 50 * (place % 5), 49 + 48 * (place / 5)].map(|points| points as f64));
    }

    /// Clicks a button of the interface.
    pub(crate) fn press(&mut self, at: [f64; 2]) {
        self.gestures += 1;
        self.desk.click(at);
    }

    pub(crate) fn point(&self, at: [f64; 3]) {
        self.desk.send(&self.moving_to(at));
    }

    pub(crate) fn click(&mut self, at: [f64; 3]) {
        self.gesture(&format!("{} click 1", self.moving_to(at)));
    }

    pub(crate) fn drag(&mut self, from: [f64; 3], to: [f64; 3]) {
        self.gesture(&format!("{} mousedown 1 {} mouseup 1", self.moving_to(from), self.moving_to(to)));
    }

    /// Drags, and confirms the ghost.
    pub(crate) fn draw(&mut self, from: [f64; 3], to: [f64; 3]) {
        self.drag(from, to);
        self.key("Return");
    }

    /// Drags the dot on a face of a box outwards.
    pub(crate) fn stretch(&mut self, region: Region, face: Face, blocks: f64) {
        self.pull(region, face, DOT_GAP, blocks);
    }

    /// Drags the arrow above a box upwards.
    pub(crate) fn lift(&mut self, region: Region, blocks: f64) {
        self.pull(region, Face::PosY, ARROW_GAP, blocks);
    }

    fn pull(&mut self, region: Region, face: Face, gap: f64, blocks: f64) {
        let (half, outwards) = (region.size().as_dvec3() / 2.0, face.normal().as_dvec3());
        let middle = region.min().corner() + half;
        let handle = middle + outwards * (half + gap * middle.distance(self.camera.position));
        self.drag(handle.into(), (handle + outwards * blocks).into());
    }

    fn moving_to(&self, point: [f64; 3]) -> String {
        let seen = self.camera.rotation().inverse() * (DVec3::from(point) - self.camera.position);
        let scale = WINDOW.y / 2.0 / (self.camera.field_of_view / 2.0).tan() / -seen.z;
        let pixel = WINDOW / 2.0 + DVec2::new(seen.x, -seen.y) * scale;
        assert!(pixel.cmpge(DVec2::ZERO).all() && pixel.cmplt(WINDOW).all(), "{point:?} is out of sight");
        moving_to(pixel.into())
    }

    /// Waits until the blocks of a region pass a test, and gives them.
    #[track_caller]
    pub(crate) fn built(&self, what: &str, region: Region, test: impl Fn(&[Block]) -> bool) -> Vec<Block> {
        self.desk.saved(WORLD, what, |world| {
            let blocks = Vec::from_iter(region.cells().map(|cell| world.read_block(cell).unwrap()));
            test(&blocks).then_some(blocks)
        })
    }

    pub(crate) fn blocks(&self, region: Region) -> Vec<Block> {
        self.built("the world", region, |_| true)
    }
}

/// With `TETRAVOX_KEEP` set to a folder, each test leaves its world there under its own name.
impl Drop for Builder {
    fn drop(&mut self) {
        if let Some(folder) = std::env::var_os("TETRAVOX_KEEP") {
            self.desk.signal("TERM");
            let name = format!("{}.tvx", std::thread::current().name().unwrap().replace("::", "-"));
            std::fs::copy(self.desk.path(WORLD), std::path::Path::new(&folder).join(name)).unwrap();
        }
    }
}

pub(crate) fn solid(blocks: &[Block]) -> usize {
    blocks.iter().filter(|block| !block.is_air()).count()
}
