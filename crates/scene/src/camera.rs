use std::f64::consts::FRAC_PI_2;

use glam::{DQuat, DVec2, DVec3};
use tetravox_chunk::Ray;

/// An eye in the world. Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    /// Where the eye is, in blocks.
    pub position: DVec3,
    /// The heading: 0 looks north (−z), and a quarter turn more looks west (−x).
    pub yaw: f64,
    /// How far it looks up.
    pub pitch: f64,
    /// The angle from the bottom of the picture to its top.
    pub field_of_view: f64,
}

impl Camera {
    /// A level camera that looks north, with a field of view of 60°.
    pub fn new(position: impl Into<DVec3>) -> Self {
        Self { position: position.into(), yaw: 0.0, pitch: 0.0, field_of_view: 60f64.to_radians() }
    }

    /// The camera turned towards a point. Straight up or down, it keeps its heading.
    #[must_use]
    pub fn looking_at(self, target: impl Into<DVec3>) -> Self {
        let to = target.into() - self.position;
        let level = to.x.hypot(to.z);
        Self {
            yaw: if level > 0.0 { (-to.x).atan2(-to.z) } else { self.yaw },
            pitch: to.y.atan2(level),
            ..self
        }
    }

    /// Turns left and up, but never past straight up or down.
    pub fn turn(&mut self, left: f64, up: f64) {
        self.yaw = (self.yaw + left) % std::f64::consts::TAU;
        self.pitch = (self.pitch + up).clamp(-FRAC_PI_2, FRAC_PI_2);
    }

    /// The rotation from a camera that looks along −z, with y up, to this one.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(self.pitch)
    }

    /// The direction of the middle of the picture.
    pub fn forward(&self) -> DVec3 {
        self.rotation() * DVec3::NEG_Z
    }

    /// The ray through a point of a picture that is `aspect` times as wide as high. The point runs from
    /// (0, 0) at the top left to (1, 1). `None` when the camera is outside the world.
    pub fn ray(&self, point: impl Into<DVec2>, aspect: f64) -> Option<Ray> {
        let offset = (point.into() * 2.0 - 1.0) * DVec2::new(aspect, -1.0) * (self.field_of_view / 2.0).tan();
        Ray::new(self.position, self.rotation() * offset.extend(-1.0))
    }

    /// The point of a picture whose [ray](Self::ray) goes through a place. It may lie outside the picture.
    /// `None` when the place is not in front of the eye.
    pub fn project(&self, place: impl Into<DVec3>, aspect: f64) -> Option<DVec2> {
        let seen = self.rotation().inverse() * (place.into() - self.position);
        let half_size = DVec2::new(aspect, -1.0) * (self.field_of_view / 2.0).tan() * -seen.z;
        (seen.z < 0.0).then(|| (seen.truncate() / half_size + 1.0) / 2.0)
    }
}

impl Default for Camera {
    fn default() -> Self {
        Self::new(DVec3::ZERO)
    }
}
