//! One step of a body: from intent to velocity, and from velocity to a new position.

use glam::DVec3;
use tetravox_chunk::Region;
use tetravox_world::World;

use crate::current::current_in;
use crate::obstacles::Obstacles;
use crate::queries::is_liquid_at;
use crate::sliding::slide;
use crate::{Aabb, Body, CONTACT_EPSILON, Intent, Mode};

// The fraction by which the velocity moves towards the wanted one in each step.
const GROUND_CONTROL: f64 = 0.25;
const AIR_CONTROL: f64 = 0.05;
const LIQUID_CONTROL: f64 = 0.12;
const FLYING_CONTROL: f64 = 0.2;

/// The fraction of its lag that the eye keeps from step to step.
const EYE_SMOOTHING: f64 = 0.75;
const CROUCH_SPEED_FACTOR: f64 = 0.35;
/// The fraction of a body's height that a liquid must reach for it to swim.
pub(crate) const SWIM_DEPTH: f64 = 0.4;
/// The fraction of its height that a liquid must reach for a current to move it, and how much that then does.
const WADING_DEPTH: f64 = 0.05;
const WADING_HOLD: f64 = 0.6;
const SINKING_SPEED: f64 = 0.6;
const CLIMBING_SPEED: f64 = 2.5;
const TERMINAL_SPEED: f64 = 60.0;
/// How far a buried body rises in a step.
const BURIED_RISE: f64 = 0.25;

impl Body {
    pub(crate) fn simulate(&mut self, world: &World, intent: Intent, steps: u8) {
        self.eye_lag = if self.eye_lag.abs() > CONTACT_EPSILON { self.eye_lag * EYE_SMOOTHING } else { 0.0 };
        self.is_swimming = self.mode == Mode::Walk && self.is_liquid_up_to(world, self.height() * SWIM_DEPTH);
        self.crouch(world, intent.crouch && self.mode == Mode::Walk && !self.is_swimming);
        let (drift, seconds) = (self.drift(world, intent), Self::STEP * f64::from(steps));
        let mut motion = DVec3::ZERO;
        for _ in 0..steps {
            self.update_velocity(intent, drift);
            motion += self.velocity * Self::STEP;
        }
        if self.mode == Mode::NoClip {
            self.offset += motion;
            return self.keep_in_world();
        }
        let reach =
            DVec3::splat(motion.length()).with_y(motion.length().max(self.walker.reach(motion.length())));
        let obstacles = self.obstacles(world, self.local_aabb().grown(reach + CONTACT_EPSILON));
        if obstacles.overlap(self.local_aabb()) {
            self.depenetrate(world);
        } else if self.ground.is_some() {
            self.walk(&obstacles, motion);
        } else {
            let met_wall = self.move_freely(&obstacles, motion, seconds);
            if met_wall && self.is_swimming && intent.jump && !self.is_liquid_up_to(world, self.eye_height())
            {
                // Enough to climb onto a bank one block above the surface.
                self.velocity.y = self.settings.jump_speed() * 1.45;
            }
        }
        self.handhold = obstacles.handhold(self.local_aabb());
    }

    fn obstacles(&self, world: &World, within: Aabb) -> Obstacles {
        Obstacles::gather(world, self.origin, within, self.opens_doors)
    }

    /// The velocity of all that carries it along. A current has less hold on a body that only wades.
    fn drift(&self, world: &World, intent: Intent) -> DVec3 {
        let own = if intent.drift.is_finite() {
            intent.drift.clamp_length_max(Self::MAX_SPEED)
        } else {
            DVec3::ZERO
        };
        let wetted = self.height() * if self.is_swimming { SWIM_DEPTH } else { WADING_DEPTH };
        if self.mode != Mode::Walk || !self.is_swimming && !self.is_liquid_up_to(world, wetted) {
            return own;
        }
        let cell = self.origin + (self.offset + DVec3::Y * wetted).floor().as_ivec3();
        own + current_in(world, cell) * if self.is_swimming { 1.0 } else { WADING_HOLD }
    }

    fn update_velocity(&mut self, intent: Intent, drift: DVec3) {
        let settings = &self.settings;
        let sprint = if intent.sprint { settings.sprint_factor } else { 1.0 };
        let velocity = if self.mode != Mode::Walk {
            self.velocity.lerp(intent.free_direction() * settings.fly_speed * sprint + drift, FLYING_CONTROL)
        } else if self.is_swimming {
            // However slow a swimmer is, it can come up.
            let rises = intent.jump && settings.swim_speed > 0.0;
            let sinking = if rises { SINKING_SPEED.min(settings.swim_speed / 2.0) } else { SINKING_SPEED };
            let wanted = intent.free_direction() * settings.swim_speed * sprint - DVec3::Y * sinking + drift;
            self.ground = self.ground.filter(|_| wanted.y <= 0.0);
            self.velocity
                .lerp(if self.ground.is_some() { wanted.with_y(0.0) } else { wanted }, LIQUID_CONTROL)
        } else if let Some(rise) = self.climbing_speed(intent) {
            self.ground = None;
            self.velocity.lerp(intent.ground_direction() * CLIMBING_SPEED, GROUND_CONTROL).with_y(rise)
        } else {
            let pace = if self.is_crouching { CROUCH_SPEED_FACTOR } else { sprint };
            let control = if self.ground.is_some() { GROUND_CONTROL } else { AIR_CONTROL };
            let pull = settings.gravity * Self::STEP;
            let rise = match self.ground {
                // Subtracting half a step of gravity puts the discrete steps on the exact parabola.
                Some(_) if intent.jump => settings.jump_speed() - pull / 2.0,
                Some(_) => 0.0,
                None => (self.velocity.y - pull).max(self.velocity.y.min(-TERMINAL_SPEED)),
            };
            self.ground = self.ground.filter(|_| !intent.jump);
            self.velocity
                .lerp(intent.ground_direction() * settings.walk_speed * pace + drift, control)
                .with_y(rise)
        };
        self.velocity = if velocity.length() > CONTACT_EPSILON {
            velocity.clamp_length_max(Self::MAX_SPEED)
        } else {
            DVec3::ZERO
        };
    }

    /// How fast it goes up a ladder, unless it has no use for one.
    fn climbing_speed(&self, intent: Intent) -> Option<f64> {
        if intent.ground_direction().dot(self.handhold?) > 0.5 || intent.jump {
            Some(CLIMBING_SPEED)
        } else {
            self.ground.is_none().then_some(if intent.crouch { 0.0 } else { -CLIMBING_SPEED })
        }
    }

    fn crouch(&mut self, world: &World, wanted: bool) {
        if wanted == self.is_crouching {
            return;
        }
        let upright = Aabb::standing(self.offset, self.settings.width, self.settings.height);
        if wanted || self.mode == Mode::NoClip || !self.obstacles(world, upright).overlap(upright) {
            let eye_height = self.eye_height();
            self.is_crouching = wanted;
            self.eye_lag += eye_height - self.eye_height();
        }
    }

    fn walk(&mut self, obstacles: &Obstacles, motion: DVec3) {
        let (start, motion) = (self.local_aabb(), motion.with_y(0.0));
        let result = if self.is_crouching {
            self.walker.walk_without_falling(obstacles, start, motion)
        } else {
            self.walker.walk(obstacles, start, motion)
        };
        self.offset += result.aabb.centre - start.centre;
        self.velocity = result.walls.clip(self.velocity.with_y(0.0));
        self.ground = result.ground;
        self.eye_lag -= result.ledge;
    }

    /// Moves through air or liquid, lands if it can, and returns whether a wall was in the way.
    fn move_freely(&mut self, obstacles: &Obstacles, motion: DVec3, seconds: f64) -> bool {
        let (start, can_land) = (self.local_aabb(), self.mode == Mode::Walk);
        let slide = slide(obstacles, start, motion, |normal| can_land && self.walker.stands_on(normal));
        self.offset += slide.aabb.centre - start.centre;
        self.velocity = slide.planes.clip(self.velocity);
        if let Some((_, left)) = slide.stop {
            self.walk(obstacles, self.velocity * seconds * left);
        } else if can_land && motion.y < 0.0 && slide.planes.clip(DVec3::NEG_Y).y > -CONTACT_EPSILON {
            // Wedged between steep sides, it must be able to jump out.
            (self.ground, self.velocity.y) = (Some(DVec3::Y), 0.0);
        }
        slide.planes.0.iter().any(|normal| normal.y.abs() < 0.5)
    }

    fn depenetrate(&mut self, world: &World) {
        let aabb = self.local_aabb();
        (self.velocity, self.ground) = (DVec3::ZERO, None);
        if world.is_loaded(aabb.cells(self.origin)) {
            let obstacles = self.obstacles(world, aabb.grown(DVec3::ONE));
            self.offset += obstacles.depenetration(aabb).unwrap_or(DVec3::Y * BURIED_RISE);
        }
        self.keep_in_world();
    }

    /// Clamps the body to the world, after a move that ignores obstacles.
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
