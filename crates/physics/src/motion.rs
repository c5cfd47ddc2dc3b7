//! One step of a body: from intent to velocity, and from velocity to a new place.

use glam::DVec3;
use tetravox_chunk::Region;
use tetravox_world::World;

use crate::obstacles::Obstacles;
use crate::queries::is_liquid_at;
use crate::sliding::slide;
use crate::{Aabb, Body, Intent, Mode, TOUCH};

// The share of the gap between the velocity and the wanted one that a step closes.
const GROUND_GRIP: f64 = 0.25;
const AIR_GRIP: f64 = 0.05;
const LIQUID_GRIP: f64 = 0.12;
const FLYING_GRIP: f64 = 0.2;

/// The share of its lag that the eye keeps from step to step.
const EYE_GLIDE: f64 = 0.75;
const CROUCHING_PACE: f64 = 0.35;
/// How high up a body a liquid must come for it to swim.
const WAIST: f64 = 0.4;
const SINKING_SPEED: f64 = 0.6;
const FALLING_SPEED: f64 = 60.0;
/// How far a buried body rises in a step.
const DIGGING: f64 = 0.25;

impl Body {
    pub(crate) fn act(&mut self, world: &World, intent: Intent) {
        self.eye_lag = if self.eye_lag.abs() > TOUCH { self.eye_lag * EYE_GLIDE } else { 0.0 };
        self.is_swimming = self.mode == Mode::Walk && self.is_liquid_up_to(world, self.height() * WAIST);
        self.crouch(world, intent.crouch && self.mode == Mode::Walk && !self.is_swimming);
        self.steer(intent);
        let motion = self.velocity * Self::STEP;
        if self.mode == Mode::NoClip {
            self.offset += motion;
            return self.keep_in_world();
        }
        let reach =
            DVec3::splat(motion.length()).with_y(motion.length().max(self.gait.reach(motion.length())));
        let obstacles = Obstacles::gather(world, self.origin, self.local_aabb().grown(reach + TOUCH));
        if obstacles.overlap(self.local_aabb()) {
            self.break_free(world);
        } else if self.ground.is_some() {
            self.walk(&obstacles, motion);
        } else {
            let met_wall = self.drift(&obstacles, motion);
            if met_wall && self.is_swimming && intent.jump && !self.is_liquid_up_to(world, self.eye_height())
            {
                // Enough to climb onto a bank one block above the surface.
                self.velocity.y = self.settings.jump_speed() * 1.45;
            }
        }
    }

    fn steer(&mut self, intent: Intent) {
        let settings = &self.settings;
        let sprint = if intent.sprint { settings.sprint_factor } else { 1.0 };
        let velocity = if self.mode != Mode::Walk {
            self.velocity.lerp(intent.free_way() * settings.fly_speed * sprint, FLYING_GRIP)
        } else if self.is_swimming {
            let wanted = intent.free_way() * settings.swim_speed * sprint - DVec3::Y * SINKING_SPEED;
            self.ground = self.ground.filter(|_| wanted.y <= 0.0);
            self.velocity.lerp(if self.ground.is_some() { wanted.with_y(0.0) } else { wanted }, LIQUID_GRIP)
        } else {
            let pace = if self.is_crouching { CROUCHING_PACE } else { sprint };
            let grip = if self.ground.is_some() { GROUND_GRIP } else { AIR_GRIP };
            let pull = settings.gravity * Self::STEP;
            let rise = match self.ground {
                // Half a step's pull makes the steps land on the true arc.
                Some(_) if intent.jump => settings.jump_speed() - pull / 2.0,
                Some(_) => 0.0,
                None => (self.velocity.y - pull).max(self.velocity.y.min(-FALLING_SPEED)),
            };
            self.ground = self.ground.filter(|_| !intent.jump);
            self.velocity.lerp(intent.level_way() * settings.walk_speed * pace, grip).with_y(rise)
        };
        self.velocity =
            if velocity.length() > TOUCH { velocity.clamp_length_max(Self::MAX_SPEED) } else { DVec3::ZERO };
    }

    fn crouch(&mut self, world: &World, wanted: bool) {
        if wanted == self.is_crouching {
            return;
        }
        let upright = Aabb::standing(self.offset, self.settings.width, self.settings.height);
        if wanted
            || self.mode == Mode::NoClip
            || !Obstacles::gather(world, self.origin, upright).overlap(upright)
        {
            let eye_height = self.eye_height();
            self.is_crouching = wanted;
            self.eye_lag += eye_height - self.eye_height();
        }
    }

    fn walk(&mut self, obstacles: &Obstacles, motion: DVec3) {
        let (start, motion) = (self.local_aabb(), motion.with_y(0.0));
        let stride = if self.is_crouching {
            self.gait.careful_stride(obstacles, start, motion)
        } else {
            self.gait.stride(obstacles, start, motion)
        };
        self.offset += stride.aabb.centre - start.centre;
        self.velocity = stride.walls.deflect(self.velocity.with_y(0.0));
        self.ground = stride.ground;
        self.eye_lag -= stride.ledge;
    }

    /// Moves through air or liquid, lands if it can, and says whether a wall was in the way.
    fn drift(&mut self, obstacles: &Obstacles, motion: DVec3) -> bool {
        let (start, can_land) = (self.local_aabb(), self.mode == Mode::Walk);
        let slide = slide(obstacles, start, motion, |normal| can_land && self.gait.stands_on(normal));
        self.offset += slide.aabb.centre - start.centre;
        self.velocity = slide.surfaces.deflect(self.velocity);
        if let Some((_, left)) = slide.stop {
            self.walk(obstacles, self.velocity * Self::STEP * left);
        } else if can_land && motion.y < 0.0 && slide.surfaces.deflect(DVec3::NEG_Y).y > -TOUCH {
            // Wedged between steep sides, it must be able to jump out.
            (self.ground, self.velocity.y) = (Some(DVec3::Y), 0.0);
        }
        slide.surfaces.0.iter().any(|normal| normal.y.abs() < 0.5)
    }

    fn break_free(&mut self, world: &World) {
        let aabb = self.local_aabb();
        (self.velocity, self.ground) = (DVec3::ZERO, None);
        if world.is_loaded(aabb.cells(self.origin)) {
            let obstacles = Obstacles::gather(world, self.origin, aabb.grown(DVec3::ONE));
            self.offset += obstacles.way_out(aabb).unwrap_or(DVec3::Y * DIGGING);
        }
        self.keep_in_world();
    }

    /// For the moves that no obstacle stops.
    fn keep_in_world(&mut self) {
        let (aabb, corner) = (self.local_aabb(), self.origin.corner());
        let (low, high) =
            (Region::WORLD.min().corner() - corner, Region::WORLD.max().corner() + 1.0 - corner);
        self.offset += (low - aabb.min()).max(DVec3::ZERO) + (high - aabb.max()).min(DVec3::ZERO);
    }

    fn is_liquid_up_to(&self, world: &World, height: f64) -> bool {
        is_liquid_at(world, self.origin, self.offset + DVec3::Y * height)
    }
}
