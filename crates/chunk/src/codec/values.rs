//! How the common types are written in a message.

use std::sync::Arc;

use glam::{DVec3, IVec3};
use tetravox_shape::{Axis, Face, Symmetry};

use super::definitions::{put_flags, put_properties, read_flags, read_properties};
use super::fields::{Input, Malformed, put_bytes, put_number};
use super::message::{Reader, Wire, Writer};
use crate::packing::Packer;
use crate::{Block, CellPos, Chunk, Grid, Material, MaterialDef, Ray, Region, Texture, wire_enum};

/// Implements [`Wire`] by converting to and from another type. The conversion back gives `None` for an invalid
/// value.
macro_rules! wire_as {
    ($kind:ty, $what:literal, $form:ty, $to_form:expr, $from_form:expr) => {
        impl Wire for $kind {
            fn write(&self, writer: &mut Writer) {
                let to_form: fn(&Self) -> $form = $to_form;
                to_form(self).write(writer);
            }

            fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
                let from_form: fn($form) -> Option<Self> = $from_form;
                from_form(Wire::read(reader)?).ok_or(Malformed::Value($what))
            }
        }
    };
}

macro_rules! little_endian {
    ($($kind:ty),*) => {$(
        impl Wire for $kind {
            fn write(&self, writer: &mut Writer) {
                writer.body.extend(self.to_le_bytes());
            }

            fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
                reader.body.array().map(Self::from_le_bytes)
            }
        }
    )*};
}

little_endian!(u8, u16, u32, u64, i32, f32, f64);

/// LEB128.
impl Wire for usize {
    fn write(&self, writer: &mut Writer) {
        put_number(&mut writer.body, *self);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        reader.body.number()
    }
}

impl Wire for String {
    fn write(&self, writer: &mut Writer) {
        put_bytes(&mut writer.body, self.as_bytes());
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        reader.body.text().map(str::to_owned)
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self, writer: &mut Writer) {
        self.len().write(writer);
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        (0..usize::read(reader)?).map(|_| T::read(reader)).collect()
    }
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self, writer: &mut Writer) {
        self.is_some().write(writer);
        self.iter().for_each(|value| value.write(writer));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        bool::read(reader)?.then(|| T::read(reader)).transpose()
    }
}

impl<T: Wire> Wire for Arc<T> {
    fn write(&self, writer: &mut Writer) {
        T::write(self, writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        T::read(reader).map(Self::new)
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn write(&self, writer: &mut Writer) {
        self.0.write(writer);
        self.1.write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Ok((A::read(reader)?, B::read(reader)?))
    }
}

impl<T: Wire> Wire for [T; 3] {
    fn write(&self, writer: &mut Writer) {
        self.iter().for_each(|item| item.write(writer));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Ok([T::read(reader)?, T::read(reader)?, T::read(reader)?])
    }
}

wire_enum!(Axis, "axis", { 0 => X, 1 => Y, 2 => Z });
wire_enum!(Face, "face", { 0 => NegX, 1 => PosX, 2 => NegY, 3 => PosY, 4 => NegZ, 5 => PosZ });

wire_as!(bool, "flag", u8, |&flag| flag.into(), |byte| (byte < 2).then_some(byte == 1));
wire_as!(Material, "material", Block, |&material| material.into(), |block| Some(block.material()));
wire_as!(Texture, "texture", Vec<u8>, |texture| texture.png().to_vec(), |png| Some(Self::from_png(png)));
wire_as!(DVec3, "point", [f64; 3], Self::to_array, |point| Some(Self::from(point))
    .filter(|point| point.is_finite()));
wire_as!(CellPos, "cell", [i32; 3], |cell| cell.to_array(), |cell| Some(Self::from(cell))
    .filter(|cell| cell.is_in_world()));
wire_as!(Region, "region", (CellPos, CellPos), |region| (region.min(), region.max()), |(a, b)| Some(
    Self::new(a, b)
));
wire_as!(Ray, "ray", (DVec3, DVec3), |ray| (ray.origin(), ray.direction()), |(origin, direction)| {
    Self::with_unit_direction(origin, direction)
});
// A symmetry is written as the image of the point (1, 2, 3).
wire_as!(
    Symmetry,
    "symmetry",
    [u8; 3],
    |symmetry| symmetry.apply(IVec3::new(1, 2, 3)).to_array().map(|along| along as u8),
    |image| Self::all().find(|symmetry| symmetry
        .apply(IVec3::new(1, 2, 3))
        .to_array()
        .map(|along| along as u8)
        == image)
);

impl Wire for MaterialDef {
    fn write(&self, writer: &mut Writer) {
        self.name.write(writer);
        writer.body.extend(self.color);
        put_properties(&mut writer.body, self);
        put_flags(&mut writer.body, self);
        [&self.top, &self.side, &self.bottom].map(Clone::clone).write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let mut definition = Self::colored(String::read(reader)?, [0; 3]);
        definition.color = reader.body.array()?;
        read_properties(&mut reader.body, &mut definition)?;
        read_flags(&mut reader.body, &mut definition)?;
        [definition.top, definition.side, definition.bottom] = Wire::read(reader)?;
        Ok(definition)
    }
}

/// Its runs.
impl Wire for Chunk {
    fn write(&self, writer: &mut Writer) {
        self.runs().write(writer);
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        Self::from_runs(&Vec::read(reader)?).ok_or(Malformed::Runs)
    }
}

/// Its highest cell, and then each chunk's lowest cell and blocks.
impl Wire for Grid {
    fn write(&self, writer: &mut Writer) {
        self.region().max().write(writer);
        self.chunks().count().write(writer);
        self.chunks().for_each(|(position, chunk)| (position.origin(), chunk.clone()).write(writer));
    }

    fn read(reader: &mut Reader<'_>) -> Result<Self, Malformed> {
        let highest = Some(CellPos::read(reader)?.to_ivec3()).filter(|highest| highest.min_element() >= 0);
        let mut grid = Self::new((highest.ok_or(Malformed::Value("size"))? + 1).as_uvec3());
        let packer = Packer::default();
        for _ in 0..usize::read(reader)? {
            let (origin, chunk): (CellPos, _) = Wire::read(reader)?;
            grid.set_chunk(origin.chunk(), chunk);
            grid.pack_chunk(origin.chunk(), &packer);
        }
        Ok(grid)
    }
}
