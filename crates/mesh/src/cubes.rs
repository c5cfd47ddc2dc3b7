//! Merging cube faces into rectangles with bit masks.

use glam::IVec3;
use tetravox_chunk::{Chunk, LocalPos, Material, set_bits};
use tetravox_shape::{Axis, Face, Section};

use crate::face::is_even;
use crate::polygons::POLYGONS;
use crate::shading::Shading;
use crate::{ChunkMesh, CornerLight, Group, PackedFace};

type Plane = [u32; 32];

/// The cube faces that can be seen, until [`merge`](Self::merge) takes them.
pub(crate) struct CubeFaces {
    /// Indexed by face, then by layer along its axis.
    planes: [[Plane; 32]; 6],
    /// For each plane, its rows that hold any face.
    rows_used: [[u32; 32]; 6],
    /// What each face of the present plane looks like.
    looks: [[Look; 32]; 32],
}

#[derive(Clone, Copy, PartialEq)]
struct Look {
    material: Material,
    lights: [CornerLight; 4],
}

/// The cell at a bit of a row of a layer.
#[inline]
fn cell(axis: Axis, layer: i32, row: i32, bit: i32) -> IVec3 {
    match axis {
        Axis::X => IVec3::new(layer, row, bit),
        Axis::Y => IVec3::new(bit, layer, row),
        Axis::Z => IVec3::new(bit, row, layer),
    }
}

impl CubeFaces {
    pub(crate) fn new() -> Self {
        let look = Look { material: Material::AIR, lights: [CornerLight::OPEN_SKY; 4] };
        Self { planes: [[[0; 32]; 32]; 6], rows_used: [[0; 32]; 6], looks: [[look; 32]; 32] }
    }

    /// Adds one face of each of some cells of a row along x.
    #[inline(always)]
    pub(crate) fn add(&mut self, face: Face, y: usize, z: usize, cells: u32) {
        let mut put = |layer: usize, row: usize, bits: u32| {
            self.planes[face.index()][layer % 32][row % 32] |= bits;
            self.rows_used[face.index()][layer % 32] |= u32::from(bits != 0) << row;
        };
        match face.axis() {
            Axis::X => set_bits(cells).for_each(|x| put(x as usize, y, 1 << z)),
            Axis::Y => put(y, z, cells),
            Axis::Z => put(z, y, cells),
        }
    }

    /// Moves the faces that look one way into a mesh, as few rectangles.
    #[inline(always)]
    pub(crate) fn merge<S: Shading>(
        &mut self,
        face: Face,
        chunk: &Chunk,
        shading: &mut S,
        mesh: &mut ChunkMesh,
    ) {
        let number = POLYGONS.on_face(Section::FULL, face)[0];
        let polygon = POLYGONS.get(number);
        let bit_axis = if face.axis() == Axis::X { Axis::Z } else { Axis::X };
        let along_bits = usize::from(polygon.stretch_axes()[1] == Some(bit_axis));
        let along_rows = 1 - along_bits;

        for layer in 0..32 {
            let rows = std::mem::take(&mut self.rows_used[face.index()][layer as usize]);
            if rows == 0 {
                continue;
            }
            let plane = &mut self.planes[face.index()][layer as usize];
            // The faces that could extend a rectangle from the previous bit, and from the previous row.
            let (mut joins_bit, mut joins_row) = ([0u32; 32], [0u32; 33]);
            let mut previous_row = 0;
            for row in set_bits(rows).map(|row| row as usize % 32) {
                let (mut same_as_bit, mut same_as_row) = (0, 0);
                let mut last = self.looks[row][0];
                for bit in set_bits(plane[row]) {
                    let at = cell(face.axis(), layer, row as i32, bit);
                    let lights = shading.corners(at, face.normal(), polygon.polygon());
                    let look = Look { material: chunk.material(LocalPos::wrapping(at)), lights };
                    let same = |other: Look| other.material == look.material && (!S::VARIES || other == look);
                    let (even, bit) = (is_even(lights), bit as usize % 32);
                    same_as_bit |= u32::from(even[along_bits] & same(last)) << bit;
                    same_as_row |= u32::from(even[along_rows] & same(self.looks[previous_row][bit])) << bit;
                    self.looks[row][bit] = look;
                    last = look;
                }
                joins_bit[row] = same_as_bit;
                joins_row[row] = same_as_row;
                previous_row = row;
            }

            for row in set_bits(rows).map(|row| row as usize % 32) {
                let mut left = std::mem::take(&mut plane[row]);
                while left != 0 {
                    let bit = left.trailing_zeros();
                    let more_bits = ((left & joins_bit[row]) >> bit >> 1).trailing_ones();
                    let span = (u32::MAX >> (31 - more_bits)) << bit;
                    left &= !span;
                    let mut last_row = row;
                    while joins_row[last_row + 1] & plane[(last_row + 1) % 32] & span == span {
                        last_row += 1;
                        plane[last_row] &= !span;
                    }
                    let look = self.looks[row][bit as usize % 32];
                    let lights = if S::VARIES { look.lights } else { [CornerLight::OPEN_SKY; 4] };
                    let at = LocalPos::wrapping(cell(face.axis(), layer, row as i32, bit as i32));
                    let rectangle = PackedFace::new(at, look.material, number, lights)
                        .stretched(along_bits, more_bits)
                        .stretched(along_rows, (last_row - row) as u32);
                    mesh.group_mut(Group::of(look.material, Some(face))).push(rectangle);
                }
            }
        }
    }
}
