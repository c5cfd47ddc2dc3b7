use std::ops::RangeInclusive;

use tetravox_chunk::{Chunk, ChunkPos, ColumnPos};
use tetravox_world::{BoxError, Generator, Identity};

use crate::Preset;

/// Nothing but air.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Void;

impl Void {
    /// An empty world.
    pub fn new() -> Self {
        Self
    }
}

impl Generator for Void {
    fn generate(&self, _position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(Chunk::AIR)
    }

    fn skyline(&self, _column: ColumnPos) -> RangeInclusive<i32> {
        0..=0
    }

    fn identity(&self) -> Identity {
        Identity::new(Preset::Void.name(), 1, "")
    }
}
