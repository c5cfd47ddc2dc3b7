//! Sparks, smoke and chips: how they are born, move and die. A renderer draws them.

mod motion;
mod style;

use std::collections::VecDeque;

use glam::DVec3;
use tetravox_world::World;

use motion::LiveParticle;
pub use motion::Particle;
pub use style::ParticleStyle;

/// An emitter that moves farther than this at once has jumped, and leaves no trail. In blocks.
const LONGEST_TRAIL: f64 = 4.0;

/// A particle system, which any number of effects can share. The same seed and calls give the same particles.
#[derive(Clone, Debug)]
pub struct Particles {
    /// The oldest first.
    living: VecDeque<LiveParticle>,
    limit: usize,
    rng: fastrand::Rng,
}

impl Particles {
    /// The most that a [limit](Self::with_limit) can be.
    pub const LIMIT: usize = 1 << 18;

    /// An empty system, with a limit of 4,096 particles.
    pub fn new(seed: u64) -> Self {
        Self { living: VecDeque::new(), limit: 4096, rng: fastrand::Rng::with_seed(seed) }
    }

    /// With another limit on how many live at once. Past it, the oldest make room.
    #[must_use]
    pub fn with_limit(mut self, limit: usize) -> Self {
        self.limit = limit.min(Self::LIMIT);
        self.living.drain(..self.living.len().saturating_sub(self.limit));
        self
    }

    /// Makes some particles at once. There are none at a position that is not finite.
    pub fn burst(&mut self, style: &ParticleStyle, position: impl Into<DVec3>, count: usize) {
        let position = position.into();
        self.spawn(style, [position; 2], count);
    }

    /// Moves and ages the particles. They bounce only off loaded blocks. A time that is not positive does nothing.
    pub fn update(&mut self, world: &World, seconds: f64) {
        if seconds > 0.0 {
            self.living.retain_mut(|particle| particle.advance(world, seconds));
        }
    }

    /// The live particles, the oldest first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Particle> {
        self.living.iter().map(LiveParticle::appearance)
    }

    /// The number of live particles.
    pub fn len(&self) -> usize {
        self.living.len()
    }

    /// Whether there are no live particles.
    pub fn is_empty(&self) -> bool {
        self.living.is_empty()
    }

    /// Removes them all.
    pub fn clear(&mut self) {
        self.living.clear();
    }

    /// Spreads them evenly along a line.
    fn spawn(&mut self, style: &ParticleStyle, [from, to]: [DVec3; 2], count: usize) {
        if !style.is_valid() || !to.is_finite() {
            return;
        }
        let count = count.min(self.limit);
        self.living.drain(..(self.living.len() + count).saturating_sub(self.limit));
        for number in 0..count {
            let position = to + (from - to) * (number as f64 / count as f64);
            self.living.push_back(LiveParticle::new(style, position, &mut self.rng));
        }
    }
}

/// With the seed 0.
impl Default for Particles {
    fn default() -> Self {
        Self::new(0)
    }
}

/// A steady source of [`Particles`], such as a chimney. One that moves leaves an even trail.
#[derive(Clone, Debug, PartialEq)]
pub struct Emitter {
    /// What it makes.
    pub style: ParticleStyle,
    /// How many it makes a second.
    pub rate: f64,
    /// The part of a particle that earlier frames have left over.
    owed: f64,
    last_position: Option<DVec3>,
}

impl Emitter {
    /// A source of `rate` particles a second.
    pub fn new(style: ParticleStyle, rate: f64) -> Self {
        Self { style, rate, owed: 0.0, last_position: None }
    }

    /// Emits the particles that are due in `seconds`, spread along the way from its last position to this one. A rate
    /// or a time that is not a positive number makes none.
    pub fn emit(&mut self, particles: &mut Particles, position: impl Into<DVec3>, seconds: f64) {
        let (position, due) = (position.into(), self.rate.max(0.0) * seconds.max(0.0));
        let from =
            self.last_position.replace(position).filter(|last| last.distance(position) < LONGEST_TRAIL);
        self.owed += if due.is_finite() { due } else { 0.0 };
        particles.spawn(&self.style, [from.unwrap_or(position), position], self.owed as usize);
        self.owed = self.owed.fract();
    }
}
