//! Anything on four legs: a body that walks, and a pose that follows it.

use std::f32::consts::PI;

use tetravox::Result;
use tetravox::prelude::*;
use tetravox::render::Extras;

use crate::breeds::{Breed, LEGS};

pub(crate) struct Beast {
    pub body: Body,
    pose: Pose,
    scale: f32,
    /// Its heading, and its lean on a slope.
    heading: Quat,
    lean: Quat,
    /// How far the legs are through their cycle, in radians.
    stride: f32,
    /// From 0 with its head up to 1 with its nose on the ground.
    stoop: f32,
    pub is_nosing: bool,
}

impl Beast {
    pub(crate) fn new(breed: &Breed, model: &Model, feet: DVec3) -> Result<Self> {
        let mut body = Body::new(feet)?;
        let mut settings = body.settings();
        (settings.width, settings.height, settings.jump_height) = (0.4, 0.9, 1.6);
        (settings.walk_speed, settings.swim_speed) = (breed.speed, 3.6);
        body.set_settings(settings)?;
        let (pose, heading) = (Pose::new(model), Quat::from_rotation_y(feet.x as f32));
        Ok(Self {
            body,
            pose,
            scale: breed.scale,
            heading,
            lean: Quat::IDENTITY,
            stride: 0.0,
            stoop: 0.0,
            is_nosing: false,
        })
    }

    pub(crate) fn walk(&mut self, world: &World, intent: Intent, seconds: f64) {
        self.body.advance(world, intent, seconds);
        let (way, ease) = (intent.direction.as_vec3(), 1.0 - (-10.0 * seconds as f32).exp());
        if way.x != 0.0 || way.z != 0.0 {
            self.heading = self.heading.slerp(Quat::from_rotation_y((-way.x).atan2(-way.z)), ease);
        }
        // It leans up and down a slope, but stays upright across it.
        let (ahead, up) = (self.heading * Vec3::NEG_Z, self.body.ground().unwrap_or(DVec3::Y).as_vec3());
        self.lean = self.lean.slerp(Quat::from_rotation_x((-up.dot(ahead)).atan2(up.y) * 0.85), ease);
        self.stride = (self.stride + self.speed().sqrt() * seconds as f32 * 0.55 / self.scale) % (2.0 * PI);
        self.stoop += (f32::from(self.is_nosing) - self.stoop) * ease;
    }

    fn speed(&self) -> f32 {
        self.body.velocity().with_y(0.0).length() as f32
    }

    pub(crate) fn draw(&mut self, extras: &mut Extras, seconds: f64) -> Result<()> {
        let (swing, sway) = (self.speed().sqrt().min(2.4) * 0.33, (2.2 * seconds).sin() as f32);
        // A trot: diagonal pairs swing together.
        for (leg, lag) in LEGS.into_iter().zip([0.0, PI, PI, 0.0]) {
            self.pose.turn(leg, Quat::from_rotation_x(swing * (self.stride + lag).sin()))?;
        }
        self.pose.shift("body", Vec3::Y * swing * (self.stride.cos().abs() - 0.8))?;
        self.pose.turn("head", Quat::from_rotation_x(self.stoop * (0.08 * sway - 1.0)))?;
        self.pose
            .turn("tail", Quat::from_rotation_y(0.35 * sway) * Quat::from_rotation_x(0.3 - 0.7 * swing))?;
        let instance = Instance::at(self.body.drawn_position()).turned(self.heading * self.lean);
        extras.posed(&self.pose, instance.scaled(self.scale));
        Ok(())
    }
}
