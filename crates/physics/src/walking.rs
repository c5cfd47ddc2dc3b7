//! Moving along the ground.

use glam::DVec3;

use crate::obstacles::Obstacles;
use crate::sliding::{MAX_CONTACTS, Surfaces};
use crate::{Aabb, BodySettings, TOUCH};

/// What ground a body can take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gait {
    step_height: f64,
    /// The cosine and the tangent of the slope limit.
    least_level: f64,
    most_rise: f64,
}

/// The end of a move along the ground.
pub(crate) struct Stride {
    pub aabb: Aabb,
    /// The normal of the ground, unless the box has left it.
    pub ground: Option<DVec3>,
    /// Upright planes that stand for what was in the way.
    pub walls: Surfaces,
    /// How much of the change in height was a ledge rather than a slope.
    pub ledge: f64,
}

impl Gait {
    pub(crate) fn new(settings: &BodySettings) -> Self {
        let limit = settings.slope_limit.to_radians();
        Self { step_height: settings.step_height, least_level: limit.cos() - TOUCH, most_rise: limit.tan() }
    }

    pub(crate) fn stands_on(self, normal: DVec3) -> bool {
        normal.y >= self.least_level
    }

    /// The most that a stride of some length goes up or down.
    pub(crate) fn reach(self, length: f64) -> f64 {
        self.step_height + length * self.most_rise + 2.0 * TOUCH
    }

    /// Walks, and steps up if that gets farther.
    pub(crate) fn stride(self, obstacles: &Obstacles, start: Aabb, motion: DVec3) -> Stride {
        let low = self.follow(obstacles, start, motion);
        let is_blocked = !low.walls.0.is_empty();
        let low = self.settle(obstacles, low, start.centre.y - self.reach(motion.length()));
        if !is_blocked {
            return low;
        }
        let lift = DVec3::Y * self.step_height;
        let lifted = start.moved(lift * obstacles.sweep(start, lift).map_or(1.0, |contact| contact.fraction));
        let high = self.settle(obstacles, self.follow(obstacles, lifted, motion), start.centre.y - TOUCH);
        let progress = |stride: &Stride| (stride.aabb.centre - start.centre).dot(motion.normalize_or_zero());
        let gain = progress(&high) - progress(&low);
        if high.ground.is_some() && gain > TOUCH {
            Stride { ledge: high.aabb.centre.y - start.centre.y, ..high }
        } else if gain <= TOUCH && high.walls.0.is_empty() {
            // A stride that ends just at a step must keep its speed, for the next one to climb it.
            Stride { walls: high.walls, ..low }
        } else {
            low
        }
    }

    /// Like a [stride](Self::stride), but stops at an edge or goes along it.
    pub(crate) fn careful_stride(self, obstacles: &Obstacles, start: Aabb, motion: DVec3) -> Stride {
        let mut axes = [DVec3::X, DVec3::Z];
        axes.sort_by(|a, b| a.dot(motion).abs().total_cmp(&b.dot(motion).abs()));
        let without = |dropped: DVec3| motion * (1.0 - dropped);
        let mut options = [DVec3::ZERO, axes[0], axes[1]].into_iter().map(without);
        let safe = options.find_map(|option| {
            Some(self.stride(obstacles, start, option)).filter(|stride| stride.ground.is_some())
        });
        safe.unwrap_or_else(|| self.stride(obstacles, start, DVec3::ZERO))
    }

    /// Makes a level motion, up the slopes and along the walls that it meets.
    fn follow(self, obstacles: &Obstacles, aabb: Aabb, motion: DVec3) -> Stride {
        let mut stride = Stride { aabb, ground: None, walls: Surfaces::default(), ledge: 0.0 };
        let (mut left, mut gradient) = (1.0, DVec3::ZERO);
        for _ in 0..MAX_CONTACTS {
            let level = stride.walls.deflect(motion * left);
            let leg = level.with_y(gradient.dot(level).max(0.0));
            let contact = obstacles.sweep(stride.aabb, leg);
            stride.aabb = stride.aabb.moved(leg * contact.map_or(1.0, |contact| contact.fraction));
            let Some(contact) = contact else { break };
            left *= 1.0 - contact.fraction;
            let sideways = contact.normal.with_y(0.0);
            if self.stands_on(contact.normal) {
                gradient = -sideways / contact.normal.y;
            } else {
                // A ceiling that a slope rises into is a wall along the line where they meet.
                let squeeze = if leg.y > 0.0 { gradient * contact.normal.y.min(0.0) } else { DVec3::ZERO };
                stride.walls.0.push((sideways + squeeze).normalize_or_zero());
            }
        }
        stride
    }

    /// Lowers the box onto ground that it can stand on, if its centre stays above `lowest`.
    fn settle(self, obstacles: &Obstacles, stride: Stride, lowest: f64) -> Stride {
        let drop = DVec3::Y * (lowest - stride.aabb.centre.y).min(0.0);
        let Some(contact) =
            obstacles.sweep(stride.aabb, drop).filter(|contact| self.stands_on(contact.normal))
        else {
            return stride;
        };
        let fall = drop * contact.fraction;
        let ledge = if fall.y < -self.step_height * 0.4 { fall.y } else { 0.0 };
        Stride { aabb: stride.aabb.moved(fall), ground: Some(contact.normal), ledge, ..stride }
    }
}
