//! The life of one particle.

use std::f32::consts::TAU;

use fastrand::Rng;
use glam::{DVec3, Vec3, Vec4};
use tetravox_chunk::Ray;
use tetravox_world::World;

use super::style::ParticleStyle;

/// The farthest that a particle that bounces goes in one update, which bounds the cost of its ray.
const LONGEST_STEP: f64 = 64.0;
/// The least gap that it keeps from a surface, so that its next ray starts outside.
const CLEARANCE: f64 = 0.01;

/// A particle as it looks now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Where its middle is.
    pub position: DVec3,
    /// Its linear colour and alpha.
    pub color: Vec4,
    /// Its width, in blocks.
    pub size: f32,
    /// How far it is turned in the picture, in radians.
    pub angle: f32,
    /// See [`ParticleStyle::glows`].
    pub glows: bool,
    /// See [`ParticleStyle::is_soft`].
    pub is_soft: bool,
}

#[derive(Clone, Debug)]
pub(super) struct LiveParticle {
    /// With its own size and lifetime.
    style: ParticleStyle,
    position: DVec3,
    velocity: DVec3,
    angle: f32,
    /// Radians for each block that it travels, so that it lies still once it has landed.
    spin: f32,
    age: f32,
}

fn in_ball(rng: &mut Rng) -> DVec3 {
    loop {
        let point = Vec3::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - 1.0;
        if point.length_squared() <= 1.0 {
            return point.as_dvec3();
        }
    }
}

impl LiveParticle {
    pub(super) fn new(style: &ParticleStyle, position: DVec3, rng: &mut Rng) -> Self {
        let [scale, lasts] = [(); 2].map(|()| 1.0 - rng.f32() / 3.0);
        let size = style.size.map(|size| size.max(0.0) * scale);
        Self {
            style: ParticleStyle { size, lifetime: style.lifetime * lasts, ..*style },
            position: position + in_ball(rng) * f64::from(style.radius),
            velocity: style.velocity.as_dvec3() + in_ball(rng) * f64::from(style.spread),
            angle: rng.f32() * TAU,
            spin: (rng.f32() - 0.5) * 6.0,
            age: 0.0,
        }
    }

    /// Returns whether it lives on.
    pub(super) fn advance(&mut self, world: &World, seconds: f64) -> bool {
        self.age += seconds as f32;
        if self.age >= self.style.lifetime {
            return false;
        }
        let (before, drag) = (self.velocity, f64::from(self.style.drag.max(0.0)));
        self.velocity.y -= f64::from(self.style.gravity) * seconds;
        self.velocity *= (-drag * seconds).exp();
        let mut step = before.midpoint(self.velocity) * seconds;
        if let Some((bounce, ray)) = self.style.bounce.zip(Ray::new(self.position, step)) {
            let gap = f64::from(self.size() / 2.0).clamp(CLEARANCE, 0.5);
            step = step.clamp_length_max(LONGEST_STEP);
            // Where the world is not loaded, there is nothing to hit.
            if let Ok(Some(hit)) = world.cast(ray, step.length() + gap) {
                if hit.distance == 0.0 {
                    return false;
                }
                step = ray.direction() * (hit.distance - gap).max(0.0);
                let into = self.velocity.dot(hit.normal).min(0.0);
                self.velocity = (self.velocity - 2.0 * into * hit.normal) * f64::from(bounce.clamp(0.0, 1.0));
            }
        }
        self.position += step;
        self.angle += self.spin * step.length().min(1.0) as f32;
        true
    }

    /// How much of its life has passed.
    fn share(&self) -> f32 {
        self.age / self.style.lifetime
    }

    fn size(&self) -> f32 {
        self.style.size[0] + (self.style.size[1] - self.style.size[0]) * self.share()
    }

    pub(super) fn appearance(&self) -> Particle {
        let ParticleStyle { color: [young, old], glows, is_soft, .. } = self.style;
        let color = young.lerp(old, self.share()).clamp(Vec4::ZERO, Vec3::splat(1e4).extend(1.0));
        Particle { position: self.position, color, size: self.size(), angle: self.angle, glows, is_soft }
    }
}
