use std::ops::RangeInclusive;

use glam::{DVec3, IVec3};
use tetravox_chunk::{
    Block, CellPos, Chunk, ChunkPos, ColumnPos, Material, MaterialError, Materials, Region,
};
use tetravox_shape::{Extent, Shape};
use tetravox_world::{BoxError, Generator, Identity};

use crate::Preset;

/// The distance between two shapes, in cells.
const SPACING: i32 = 3;
/// The distance between the first and the last shape of a line.
const SPAN: i32 = (Extent::ALL.len() as i32 - 1) * SPACING;
/// The first shape of the plain table and of the inverted one.
const CORNERS: [CellPos; 2] = [CellPos::new(-SPAN - 7, 1, -SPAN), CellPos::new(7, 1, -SPAN)];
/// How much red, green or blue a reach of 0 to 4 quarters along x, y or z gives.
const TINTS: [u8; 5] = [60, 70, 115, 170, 230];

/// The shape table laid out in space, over a plain floor.
///
/// A shape's place along x, y and z is its code on that axis, and its red, green and blue grow with its
/// reach along them. The plain table stands west of x = 0 and the inverted one east of it.
#[derive(Clone, Debug, Default)]
pub struct Gallery {
    floor: Material,
    /// Indexed by the reach along x, y and z.
    colors: [[[Material; 5]; 5]; 5],
}

impl Gallery {
    /// The whole table.
    pub fn new() -> Self {
        Self::default()
    }

    /// The table's own ID at a cell, or `None` between the shapes and outside the table. The block
    /// there holds the [canonical](Shape::canonical) ID of the same solid.
    pub fn shape_at(cell: impl Into<CellPos>) -> Option<Shape> {
        let cell = cell.into();
        let inverted = cell.x >= 0;
        let [x, y, z] = (cell - CORNERS[usize::from(inverted)]).to_array().map(|offset| {
            let code = usize::try_from(offset / SPACING).ok().filter(|_| offset % SPACING == 0)?;
            Extent::ALL.get(code).copied()
        });
        let shape = Shape::new([x?, y?, z?]);
        Some(if inverted { shape.inverted() } else { shape })
    }

    /// The box around both tables.
    pub fn region() -> Region {
        Region::new(CORNERS[0], CORNERS[1] + IVec3::splat(SPAN))
    }

    fn block_at(&self, cell: CellPos) -> Block {
        Self::shape_at(cell).map_or(Block::AIR, |shape| {
            let [x, y, z] = shape.extents().map(|extent| usize::from(extent.reach()));
            Block::new(shape, self.colors[x][y][z])
        })
    }
}

impl Generator for Gallery {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(match Self::region().intersection(position.region()) {
            Some(_) => Chunk::from_fn(|cell| self.block_at(position.cell(cell))),
            None if position.y < 0 => Chunk::uniform(self.floor.into()),
            None => Chunk::AIR,
        })
    }

    fn bind(&mut self, materials: &mut Materials) -> Result<(), MaterialError> {
        self.floor = materials.resolve("#c8c8c4")?;
        for (plane, red) in self.colors.iter_mut().zip(TINTS) {
            for (line, green) in plane.iter_mut().zip(TINTS) {
                for (color, blue) in line.iter_mut().zip(TINTS) {
                    *color = materials.resolve(&format!("#{red:02x}{green:02x}{blue:02x}"))?;
                }
            }
        }
        Ok(())
    }

    fn skyline(&self, column: ColumnPos) -> RangeInclusive<i32> {
        let tables = Self::region();
        -1..=tables.intersection(column.chunk(0).region()).map_or(-1, |_| tables.max().y)
    }

    fn spawn(&self) -> DVec3 {
        DVec3::new(0.5, 0.0, 16.5)
    }

    fn identity(&self) -> Identity {
        Identity::new(Preset::Gallery.name(), 1, "")
    }
}
