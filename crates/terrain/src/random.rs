//! Deterministic randomness: a SplitMix64 generator, and fractal Perlin noise (fBm) on a hashed lattice.
//!
//! The land uses no operation that IEEE 754 leaves to the platform: only arithmetic, rounding and roots.

use glam::{DVec2, DVec3};
use noise::core::perlin::{perlin_2d, perlin_3d};
use noise::permutationtable::NoiseHasher;

/// The finaliser of SplitMix64, whose every output bit depends on every input bit.
const fn mix64(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

/// A stream of random numbers. A seed gives the same ones on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Dice(u64);

/// The plain name of [`Dice`].
pub type Rng = Dice;

impl Dice {
    /// The stream of a seed.
    pub fn new(seed: u64) -> Self {
        Self(mix64(seed))
    }

    fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        mix64(self.0)
    }

    /// A number from `low` up to `high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.bits() as u32) / 4_294_967_296.0
    }

    /// A whole number from 0 up to `count`, or 0 if that is 0.
    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count.max(1) as u64) as usize
    }

    /// True with a probability.
    pub fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }

    /// A lattice that is independent of every other.
    pub(crate) fn lattice(&mut self) -> Lattice {
        Lattice(self.bits())
    }

    /// A noise whose largest features are about `wavelength` blocks across. Each octave, up to 30, adds
    /// features of half the size.
    pub fn noise(&mut self, wavelength: f64, octaves: u8) -> Noise {
        let octave = |octave| Octave {
            lattice: self.lattice(),
            frequency: f64::from(1 << octave) / wavelength,
            shift: [self.between(0.0, 1.0), self.between(0.0, 1.0)],
        };
        Noise((0..octaves.min(30)).map(octave).collect())
    }
}

/// A hash of each point of a square lattice. Unlike the permutation tables of `noise`, it never repeats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice(u64);

impl Lattice {
    pub(crate) fn rng(self, x: i32, z: i32) -> Dice {
        Dice(mix64(self.0 ^ (u64::from(x as u32) << 32 | u64::from(z as u32))))
    }
}

impl NoiseHasher for Lattice {
    #[inline]
    fn hash(&self, point: &[isize]) -> usize {
        self.rng(point[0] as i32, point[1] as i32).0 as usize
    }
}

/// The same for a cubic lattice.
struct CubicLattice(Lattice);

impl NoiseHasher for CubicLattice {
    #[inline]
    fn hash(&self, point: &[isize]) -> usize {
        mix64(self.0.rng(point[0] as i32, point[1] as i32).0 ^ u64::from(point[2] as u32)) as usize
    }
}

#[derive(Clone, Debug)]
struct Octave {
    lattice: Lattice,
    frequency: f64,
    /// Keeps the octaves from all being zero at the origin.
    shift: [f64; 2],
}

/// Perlin noise, mostly within ±0.7. [`Dice::noise`] makes one.
#[derive(Clone, Debug)]
pub struct Noise(Vec<Octave>);

impl Noise {
    /// The amplitude of each octave relative to the one before it.
    const PERSISTENCE: f64 = 0.42;

    /// Its value at an x and z. It is 0 where they are not numbers, or far outside any world.
    pub fn at(&self, point: DVec2) -> f64 {
        self.0.iter().rev().fold(0.0, |finer, octave| {
            let point = point * octave.frequency + DVec2::from(octave.shift);
            // `noise` panics where a coordinate does not fit an integer.
            if !point.abs().cmplt(DVec2::splat(1e18)).all() {
                return 0.0;
            }
            perlin_2d(point.to_array().into(), &octave.lattice) + Self::PERSISTENCE * finer
        })
    }

    /// Its value at a point in space, for caves and veins. It is 0 where [`at`](Self::at) would be, and is otherwise
    /// unrelated to that.
    pub fn at_3d(&self, point: DVec3) -> f64 {
        self.0.iter().rev().fold(0.0, |finer, octave| {
            let [x, y] = octave.shift;
            let point = point * octave.frequency + DVec3::new(x, y, x + y);
            if !point.abs().cmplt(DVec3::splat(1e18)).all() {
                return 0.0;
            }
            perlin_3d(point.to_array().into(), &CubicLattice(octave.lattice)) + Self::PERSISTENCE * finer
        })
    }
}
