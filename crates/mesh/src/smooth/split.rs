//! Splitting a merged face into its cells, and greedily merging those again that have come out alike.

use glam::{IVec3, Vec3A};
use tetravox_chunk::MaterialDef;
use tetravox_shape::Face;
use tetravox_shape::internal::PolygonExt;

use super::Scale;
use super::blend::Blend;
use super::face::{Corners, SmoothFace};
use super::surface::{Nearby, Surface};
use crate::internal::PackedFace;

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
        let [a, b, c, d] = polygon.polygon().corners();
        let normal = (c - a).cross(d - b).as_vec3a().normalize_or(Vec3A::Y);
        let flat = Corners::new([normal; 4], Blend::default());
        // A long face would crack from its shorter neighbours when they move.
        let sways = definition.sway > 0.0 && surface.scale() == Scale::Blocks;
        // Smooth faces take their textures along an axis, so a slanted one always differs from a plain one.
        let may_be_plain = !sways && normal.abs().max_element() > 0.999;
        let nearby = surface.nearby([first, first + stretch], face.material_index() as u16);
        if may_be_plain && nearby == (Nearby { shapes: false, other_materials: false }) {
            return plain.push(face);
        }
        // The sides that close a level's node are nearly always hidden, and not worth splitting.
        let is_skirt = surface.scale() == Scale::Coarse
            && polygon
                .polygon()
                .face()
                .is_some_and(|side| (first + side.normal()) >> 5 != IVec3::ZERO && side != Face::PosY);
        let whole = if is_skirt { stretch } else { IVec3::ZERO };
        let mut corners_in = |cell| {
            definition
                .natural
                .then(|| surface.corners([cell, whole], polygon, normal, nearby))
                .flatten()
                .unwrap_or(flat)
        };
        let mut add = |face, corners| {
            if may_be_plain && corners == flat {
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
        let cell = |index: usize| first + across * (index % width) as i32 + down * (index / width) as i32;
        self.cells.clear();
        self.cells.extend((0..width * height).map(|index| Some(corners_in(cell(index)))));
        for index in 0..width * height {
            if let Some(corners) = self.cells[index] {
                let [columns, rows] = if sways { [1, 1] } else { self.take_rectangle(index, width, corners) };
                add(face.in_cell(cell(index)).stretched(0, columns - 1).stretched(1, rows - 1), corners);
            }
        }
    }

    /// Takes the largest rectangle of equal cells that starts at one, and returns its size.
    fn take_rectangle(&mut self, first: usize, width: usize, corners: Corners) -> [u32; 2] {
        let ([along_row, along_column], is_equal) =
            (corners.is_constant(), |cell: &Option<_>| *cell == Some(corners));
        let rest_of_row = &self.cells[first..(first / width + 1) * width];
        let columns =
            if along_row { rest_of_row.iter().take_while(|cell| is_equal(cell)).count() } else { 1 };
        let mut rows = 0;
        for row in self.cells[first..].chunks_mut(width).map(|row| &mut row[..columns]) {
            if rows > 0 && !(along_column && row.iter().all(is_equal)) {
                break;
            }
            row.fill(None);
            rows += 1;
        }
        [columns as u32, rows]
    }
}
