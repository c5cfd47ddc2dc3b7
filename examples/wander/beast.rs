//! Anything on four legs: a pose that follows a body.

use std::f32::consts::PI;

use tetravox::Result;
use tetravox::prelude::*;

use crate::breeds::{Breed, LEGS};

pub(crate) struct Beast {
    pose: Pose,
    scale: f32,
    /// Its heading, and its lean on a slope.
    heading: Quat,
    lean: Quat,
    /// How far the legs are through their cycle, in radians.
    stride: f32,
    /// From 0 with its head up to 1 with its nose on the ground.
    stoop: f32,
}

impl Beast {
    pub(crate) fn new(breed: &Breed, model: &Model) -> Self {
        let (heading, lean, stride, stoop) = Default::default();
        Self { pose: Pose::new(model), scale: breed.scale, heading, lean, stride, stoop }
    }

    pub(crate) fn draw(
        &mut self,
        context: &mut Context,
        body: &Body,
        feet: DVec3,
        noses: bool,
    ) -> Result<()> {
        let (way, seconds) = (body.velocity().with_y(0.0).as_vec3(), context.seconds() as f32);
        let (pace, ease) = (way.length().sqrt(), 1.0 - (-10.0 * seconds).exp());
        if pace > 0.5 {
            self.heading = self.heading.slerp(Quat::from_rotation_y((-way.x).atan2(-way.z)), ease);
        }
        // It leans up and down a slope, but stays upright across it.
        let (ahead, up) = (self.heading * Vec3::NEG_Z, body.ground().unwrap_or(DVec3::Y).as_vec3());
        self.lean = self.lean.slerp(Quat::from_rotation_x((-up.dot(ahead)).atan2(up.y) * 0.85), ease);
        self.stride = (self.stride + pace * seconds * 0.55 / self.scale) % (2.0 * PI);
        self.stoop += (f32::from(noses) - self.stoop) * ease;

        let (swing, sway) = (pace.min(2.4) * 0.33, (2.2 * context.view.seconds + feet.x).sin() as f32);
        // A trot: diagonal pairs swing together.
        for (leg, lag) in LEGS.into_iter().zip([0.0, PI, PI, 0.0]) {
            self.pose.turn(leg, Quat::from_rotation_x(swing * (self.stride + lag).sin()))?;
        }
        self.pose.shift("body", Vec3::Y * swing * (self.stride.cos().abs() - 0.8))?;
        self.pose.turn("head", Quat::from_rotation_x(self.stoop * (0.08 * sway - 1.0)))?;
        self.pose
            .turn("tail", Quat::from_rotation_y(0.35 * sway) * Quat::from_rotation_x(0.3 - 0.7 * swing))?;
        context
            .extras
            .posed(&self.pose, Instance::at(feet).turned(self.heading * self.lean).scaled(self.scale));
        Ok(())
    }
}
