//! Where the eight levels are: in a tower, side by side, or on the way between.

use tetravox::prelude::*;

use crate::board::{Square, WIDTH};
use crate::table;

/// From the middle of one level to that of the next, when they lie side by side.
const PITCH: f64 = 9.4;
const MIDDLE: f64 = (WIDTH - 1) as f64 / 2.0;

pub(crate) struct Stack {
    /// The height of a level of the tower.
    pub gap: f64,
    pub is_spread: bool,
    /// From 0 for the tower to 1 for side by side.
    spread: f64,
    focus: DVec3,
    orbit: Orbit,
}

impl Stack {
    /// A yaw, a pitch and a distance.
    pub(crate) const TOWER_VIEW: (f64, f64, f64) = (0.3, -0.3, 81.0);

    pub(crate) fn new() -> Self {
        let mut orbit = Orbit::new(DVec3::ZERO, Self::TOWER_VIEW.2);
        (orbit.nearest, orbit.farthest) = (18.0, 200.0);
        Self { gap: 2.7, is_spread: false, spread: 0.0, focus: DVec3::ZERO, orbit }
    }

    /// Moves the levels towards their places, and the camera to where it sees them best.
    pub(crate) fn glide(&mut self, context: &mut Context, pointed: Option<&Square>) {
        let way = f64::from(self.is_spread) - self.spread;
        if way != 0.0 {
            let part = (1.6 * context.seconds() / way.abs()).min(1.0);
            let (yaw, pitch, distance) = if self.is_spread { (0.0, -0.78, 80.0) } else { Self::TOWER_VIEW };
            let camera = &mut context.view.camera;
            camera.turn((yaw - camera.yaw) * part, (pitch - camera.pitch) * part);
            self.orbit.distance += (distance - self.orbit.distance) * part;
            self.focus *= 1.0 - part;
            self.spread = if part < 1.0 { self.spread + way * part } else { f64::from(self.is_spread) };
        }
        // The wheel zooms in on what is pointed at, and out to the whole.
        let notches = context.input.wheel();
        let goal = if notches < 0 { DVec3::ZERO } else { pointed.map_or(self.focus, |at| self.place(at)) };
        self.focus = goal.lerp(self.focus, 0.85f64.powf(f64::from(notches).abs()));
        // The panel covers the window's left side.
        let aside = DVec3::new(-0.05 * self.orbit.distance, 0.3, 0.0);
        self.orbit.target = self.focus + context.view.camera.rotation() * aside;
        context.steer(&mut self.orbit);
    }

    pub(crate) fn is_tower(&self) -> bool {
        self.spread == 0.0
    }

    pub(crate) fn level(&self, level: i32) -> DVec3 {
        let tower = DVec3::Y * (f64::from(level) - MIDDLE) * self.gap;
        let beside = DVec3::new(f64::from(level % 3 - 1), 0.0, f64::from(1 - level / 3) - 0.11) * PITCH;
        // They part before they sink, so that none goes through another.
        tower * (1.0 - self.spread.powi(3)) + beside * (1.0 - (1.0 - self.spread).powi(3))
    }

    pub(crate) fn place(&self, square: &Square) -> DVec3 {
        self.level(square[2]) + table::offset(square)
    }

    /// The squares that a ray goes through, nearest first.
    pub(crate) fn squares_along(&self, ray: Ray) -> Vec<Square> {
        let mut squares = Vec::from_iter((0..WIDTH).filter_map(|level| {
            let distance = (self.level(level).y - ray.origin().y) / ray.direction().y;
            let at = ray.at(distance) - self.level(level);
            let square = [table::square_at(at), vec![level]].concat();
            (distance > 0.0 && square.iter().all(|at| (0..WIDTH).contains(at))).then_some(square)
        }));
        squares.sort_by_key(|square| self.place(square).distance(ray.origin()).to_bits());
        squares
    }
}
