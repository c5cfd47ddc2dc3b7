//! Splitting a merged face into its cells, and greedily merging those again that have come out alike.

use glam::IVec3;
use tetravox_chunk::MaterialDef;
use tetravox_shape::Face;

use super::Scale;
use super::blend::Blend;
use super::face::{Corners, SmoothFace};
use super::surface::{Nearby, Surface};
use crate::internal::PackedFace;
use crate::lanes::repeated;

/// Where plain faces go, and smooth ones.
type Lists<'a> = (&'a mut Vec<PackedFace>, &'a mut Vec<SmoothFace>);

#[derive(Default)]
pub(super) struct Splitter {
    /// The corners in each cell of the face, row by row, until that cell has been merged.
    cells: Vec<Option<Corners>>,
}

impl Splitter {
    pub(super) fn split(
        &mut self,
        face: PackedFace,
        definition: &MaterialDef,
        surface: &mut Surface,
        (plain, smooth): Lists<'_>,
    ) {
        let (polygon, first, stretch) = (face.polygon(), face.cell(), face.stretch());
        // A long face would crack from its shorter neighbours when they move.
        let sways = definition.sway > 0.0 && surface.scale() == Scale::Blocks;
        // Smooth faces take their textures along an axis, so a slanted one always differs from a plain one.
        let when_plain = polygon.facing.filter(|_| !sways).map(Corners::facing);
        let nearby = surface.nearby([first, first + stretch], face.material_index() as u16);
        if when_plain.is_some() && nearby == (Nearby { shapes: false, other_materials: false }) {
            return plain.push(face);
        }
        // The sides that close a level's node are nearly always hidden, and not worth splitting.
        let is_skirt = surface.scale() == Scale::Coarse
            && polygon
                .face
                .is_some_and(|side| (first + side.normal()) >> 5 != IVec3::ZERO && side != Face::PosY);
        let whole = if is_skirt { stretch } else { IVec3::ZERO };
        let mut corners_in = |cell| {
            let smooth =
                if definition.natural { surface.corners([cell, whole], polygon, nearby) } else { None };
            smooth.unwrap_or_else(|| Corners::new(repeated(polygon.normal.into()), Blend::default()))
        };
        let mut add = |face, corners| {
            if when_plain == Some(corners) {
                plain.push(face)
            } else {
                smooth.push(SmoothFace { face, corners })
            }
        };
        if stretch == whole {
            return add(face, corners_in(first));
        }

        let [across, down] =
            polygon.stretch_axes().map(|axis| axis.map_or(IVec3::ZERO, |axis| axis.point(1, [0, 0])));
        let [width, height] = [across, down].map(|step| 1 + step.dot(stretch) as usize);
        let cell = |column: usize, row: usize| first + across * column as i32 + down * row as i32;
        self.cells.clear();
        for row in 0..height {
            self.cells.extend((0..width).map(|column| Some(corners_in(cell(column, row)))));
        }
        for row in 0..height {
            for column in 0..width {
                if let Some(corners) = self.cells[column + width * row] {
                    let [columns, rows] =
                        if sways { [1, 1] } else { self.take_rectangle([column, row], width, corners) };
                    add(
                        face.in_cell(cell(column, row)).stretched(0, columns - 1).stretched(1, rows - 1),
                        corners,
                    );
                }
            }
        }
    }

    /// Takes the largest rectangle of equal cells that starts at one, and returns its size.
    fn take_rectangle(&mut self, [column, row]: [usize; 2], width: usize, corners: Corners) -> [u32; 2] {
        let first = column + width * row;
        let ([along_row, along_column], is_equal) =
            (corners.is_constant(), |cell: &Option<_>| *cell == Some(corners));
        let rest_of_row = &self.cells[first..width * (row + 1)];
        let columns =
            if along_row { rest_of_row.iter().take_while(|cell| is_equal(cell)).count() } else { 1 };
        let mut rows = 0;
        while let Some(cells) = self.cells.get_mut(first + width * rows..first + width * rows + columns)
            && (rows == 0 || along_column && cells.iter().all(is_equal))
        {
            cells.fill(None);
            rows += 1;
        }
        [columns as u32, rows as u32]
    }
}
