//! Camera controllers, which move a [`Camera`] with the [`Input`]'s movement actions.

use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3};

use crate::Result;
use crate::chunk::CellPos;
use crate::input::{Button, Input};
use crate::physics::{Aabb, Body, Hit, Intent, sweep};
use crate::scene::Camera;
use crate::world::World;

/// How fast the arrow keys and a stick at full tilt turn, in radians a second.
const KEY_TURN: f64 = 1.8;

/// The factor by which each notch of the wheel multiplies an orbit's distance.
const ZOOM: f64 = 0.88;
/// How far an orbit keeps from blocks, which is more than the distance to the near plane.
const CLEARANCE: f64 = 0.2;
/// The most that an orbit rises over a slope, in tenths of a radian.
const MOST_LIFT: i32 = 9;
/// How fast an orbit rises, sinks and backs away: the gap shrinks by a factor of e this many times a second.
const EASING: f64 = 7.0;

/// A camera controller: [`Flying`], [`Walking`], [`Orbit`] or a game's own.
pub trait Rig {
    /// Moves the camera for a frame that took some seconds.
    fn steer(&mut self, camera: &mut Camera, world: &World, input: &Input, seconds: f64);
}

/// Turns a camera with the mouse, the arrow keys and the right stick.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Look {
    /// Radians for each pixel that the mouse moves.
    pub sensitivity: f64,
    /// Whether moving the mouse away looks down.
    pub inverted: bool,
}

impl Look {
    /// Turns by a motion of the mouse, and by the keys held for some seconds.
    pub fn turn(&self, camera: &mut Camera, motion: DVec2, input: &Input, seconds: f64) {
        let mouse = motion * -self.sensitivity * DVec2::new(1.0, if self.inverted { -1.0 } else { 1.0 });
        let keys = DVec2::new(input.axis("look_right", "look_left"), input.axis("look_down", "look_up"));
        let turn = mouse + keys * KEY_TURN * seconds;
        camera.turn(turn.x, turn.y);
    }
}

impl Default for Look {
    fn default() -> Self {
        Self { sensitivity: 0.0022, inverted: false }
    }
}

/// The way that the movement actions point, for a camera's heading: level, with `up` and `down` as y.
/// Each of the two parts is at most 1 long, and less for a stick that is partly tilted.
pub fn wished_direction(camera: &Camera, input: &Input) -> DVec3 {
    let level = DVec3::new(input.axis("left", "right"), 0.0, input.axis("forward", "back"));
    let level = if level.length_squared() > 1.0 { level.normalize() } else { level };
    (DQuat::from_rotation_y(camera.yaw) * level).with_y(input.axis("down", "up"))
}

/// Flies freely, through blocks too.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flying {
    /// Blocks a second.
    pub speed: f64,
    /// How many times faster `faster` is.
    pub boost: f64,
}

impl Flying {
    /// Moves a camera for some seconds. It stays inside the world.
    pub fn fly(&self, camera: &mut Camera, input: &Input, seconds: f64) {
        let speed = self.speed * if input.held("faster") { self.boost } else { 1.0 };
        let limit = DVec3::splat(CellPos::LIMIT.into());
        camera.position =
            (camera.position + wished_direction(camera, input) * speed * seconds).clamp(-limit, limit);
    }
}

impl Default for Flying {
    fn default() -> Self {
        Self { speed: 11.0, boost: 5.0 }
    }
}

impl Rig for Flying {
    fn steer(&mut self, camera: &mut Camera, _: &World, input: &Input, seconds: f64) {
        self.fly(camera, input, seconds);
    }
}

/// Sees from the eye of a [`Body`], which moves at a fixed step and is drawn between its steps. `up` jumps,
/// `down` crouches and `faster` sprints.
///
/// ```
/// use tetravox::input::Input;
/// use tetravox::prelude::*;
///
/// let mut world = World::new(Flat::new())?;
/// world.load(Region::new([-8; 3], [8; 3]))?;
/// let (mut camera, mut input) = (Camera::default(), Input::new());
/// let mut walking = Walking::new([0.5, 0.0, 0.5])?;
/// input.press(Button::W);
/// walking.steer(&mut camera, &world, &input, 1.0);
/// assert!(camera.position.z < -3.0 && walking.body.is_on_ground());
/// # Ok::<(), tetravox::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Walking {
    /// The physics body, for a game to query, push or reconfigure.
    pub body: Body,
}

impl Walking {
    /// A person with their feet at a point.
    ///
    /// # Errors
    /// When the point is outside the world.
    pub fn new(feet: impl Into<DVec3>) -> Result<Self> {
        Ok(Self { body: Body::new(feet)? })
    }
}

impl Rig for Walking {
    fn steer(&mut self, camera: &mut Camera, world: &World, input: &Input, seconds: f64) {
        let mut intent = Intent::towards(wished_direction(camera, input).with_y(0.0));
        [intent.jump, intent.crouch, intent.sprint] = ["up", "down", "faster"].map(|name| input.held(name));
        self.body.advance(world, intent, seconds);
        camera.position = self.body.drawn_eye();
    }
}

/// Circles a point. Dragging or the arrow keys turn it, and the wheel brings it nearer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Orbit {
    /// The point in the middle of the picture.
    pub target: DVec3,
    /// How far the eye is from it, in blocks.
    pub distance: f64,
    /// The least distance that the wheel reaches: 1.
    pub nearest: f64,
    /// The greatest distance that the wheel reaches: 256.
    pub farthest: f64,
    /// The button that drags: the right one.
    pub drag: Button,
    /// How fast dragging turns.
    pub look: Look,
    /// Whether the eye rises over a slope, and comes nearer than anything else, rather than let it hide the
    /// target. It is off at first.
    pub avoids_blocks: bool,
    /// How much further down the camera looks for now, in order to see over a slope.
    lift: f64,
    /// The fraction of `distance` that is free of blocks, eased over time.
    room: f64,
}

impl Orbit {
    /// Circles a point at a distance, from wherever the camera is turned.
    pub fn new(target: impl Into<DVec3>, distance: f64) -> Self {
        Self {
            target: target.into(),
            distance,
            nearest: 1.0,
            farthest: 256.0,
            drag: Button::MouseRight,
            look: Look { sensitivity: 0.006, inverted: false },
            avoids_blocks: false,
            lift: 0.0,
            room: 1.0,
        }
    }

    /// The first obstacle from the target to the eye, with the camera pitched down by a further `lift` radians.
    fn obstacle(&self, mut camera: Camera, lift: f64, world: &World) -> Option<Hit> {
        camera.turn(0.0, -lift);
        let eye = Aabb::new(self.target - CLEARANCE, self.target + CLEARANCE);
        self.avoids_blocks.then(|| sweep(world, eye, -camera.forward() * self.distance).ok()?)?
    }
}

impl Rig for Orbit {
    fn steer(&mut self, camera: &mut Camera, world: &World, input: &Input, seconds: f64) {
        camera.turn(0.0, self.lift);
        let motion = if input.is_down(self.drag) { input.motion() } else { DVec2::ZERO };
        self.look.turn(camera, motion, input, seconds);
        if input.wheel() != 0 {
            self.distance = (self.distance * ZOOM.powi(input.wheel())).max(self.nearest).min(self.farthest);
        }
        let ease = 1.0 - (-EASING * seconds).exp();
        // Level ground is left out, or one could never look up.
        let is_slope = |hit: Hit| (0.3..0.95).contains(&hit.normal.y);
        let mut lifts = (0..=MOST_LIFT).map(|tenths| f64::from(tenths) / 10.0);
        let wanted = lifts.find(|&lift| !self.obstacle(*camera, lift, world).is_some_and(is_slope));
        self.lift += (wanted.unwrap_or(0.0) - self.lift) * ease;
        self.lift = self.lift.min(camera.pitch + FRAC_PI_2);
        let room = self.obstacle(*camera, self.lift, world).map_or(1.0, |hit| hit.fraction);
        self.room = room.min(self.room + (room - self.room) * ease);
        camera.pitch -= self.lift;
        camera.position = self.target - camera.forward() * self.distance * self.room;
    }
}

/// Where the eye of a [`Body`] is when it stands on the generator's spawn point.
pub fn first_eye(world: &World) -> DVec3 {
    let feet = world.generator().spawn();
    Body::new(feet).map_or(feet, |body| body.drawn_eye())
}
