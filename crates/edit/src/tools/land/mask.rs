//! Which ground a brush may touch.

use std::ops::RangeInclusive;

use tetravox_chunk::Material;
use tetravox_chunk::internal::codec::{Malformed, Reader, Wire, Writer};

/// Limits a [`GroundBrush`](crate::GroundBrush) to some materials, or to some slopes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Mask {
    /// Empty for any.
    materials: Vec<Material>,
    degrees: RangeInclusive<u8>,
}

impl Mask {
    /// Allows all ground.
    pub fn new() -> Self {
        Self { materials: Vec::new(), degrees: 0..=90 }
    }

    /// Allows only a surface of this material, and of the others that were named before.
    pub fn on(mut self, material: Material) -> Self {
        self.materials.push(material);
        self
    }

    /// Allows only a surface that tilts by so many degrees: 0 is level, and 90 is upright.
    pub fn slope(self, degrees: RangeInclusive<u8>) -> Self {
        Self { degrees, ..self }
    }

    pub(super) fn allows(&self, surface: Material, degrees: f64) -> bool {
        (self.materials.is_empty() || self.materials.contains(&surface))
            && self.degrees.contains(&(degrees.round() as u8))
    }
}

impl Default for Mask {
    fn default() -> Self {
        Self::new()
    }
}

impl Wire for Mask {
    fn write(&self, writer: &mut Writer) {
        self.materials.write(writer);
        (*self.degrees.start(), *self.degrees.end()).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Ok(Self { materials: Wire::read(reader)?, degrees: u8::read(reader)?..=u8::read(reader)? })
    }
}
