use glam::{Vec3, Vec4};

/// How the particles of a burst or an [`Emitter`](crate::Emitter) look and move. Colours are linear, with alpha.
///
/// A value after a colon in the fields below is the default. A style with a number that is not finite,
/// or with no lifetime, makes no particles.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct ParticleStyle {
    /// The colour at birth and at death.
    pub color: [Vec4; 2],
    /// The width at birth and at death, in blocks: 0.1. Each particle is up to a third smaller.
    pub size: [f32; 2],
    /// How long one lives, in seconds: 1. Each lives up to a third less.
    pub lifetime: f32,
    /// The velocity that all start with, in blocks a second: none.
    pub velocity: Vec3,
    /// The greatest random speed that is added to each, in a random direction: 1.
    pub spread: f32,
    /// They start in a ball of this radius: 0.
    pub radius: f32,
    /// The pull downwards, in blocks a second squared: 0. If it is negative, they rise.
    pub gravity: f32,
    /// Their speed falls by a factor of e this many times a second: 0.
    pub drag: f32,
    /// The share of its speed that one keeps when it hits something solid, from 0 to 1. With `None`, as at first, they
    /// pass through. One that bounces dies if it is inside a solid.
    pub bounce: Option<f32>,
    /// Whether they show their own colour, instead of being lit by the world. They light nothing else.
    pub glows: bool,
    /// Whether they are round and blurred, like smoke, instead of square, like chips.
    pub is_soft: bool,
}

impl ParticleStyle {
    /// Small squares of one colour that drift apart for a second.
    pub fn new(color: impl Into<Vec4>) -> Self {
        Self {
            color: [color.into(); 2],
            size: [0.1; 2],
            lifetime: 1.0,
            velocity: Vec3::ZERO,
            spread: 1.0,
            radius: 0.0,
            gravity: 0.0,
            drag: 0.0,
            bounce: None,
            glows: false,
            is_soft: false,
        }
    }

    /// With another [`color`](Self::color) at death.
    pub fn fading_to(self, color: impl Into<Vec4>) -> Self {
        Self { color: [self.color[0], color.into()], ..self }
    }

    /// With another [`size`](Self::size).
    pub fn sized(self, at_birth: f32, at_death: f32) -> Self {
        Self { size: [at_birth, at_death], ..self }
    }

    /// With another [`lifetime`](Self::lifetime).
    pub fn lasting(self, lifetime: f32) -> Self {
        Self { lifetime, ..self }
    }

    /// With another [`velocity`](Self::velocity) and [`spread`](Self::spread).
    pub fn moving(self, velocity: impl Into<Vec3>, spread: f32) -> Self {
        Self { velocity: velocity.into(), spread, ..self }
    }

    /// With another [`radius`](Self::radius).
    pub fn within(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// With another [`gravity`](Self::gravity).
    pub fn with_gravity(self, gravity: f32) -> Self {
        Self { gravity, ..self }
    }

    /// With another [`drag`](Self::drag).
    pub fn with_drag(self, drag: f32) -> Self {
        Self { drag, ..self }
    }

    /// They [`bounce`](Self::bounce) off the true shapes of blocks and props.
    pub fn bouncing(self, bounce: f32) -> Self {
        Self { bounce: Some(bounce), ..self }
    }

    /// They [glow](Self::glows).
    pub fn glowing(self) -> Self {
        Self { glows: true, ..self }
    }

    /// They are [soft](Self::is_soft).
    pub fn soft(self) -> Self {
        Self { is_soft: true, ..self }
    }

    pub(super) fn is_valid(&self) -> bool {
        let numbers = [self.lifetime, self.spread, self.radius, self.gravity, self.drag];
        numbers.into_iter().chain(self.size).chain(self.bounce).all(f32::is_finite)
            && self.color.iter().all(|color| color.is_finite())
            && self.velocity.is_finite()
            && self.lifetime > 0.0
    }
}
