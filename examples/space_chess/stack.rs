//! Where the eight levels are: in a tower, side by side, or on the way between.

use tetravox::prelude::*;

use crate::board::Square;
use crate::rules::WIDTH;

/// From the middle of one level to that of the next, when they lie side by side.
const PITCH: f64 = 9.4;
const MIDDLE: f64 = (WIDTH - 1) as f64 / 2.0;

pub(crate) struct Stack {
    /// The height of a level of the tower.
    pub gap: f64,
    pub is_spread: bool,
    /// From 0 for the tower to 1 for side by side.
    spread: f64,
    pub orbit: Orbit,
}

impl Stack {
    /// A yaw, a pitch and a distance.
    pub(crate) const TOWER_VIEW: (f64, f64, f64) = (0.42, -0.27, 48.0);

    pub(crate) fn new() -> Self {
        let mut orbit = Orbit::new([0.0, 0.2, 0.0], 48.0);
        (orbit.nearest, orbit.farthest) = (12.0, 120.0);
        Self { gap: 2.5, is_spread: false, spread: 0.0, orbit }
    }

    /// Moves the levels towards their places, and the camera to where it sees them best.
    pub(crate) fn glide(&mut self, context: &mut Context) {
        let way = f64::from(self.is_spread) - self.spread;
        if way != 0.0 {
            let part = (1.6 * context.seconds() / way.abs()).min(1.0);
            let (yaw, pitch, distance) = if self.is_spread { (0.0, -0.85, 56.0) } else { Self::TOWER_VIEW };
            let camera = &mut context.view.camera;
            camera.turn((yaw - camera.yaw) * part, (pitch - camera.pitch) * part);
            self.orbit.distance += (distance - self.orbit.distance) * part;
            self.spread = if part < 1.0 { self.spread + way * part } else { f64::from(self.is_spread) };
        }
        // The panel covers the window's left side.
        self.orbit.target =
            context.view.camera.rotation() * DVec3::new(-0.085 * self.orbit.distance, 0.2, 0.0);
        context.steer(&mut self.orbit);
    }

    pub(crate) fn is_tower(&self) -> bool {
        self.spread == 0.0
    }

    pub(crate) fn level(&self, level: i32) -> DVec3 {
        let tower = DVec3::Y * (f64::from(level) - MIDDLE) * self.gap;
        let beside = DVec3::new(f64::from(level % 4) - 1.5, 0.0, (0.5 - f64::from(level / 4)) * 1.2) * PITCH;
        // They part before they sink, so that none goes through another.
        tower * (1.0 - self.spread.powi(3)) + beside * (1.0 - (1.0 - self.spread).powi(3))
    }

    pub(crate) fn place(&self, square: &Square) -> DVec3 {
        self.level(square[2]) + DVec3::new(f64::from(square[0]) - MIDDLE, 0.0, MIDDLE - f64::from(square[1]))
    }

    /// The squares that a ray goes through, nearest first.
    pub(crate) fn crossed(&self, ray: Ray) -> Vec<Square> {
        let mut squares = Vec::from_iter((0..WIDTH).filter_map(|level| {
            let distance = (self.level(level).y - ray.origin().y) / ray.direction().y;
            let at = ray.at(distance) - self.level(level);
            let square = vec![(MIDDLE + at.x).round() as i32, (MIDDLE - at.z).round() as i32, level];
            (distance > 0.0 && square.iter().all(|at| (0..WIDTH).contains(at))).then_some(square)
        }));
        squares.sort_by_key(|square| self.place(square).distance(ray.origin()).to_bits());
        squares
    }
}
