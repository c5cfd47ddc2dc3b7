//! The camera of build mode: it orbits, pans and zooms.

use std::f64::consts::PI;

use tetravox::cameras::wished_direction;
use tetravox::edit::Aim;
use tetravox::glam::DVec2;
use tetravox::prelude::*;

use crate::game::avatar::{self, Avatar};
use crate::game::hands::BUILD_MODE_REACH;
use crate::game::settings::Settings;

/// In blocks.
const FIRST_DISTANCE: f64 = 22.0;
const NEAREST: f64 = 1.5;
/// The first of these from which the eye is not in the ground is used, in radians.
const FIRST_PITCHES: [f64; 4] = [-0.55, -0.9, -1.2, -1.5];
/// The factor by which each notch of the wheel multiplies the distance.
const NOTCH: f64 = 0.85;
const NOTCHES_A_SECOND: f64 = 8.0;
/// A cursor covers less ground than a captured mouse.
const DRAG_GAIN: f64 = 2.5;
/// How far an orbiting eye keeps from blocks, and the steps in radians by which it rises to do so.
const CLEARANCE: f64 = 0.5;
const LIFT: f64 = 0.005;

pub(crate) struct BuildCamera {
    pub camera: Camera,
    /// From the eye to the point that it circles.
    distance: f64,
}

impl BuildCamera {
    pub(crate) fn new(camera: Camera) -> Self {
        Self { camera, distance: FIRST_DISTANCE }
    }

    /// Looks down on what the player looks at, or on the ground ahead.
    pub(crate) fn above(world: &World, avatar: &Avatar) -> Self {
        let mut camera = avatar.camera;
        let ahead = || avatar.feet() + camera.forward().with_y(0.0) * FIRST_DISTANCE / 2.0;
        let seen = Ray::new(camera.position, camera.forward())
            .and_then(|ray| Aim::cast(world, ray, 2.0 * FIRST_DISTANCE));
        let pivot = seen.map_or_else(ahead, |aim| aim.point());
        for pitch in FIRST_PITCHES {
            camera.pitch = pitch;
            camera.position = pivot - camera.forward() * FIRST_DISTANCE;
            if world.block(CellPos::containing(camera.position)).is_none_or(Block::is_air) {
                break;
            }
        }
        Self::new(camera)
    }

    pub(crate) fn pivot(&self) -> DVec3 {
        self.camera.position + self.camera.forward() * self.distance
    }

    /// Looks at another point, from the same side and as far.
    pub(crate) fn center_on(&mut self, point: DVec3) {
        self.camera.position += point - self.pivot();
    }

    /// Backs away until something of a size fits the view.
    pub(crate) fn make_room(&mut self, blocks: f64) {
        let (pivot, distance) = (self.pivot(), self.distance.max((2.0 * blocks).min(BUILD_MODE_REACH / 2.0)));
        (self.camera.position, self.distance) = (pivot - self.camera.forward() * distance, distance);
    }

    /// Puts the eye where its new heading looks at the pivot. It rides up over what it would be inside.
    fn orbit(&mut self, world: &World, pivot: DVec3, before: Camera) {
        let is_buried =
            |eye: DVec3| matches!(overlaps(world, Aabb::new(eye - CLEARANCE, eye + CLEARANCE)), Ok(true));
        let lifted = |steps: u32| {
            let mut camera = self.camera;
            camera.turn(0.0, -LIFT * f64::from(steps));
            camera.position = pivot - camera.forward() * self.distance;
            camera
        };
        let free = (0..(PI / LIFT) as u32).map(lifted).find(|camera| !is_buried(camera.position));
        self.camera = free.unwrap_or(if is_buried(before.position) { lifted(0) } else { before });
    }

    pub(crate) fn steer(&mut self, context: &Context, settings: &Settings) {
        let (input, seconds) = (&context.input, context.seconds());
        let ahead = Ray::new(self.camera.position, self.camera.forward());
        let depth =
            |ray: Option<Ray>| Some(Aim::cast(&context.world, ray?, BUILD_MODE_REACH)?.crossing().distance);
        if ["orbit", "pan", "look_left", "look_right", "look_up", "look_down"]
            .iter()
            .any(|action| input.pressed(action))
        {
            self.distance = depth(ahead).filter(|&depth| depth > NEAREST).unwrap_or(self.distance);
        }
        // The motion that came before the press was only the cursor on its way there.
        let drag = |action| {
            if input.held(action) && !input.pressed(action) || input.released(action) {
                input.motion()
            } else {
                DVec2::ZERO
            }
        };

        let (pivot, before) = (self.pivot(), self.camera);
        avatar::look(settings).turn(&mut self.camera, drag("orbit") * DRAG_GAIN, input, seconds);
        if self.camera != before {
            self.orbit(&context.world, pivot, before);
        }

        let pixel = 2.0 * self.distance * (context.view.camera.field_of_view / 2.0).tan()
            / f64::from(context.window_size()[1]);
        let slide = self.camera.rotation() * (drag("pan") * DVec2::new(-pixel, pixel)).extend(0.0);
        let speed = self.distance.max(8.0) * if input.held("faster") { 2.5 } else { 0.7 };
        let mut step = slide + wished_direction(&self.camera, input) * speed * seconds;

        let notches =
            f64::from(input.wheel()) + input.axis("zoom_out", "zoom_in") * NOTCHES_A_SECOND * seconds;
        if let Some(ray) = context.pointer_ray().or(ahead).filter(|_| notches != 0.0) {
            let far = depth(Some(ray)).unwrap_or(self.distance).max(NEAREST);
            let near = (far * NOTCH.powf(notches)).clamp(NEAREST, BUILD_MODE_REACH);
            step += ray.direction() * (far - near);
            self.distance = (self.distance * near / far).clamp(NEAREST, BUILD_MODE_REACH);
        }
        let limit = DVec3::splat(CellPos::LIMIT.into());
        self.camera.position = (self.camera.position + step).clamp(-limit, limit);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::testing::world_after;

    #[test]
    fn orbiting_never_takes_the_eye_into_the_ground_or_a_hill() {
        let world = world_after("fill 10 0 -30 40 8 30 stone");
        let mut build_camera = BuildCamera::new(Camera::new([0.0, 10.0, 20.0]).looking_at(DVec3::ZERO));
        for _ in 0..70 {
            let before = build_camera.camera;
            build_camera.camera.turn(0.1, 0.1);
            build_camera.orbit(&world, DVec3::ZERO, before);
            let eye = build_camera.camera.position;
            assert!(eye.y > if eye.x > 10.0 { 9.0 } else { 0.0 }, "{eye}");
            assert!(build_camera.pivot().length() < 1e-9 && build_camera.camera.yaw != before.yaw);
        }
    }
}
