//! What a body does to get from one waypoint to the next. The search tries its harder legs with these very rules.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::{Body, Intent};

/// No body takes a path's corners faster, in blocks a second.
const FASTEST: f64 = 6.0;
/// A body that is to stop goes this many times its distance in a second.
const BRAKING: f64 = 7.0;
/// How much harder a body steers against its own speed off the ground, where it has little grip.
const AIR_STEERING: f64 = 4.0;
/// A body has stopped at a point when it is this near, and this slow.
const NEAR: f64 = 0.07;
const SLOW: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Gait {
    /// Along the ground or a liquid's surface, without stopping.
    Walk,
    /// Up onto something. Like the rest, it starts and ends at a standstill.
    Jump,
    Drop,
    /// Straight up or down a ladder.
    Climb,
}

/// Where the feet are to go, and how they get there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Waypoint {
    pub point: [f64; 3],
    pub gait: Gait,
}

impl Waypoint {
    pub(super) fn offset_from(self, body: &Body) -> DVec3 {
        DVec3::from(self.point) - body.position()
    }

    /// `stops` is whether the body is to come to rest there.
    pub(super) fn intent(self, body: &Body, stops: bool) -> Intent {
        let (offset, settings) = (self.offset_from(body), body.settings());
        let (level, is_on_ground) = (offset.with_y(0.0), body.is_on_ground() && !body.is_swimming());
        let speed = if body.is_swimming() { settings.swim_speed } else { settings.walk_speed };
        let wanted = match speed.min(FASTEST) {
            pace if stops || !is_on_ground && !body.is_swimming() => (level * BRAKING).clamp_length_max(pace),
            pace => level.normalize_or_zero() * pace,
        };
        let correction = (wanted - body.velocity().with_y(0.0))
            * if is_on_ground || body.is_climbing() { 0.0 } else { AIR_STEERING };
        let mut intent =
            Intent::towards(((wanted + correction) / speed.max(f64::EPSILON)).clamp_length_max(1.0));
        let is_too_low = offset.y > if is_on_ground { settings.step_height.min(0.3) + 0.01 } else { 0.0 };
        intent.jump = body.is_swimming()
            || match self.gait {
                Gait::Jump => is_too_low && level.length() > NEAR,
                Gait::Climb => offset.y > 0.0 && body.handhold.is_some(),
                Gait::Walk | Gait::Drop => false,
            };
        // Crouching holds on to a ladder.
        intent.crouch = body.is_climbing() && !intent.jump && self.gait != Gait::Walk && offset.y > -0.05;
        intent
    }

    /// Whether a body has come to rest over or under it.
    pub(super) fn is_centred(self, body: &Body) -> bool {
        let is_held = body.is_on_ground() || body.is_climbing() || body.is_swimming();
        is_held
            && self.offset_from(body).with_y(0.0).length() < NEAR
            && body.velocity().with_y(0.0).length() < SLOW
    }

    pub(super) fn is_reached(self, body: &Body, stops: bool) -> bool {
        let offset = self.offset_from(body);
        if stops {
            // A body that has plunged in must come up first, or its next leg would lead under the bank.
            let is_level =
                offset.y.abs() < if body.is_on_ground() { 0.5 } else { 0.15 } && body.velocity().y > -3.0;
            return self.is_centred(body) && is_level;
        }
        // Turning this early makes up for the distance that a body slides.
        offset.with_y(0.0).length() < 0.1 + 0.04 * body.velocity().with_y(0.0).length()
            && offset.y.abs() < 1.0
    }
}
