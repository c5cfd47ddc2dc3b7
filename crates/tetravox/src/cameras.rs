//! Ready ways to move a [`Camera`] with the [`Input`]'s movement actions.

use glam::{DQuat, DVec2, DVec3};

use crate::chunk::CellPos;
use crate::input::Input;
use crate::scene::Camera;

/// How fast the arrow keys turn, in radians a second.
const KEY_TURN: f64 = 1.8;

/// Turns a camera with the mouse and the arrow keys.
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
/// Each of the two parts is at most 1 long.
pub fn wished_direction(camera: &Camera, input: &Input) -> DVec3 {
    let level =
        DVec3::new(input.axis("left", "right"), 0.0, input.axis("forward", "back")).normalize_or_zero();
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
