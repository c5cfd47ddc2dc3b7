//! Binary greedy meshing: merges cube faces into rectangles with bit masks.

use fearless_simd::Simd;
use glam::IVec3;
use tetravox_chunk::internal::{ChunkExt, set_bits};
use tetravox_chunk::{Chunk, LocalPos, Material};
use tetravox_shape::{Axis, Face, Section};

use crate::ChunkMesh;
use crate::cells::PaddedCells;
use crate::face::is_light_constant;
use crate::greedy::{GreedyPlane, Rectangle};
use crate::internal::{CornerLight, Group, PackedFace};
use crate::merge_masks::MergeMasks;
use crate::polygons::{POLYGONS, TablePolygon};
use crate::rows::{Plane, nonempty_rows, plane};
use crate::shading::Shading;

/// A bit for each cell, indexed by layer, then row.
type Volume = [Plane; 32];

/// The cube faces that can be seen, until [`merge`](Self::merge) takes them.
pub(crate) struct CubeFaces {
    /// For each face, with the layers along its axis.
    faces: [Volume; 6],
    /// For each face, the layers that hold any.
    layers: [u32; 6],
    /// For the faces of each axis, the cells with the material of the previous bit, and of the previous row.
    same_material: [[Volume; 2]; 3],
    merge_masks: MergeMasks,
    /// The light of each face in the current plane.
    lights: [[[CornerLight; 4]; 32]; 32],
}

/// Makes faces of the rectangles in one plane.
struct PlaneFaces<'a> {
    face: Face,
    layer: i32,
    /// The polygon of a whole face, and which of its stretch axes runs along the bits.
    number: u16,
    along_bits: usize,
    lights: &'a [[[CornerLight; 4]; 32]; 32],
    mesh: &'a mut ChunkMesh,
}

impl PlaneFaces<'_> {
    #[inline(always)]
    fn add<S: Shading>(&mut self, rectangle: Rectangle, material_at: &impl Fn(LocalPos) -> Material) {
        let Rectangle { row, bit, more_bits, more_rows } = rectangle;
        let lights = if S::VARIES { self.lights[row][bit] } else { [CornerLight::OPEN_SKY; 4] };
        let at = LocalPos::wrapping(cell(self.face.axis(), self.layer, row as i32, bit as i32));
        let material = material_at(at);
        let packed = PackedFace::new(at, material, self.number, lights)
            .stretched(self.along_bits, more_bits)
            .stretched(1 - self.along_bits, more_rows);
        self.mesh.group_mut(Group::index_of(material, self.face.index())).push(packed);
    }
}

/// The cell at a bit of a row of a layer.
#[inline(always)]
fn cell(axis: Axis, layer: i32, row: i32, bit: i32) -> IVec3 {
    match axis {
        Axis::X => IVec3::new(layer, bit, row),
        Axis::Y => IVec3::new(bit, layer, row),
        Axis::Z => IVec3::new(bit, row, layer),
    }
}

/// Bit matrix transpose of layers and bits, by swapping ever smaller blocks. It works on whole planes so that it
/// vectorises.
#[inline(always)]
fn transpose(volume: &mut Volume) {
    for (width, low_bits) in
        [(16, 0xffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
    {
        for planes in volume.chunks_exact_mut(2 * width) {
            let (lower, upper) = planes.split_at_mut(width);
            for (lower, upper) in lower.as_flattened_mut().iter_mut().zip(upper.as_flattened_mut()) {
                let differing = (*lower >> width ^ *upper) & low_bits;
                *upper ^= differing;
                *lower ^= differing << width;
            }
        }
    }
}

/// Which of a face's stretch axes runs along the bits of its planes.
fn along_bits(face: Face, polygon: &TablePolygon) -> usize {
    usize::from(polygon.stretch_axes()[1] == Some(if face.axis() == Axis::X { Axis::Y } else { Axis::X }))
}

impl CubeFaces {
    pub(crate) fn new() -> Self {
        let (empty, lights) = ([[0; 32]; 32], [[[CornerLight::OPEN_SKY; 4]; 32]; 32]);
        Self {
            faces: [empty; 6],
            layers: [0; 6],
            same_material: [[empty; 2]; 3],
            merge_masks: MergeMasks::new(),
            lights,
        }
    }

    /// Adds a horizontal layer's faces in all six directions, and returns whether there were any.
    #[inline(always)]
    pub(crate) fn add(&mut self, simd: impl Simd, chunk: &Chunk, y: usize, faces: &[Plane; 6]) -> bool {
        let [west, east, down, up, north, south] = faces;
        let (y, rows) = (
            y % 32,
            nonempty_rows(simd, &plane(|z| west[z] | east[z] | down[z] | up[z] | north[z] | south[z])),
        );
        if rows == 0 {
            return false;
        }
        // The planes of x are filled like those of y, and transposed later.
        for side in 0..2 {
            (self.faces[side][y], self.faces[2 + side][y]) = (faces[side], faces[2 + side]);
            self.layers[side] |= faces[side].iter().fold(0, |layers, cells| layers | cells);
            self.layers[2 + side] |= u32::from(nonempty_rows(simd, &faces[2 + side]) != 0) << y;
            self.layers[4 + side] |= nonempty_rows(simd, &faces[4 + side]);
        }
        let [along_x, along_y, along_z] = match chunk.only_material() {
            Some(_) => [[u32::MAX; 32]; 3],
            None => self.merge_masks.in_layer(simd, chunk, y),
        };
        let [of_x, of_y, of_z] = &mut self.same_material;
        (of_x[0][y], of_x[1][y]) = (along_y, along_z);
        (of_y[0][y], of_y[1][y]) = (along_x, along_z);
        for z in set_bits(rows).map(|z| z as usize % 32) {
            (self.faces[4][z][y], self.faces[5][z][y]) = (faces[4][z], faces[5][z]);
            (of_z[0][z][y], of_z[1][z][y]) = (along_x[z], along_y[z]);
        }
        true
    }

    /// Moves the faces into a mesh, merged greedily into rectangles.
    #[inline(always)]
    pub(crate) fn merge<S: Shading>(
        &mut self,
        simd: impl Simd,
        chunk: &Chunk,
        cells: &PaddedCells,
        shading: &mut S,
        mesh: &mut ChunkMesh,
    ) {
        if self.layers[0] | self.layers[1] != 0 {
            for volume in self.faces[..2].iter_mut().chain(&mut self.same_material[0]) {
                transpose(volume);
            }
        }
        self.merge_masks.reset();
        match chunk.only_material() {
            Some(material) => {
                for_each_face!(|face| self.merge_facing(simd, face, |_| material, (cells, shading), mesh))
            }
            None => for_each_face!(|face| self.merge_facing(
                simd,
                face,
                |at| chunk.material(at),
                (cells, shading),
                mesh
            )),
        }
    }

    #[inline(always)]
    fn merge_facing<S: Shading>(
        &mut self,
        simd: impl Simd,
        face: Face,
        material_at: impl Fn(LocalPos) -> Material,
        (cells, shading): (&PaddedCells, &mut S),
        mesh: &mut ChunkMesh,
    ) {
        let number = POLYGONS.on_face(Section::FULL, face).numbers[0];
        let polygon = POLYGONS.get(number);
        let along_bits = along_bits(face, polygon);
        for layer in set_bits(std::mem::take(&mut self.layers[face.index()])) {
            let index = layer as usize % 32;
            let rows = nonempty_rows(simd, &self.faces[face.index()][index]);
            // The faces that could extend a rectangle from the previous bit, and from the previous row.
            let [as_bit, as_row] = &self.same_material[face.axis().index()];
            let mut joins = [as_bit[index], as_row[index]];
            if S::VARIES {
                self.shade(face, layer, rows, polygon, (cells, shading), &mut joins);
            }
            joins[1][0] = 0;
            let mut plane = GreedyPlane { cells: &mut self.faces[face.index()][index], rows, joins: &joins };
            let mut faces = PlaneFaces { face, layer, number, along_bits, lights: &self.lights, mesh };
            // In a crowded plane it is quicker to finish each row.
            if rows == u32::MAX {
                while let Some((row, mut left)) = plane.first_row() {
                    while left != 0 {
                        faces.add::<S>(plane.take_rectangle(row, &mut left), &material_at);
                    }
                    plane.put_back(row, 0);
                }
            }
            // Most rows have only a rectangle or two, and a loop over those would be mispredicted.
            while let Some((row, mut left)) = plane.first_row() {
                let rectangle = plane.take_rectangle(row, &mut left);
                plane.put_back(row, left);
                faces.add::<S>(rectangle, &material_at);
            }
        }
    }

    /// Lights the faces of a plane, and stops those from merging whose light differs or has a gradient along the
    /// merge.
    fn shade(
        &mut self,
        face: Face,
        layer: i32,
        rows: u32,
        polygon: &TablePolygon,
        (cells, shading): (&PaddedCells, &mut impl Shading),
        [joins_bit, joins_row]: &mut [Plane; 2],
    ) {
        let along_bits = along_bits(face, polygon);
        for row in set_bits(rows).map(|row| row as usize % 32) {
            let (mut as_bit, mut as_row) = (0, 0);
            for bit in set_bits(self.faces[face.index()][layer as usize % 32][row]) {
                let lights =
                    shading.corners(cells, cell(face.axis(), layer, row as i32, bit), Some(face), polygon);
                let (is_constant, bit) = (is_light_constant(lights), bit as usize % 32);
                as_bit |=
                    u32::from(is_constant[along_bits] & (lights == self.lights[row][(bit + 31) % 32])) << bit;
                as_row |=
                    u32::from(is_constant[1 - along_bits] & (lights == self.lights[(row + 31) % 32][bit]))
                        << bit;
                self.lights[row][bit] = lights;
            }
            joins_bit[row] &= as_bit;
            joins_row[row] &= as_row;
        }
    }
}
