//! Ground movement: collide and slide with a slope limit, stepping up ledges and snapping down to the ground.

use glam::DVec3;

use crate::obstacles::Obstacles;
use crate::sliding::{ContactPlanes, MAX_CONTACTS};
use crate::{Aabb, BodySettings, CONTACT_EPSILON};

/// Moves a box along the ground, within a body's step height and slope limit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    step_height: f64,
    /// The cosine and the tangent of the slope limit.
    min_normal_y: f64,
    max_gradient: f64,
}

/// The result of a move along the ground.
pub(crate) struct WalkResult {
    pub aabb: Aabb,
    /// The normal of the ground, unless the box has left it.
    pub ground: Option<DVec3>,
    /// The obstacles that were hit, as vertical planes.
    pub walls: ContactPlanes,
    /// How much of the change in height was a ledge rather than a slope.
    pub ledge: f64,
}

impl Walker {
    pub(crate) fn new(settings: &BodySettings) -> Self {
        let limit = settings.slope_limit.to_radians();
        Self {
            step_height: settings.step_height,
            min_normal_y: limit.cos() - CONTACT_EPSILON,
            max_gradient: limit.tan(),
        }
    }

    pub(crate) fn stands_on(self, normal: DVec3) -> bool {
        normal.y >= self.min_normal_y
    }

    /// The most that a move of some length goes up or down.
    pub(crate) fn reach(self, length: f64) -> f64 {
        self.step_height + length * self.max_gradient + 2.0 * CONTACT_EPSILON
    }

    /// Walks, and steps up if that gets farther.
    pub(crate) fn walk(self, obstacles: &Obstacles, start: Aabb, motion: DVec3) -> WalkResult {
        let low = self.slide_along_ground(obstacles, start, motion);
        let is_blocked = !low.walls.0.is_empty();
        let low = self.snap_to_ground(obstacles, low, start.centre.y - self.reach(motion.length()));
        if !is_blocked {
            return low;
        }
        let lift = DVec3::Y * self.step_height;
        let lifted = start.moved(lift * obstacles.sweep(start, lift).map_or(1.0, |contact| contact.fraction));
        let high = self.snap_to_ground(
            obstacles,
            self.slide_along_ground(obstacles, lifted, motion),
            start.centre.y - CONTACT_EPSILON,
        );
        let progress =
            |result: &WalkResult| (result.aabb.centre - start.centre).dot(motion.normalize_or_zero());
        let gain = progress(&high) - progress(&low);
        if high.ground.is_some() && gain > CONTACT_EPSILON {
            WalkResult { ledge: high.aabb.centre.y - start.centre.y, ..high }
        } else if gain <= CONTACT_EPSILON && high.walls.0.is_empty() {
            // A move that ends just at a step must keep its speed, for the next one to climb it.
            WalkResult { walls: high.walls, ..low }
        } else {
            low
        }
    }

    /// Like [`walk`](Self::walk), but stops at a drop or slides along its edge.
    pub(crate) fn walk_without_falling(
        self,
        obstacles: &Obstacles,
        start: Aabb,
        motion: DVec3,
    ) -> WalkResult {
        let mut axes = [DVec3::X, DVec3::Z];
        axes.sort_by(|a, b| a.dot(motion).abs().total_cmp(&b.dot(motion).abs()));
        let without = |dropped: DVec3| motion * (1.0 - dropped);
        let mut options = [DVec3::ZERO, axes[0], axes[1]].into_iter().map(without);
        let safe = options.find_map(|option| {
            Some(self.walk(obstacles, start, option)).filter(|result| result.ground.is_some())
        });
        safe.unwrap_or_else(|| self.walk(obstacles, start, DVec3::ZERO))
    }

    /// Makes a horizontal motion, up the slopes and along the walls that it meets.
    fn slide_along_ground(self, obstacles: &Obstacles, aabb: Aabb, motion: DVec3) -> WalkResult {
        let mut result = WalkResult { aabb, ground: None, walls: ContactPlanes::default(), ledge: 0.0 };
        let (mut left, mut gradient) = (1.0, DVec3::ZERO);
        for _ in 0..MAX_CONTACTS {
            let level = result.walls.clip(motion * left);
            let leg = level.with_y(gradient.dot(level).max(0.0));
            let contact = obstacles.sweep(result.aabb, leg);
            result.aabb = result.aabb.moved(leg * contact.map_or(1.0, |contact| contact.fraction));
            let Some(contact) = contact else { break };
            left *= 1.0 - contact.fraction;
            let sideways = contact.normal.with_y(0.0);
            if self.stands_on(contact.normal) {
                gradient = -sideways / contact.normal.y;
            } else {
                // A ceiling that a slope rises into is a wall along the line where they meet.
                let squeeze = if leg.y > 0.0 { gradient * contact.normal.y.min(0.0) } else { DVec3::ZERO };
                result.walls.0.push((sideways + squeeze).normalize_or_zero());
            }
        }
        result
    }

    /// Lowers the box onto ground that it can stand on, if its centre stays above `lowest`.
    fn snap_to_ground(self, obstacles: &Obstacles, result: WalkResult, lowest: f64) -> WalkResult {
        let drop = DVec3::Y * (lowest - result.aabb.centre.y).min(0.0);
        let Some(contact) =
            obstacles.sweep(result.aabb, drop).filter(|contact| self.stands_on(contact.normal))
        else {
            return result;
        };
        let fall = drop * contact.fraction;
        let ledge = if fall.y < -self.step_height * 0.4 { fall.y } else { 0.0 };
        WalkResult { aabb: result.aabb.moved(fall), ground: Some(contact.normal), ledge, ..result }
    }
}
