//! Chance without state: a seed is a hash, so changing one stroke never moves the others.

use super::{TILE, Vec2, vec2};

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Seed(u32);

impl Seed {
    pub(crate) fn named(name: &str) -> Self {
        Self(0).of(name)
    }

    /// An independent seed for one purpose.
    pub(crate) fn of(self, purpose: &str) -> Self {
        purpose.bytes().fold(self, |seed, byte| seed.nth(byte.into()))
    }

    /// An independent seed for one of a series.
    pub(crate) fn nth(self, index: i32) -> Self {
        let mut bits = (self.0 ^ index.cast_unsigned()).wrapping_add(0x9e37_79b9);
        for _ in 0..3 {
            bits = (bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d);
        }
        Self(bits ^ (bits >> 16))
    }

    /// From 0 up to 1.
    pub(crate) fn unit(self) -> f32 {
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    /// From -1 up to 1.
    pub(crate) fn signed(self) -> f32 {
        self.between(-1.0, 1.0)
    }

    pub(crate) fn between(self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.unit()
    }

    /// Up to 1 each way on both axes.
    pub(crate) fn offset(self) -> Vec2 {
        vec2(self.nth(0).signed(), self.nth(1).signed())
    }

    pub(crate) fn pick<T: Copy>(self, choices: &[T]) -> T {
        choices[self.0 as usize % choices.len()]
    }

    /// `across`² spots, spread evenly but not regularly, in no order, each with a seed of its own.
    pub(crate) fn scatter(self, across: i32) -> Vec<(Vec2, Seed)> {
        let mut spots: Vec<_> = (0..across * across)
            .map(|index| {
                let seed = self.nth(index);
                let (column, row) = (index % across, index / across);
                let home = vec2(column as f32 + 0.5 * (row % 2) as f32, row as f32);
                ((home + seed.of("spot").offset() * 0.45) * TILE / across as f32, seed)
            })
            .collect();
        spots.sort_by_key(|(_, seed)| seed.0);
        spots
    }
}
