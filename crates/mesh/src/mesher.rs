//! Finding the faces of a chunk that can be seen, a row of 32 cells at a time.

use std::fmt;

use glam::IVec3;
use tetravox_chunk::{Block, Chunk, LocalPos, Material, Materials, Neighbourhood, Row, set_bits};
use tetravox_light::Surroundings;
use tetravox_shape::{Face, Section};

use crate::cubes::CubeFaces;
use crate::culling::{hidden_section, is_hidden_by};
use crate::face::is_even;
use crate::polygons::{POLYGONS, Polygons};
use crate::runs::Runs;
use crate::shading::{Corners, Lit, Shading, Unlit};
use crate::{ChunkMesh, Group, PackedFace};

/// Meshes chunks. It holds the buffers that this takes, so keep one for each thread.
pub struct Mesher {
    buffers: Box<Buffers>,
    corners: Corners,
}

struct Buffers {
    cubes: CubeFaces,
    runs: Runs,
    mesh: ChunkMesh,
}

impl Mesher {
    /// A mesher with empty buffers.
    pub fn new() -> Self {
        let buffers = Buffers { cubes: CubeFaces::new(), runs: Runs::new(), mesh: ChunkMesh::default() };
        Self { buffers: Box::new(buffers), corners: Corners::default() }
    }

    /// The faces of the middle chunk, all as if under open sky, which merges them furthest.
    pub fn mesh(&mut self, chunks: &Neighbourhood) -> &ChunkMesh {
        self.buffers.run(chunks, Unlit)
    }

    /// The faces of the middle chunk, with smooth light and ambient occlusion.
    pub fn mesh_lit(&mut self, surroundings: &Surroundings, materials: &Materials) -> &ChunkMesh {
        self.buffers.run(surroundings.chunks(), Lit::new(surroundings, materials, &mut self.corners))
    }
}

impl Default for Mesher {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Mesher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Mesher").finish_non_exhaustive()
    }
}

/// Repeats a statement for each face, so that each copy is compiled for a constant direction.
macro_rules! for_each_face {
    (|$face:ident| $body:expr) => {
        for_each_face!($face, $body, NegX PosX NegY PosY NegZ PosZ)
    };
    ($face:ident, $body:expr, $($name:ident)*) => {{
        $({ let $face = Face::$name; $body; })*
    }};
}

impl Buffers {
    fn run<S: Shading>(&mut self, chunks: &Neighbourhood, shading: S) -> &ChunkMesh {
        self.mesh.clear();
        if chunks.center().as_uniform() == Some(Block::AIR) {
            return &self.mesh;
        }
        self.runs.clear();
        let mut pass = Pass {
            chunks,
            center: chunks.center(),
            rows: chunks.center().rows(),
            rows_beyond: Face::ALL.map(|face| chunks.chunk(face.normal()).rows()),
            main_clear: main_clear_cubes(chunks.center()),
            polygons: &POLYGONS,
            shading,
            buffers: self,
        };
        for (number, &row) in pass.rows.iter().enumerate() {
            if row.occupied() != 0 {
                pass.row(number / 32, number % 32, row);
            }
        }
        let Pass { mut shading, .. } = pass;
        for_each_face!(|face| self.cubes.merge(face, chunks.center(), &mut shading, &mut self.mesh));
        &self.mesh
    }
}

/// The clear cubes of the same material as the lowest one. In a sea that is nearly all of them, and the
/// faces between them can then be dropped by mask.
fn main_clear_cubes(chunk: &Chunk) -> [u32; 1024] {
    let mut main = None;
    std::array::from_fn(|number| {
        set_bits(chunk.rows()[number].clear_cubes()).fold(0, |cells, x| {
            let material =
                chunk.material(LocalPos::wrapping(IVec3::new(x, number as i32 / 32, number as i32)));
            cells | u32::from(material == *main.get_or_insert(material)) << x
        })
    })
}

/// The neighbours of a row's cells across one face.
#[derive(Clone, Copy)]
struct Beyond {
    opaque_cubes: u32,
    occupied: u32,
}

/// The meshing of one chunk.
struct Pass<'a, S> {
    chunks: &'a Neighbourhood,
    center: &'a Chunk,
    rows: &'a [Row; 1024],
    rows_beyond: [&'a [Row; 1024]; 6],
    main_clear: [u32; 1024],
    polygons: &'static Polygons,
    shading: S,
    buffers: &'a mut Buffers,
}

/// For each cell of a row, the bit of its neighbour across a face, from the rows of this chunk or the next.
#[inline(always)]
fn across(
    face: Face,
    y: usize,
    z: usize,
    inside: impl Fn(usize) -> u32,
    outside: impl Fn(usize) -> u32,
) -> u32 {
    let number = z + 32 * y;
    match face {
        Face::NegX => inside(number) << 1 | outside(number) >> 31,
        Face::PosX => inside(number) >> 1 | outside(number) << 31,
        Face::NegY if y == 0 => outside(number + 31 * 32),
        Face::NegY => inside(number - 32),
        Face::PosY if y == 31 => outside(z),
        Face::PosY => inside(number + 32),
        Face::NegZ if z == 0 => outside(number + 31),
        Face::NegZ => inside(number - 1),
        Face::PosZ if z == 31 => outside(number - 31),
        Face::PosZ => inside(number + 1),
    }
}

impl<S: Shading> Pass<'_, S> {
    #[inline(always)]
    fn beyond(&self, face: Face, y: usize, z: usize) -> Beyond {
        let of_kind = |kind: fn(Row) -> u32| {
            let outside = self.rows_beyond[face.index()];
            across(face, y, z, |row| kind(self.rows[row % 1024]), |row| kind(outside[row % 1024]))
        };
        Beyond { opaque_cubes: of_kind(Row::opaque_cubes), occupied: of_kind(Row::occupied) }
    }

    fn row(&mut self, y: usize, z: usize, row: Row) {
        let mut beyond = [Beyond { opaque_cubes: 0, occupied: 0 }; 6];
        for_each_face!(|face| {
            beyond[face.index()] = self.beyond(face, y, z);
            self.cubes(face, y, z, row, beyond[face.index()])
        });
        for x in set_bits(row.shaped()) {
            self.shaped_cell(IVec3::new(x, y as i32, z as i32), &beyond);
        }
    }

    #[inline(always)]
    fn cubes(&mut self, face: Face, y: usize, z: usize, row: Row, beyond: Beyond) {
        let exposed = (row.opaque_cubes() | row.clear_cubes()) & !beyond.opaque_cubes;
        if exposed == 0 {
            return;
        }
        let mut visible = exposed & !beyond.occupied;
        let same_clear =
            self.main_clear[z + 32 * y] & across(face, y, z, |row| self.main_clear[row % 1024], |_| 0);
        for x in set_bits(exposed & beyond.occupied & !same_clear) {
            let cell = IVec3::new(x, y as i32, z as i32);
            let neighbour = self.chunks.block(cell + face.normal());
            if row.opaque_cubes() >> x & 1 == 1 {
                visible |= u32::from(neighbour.opaque_section(face.opposite()) != Section::FULL) << x;
            } else {
                let material = self.center.material(LocalPos::wrapping(cell));
                match hidden_section(material, face, neighbour) {
                    Section::EMPTY => visible |= 1 << x,
                    hidden => self.section(cell, face, material, Section::FULL, hidden),
                }
            }
        }
        self.buffers.cubes.add(face, y, z, visible);
    }

    fn shaped_cell(&mut self, cell: IVec3, beyond: &[Beyond; 6]) {
        let block = self.center.get(LocalPos::wrapping(cell));
        let parts = [(block.material(), block.fill(), false), (block.fill(), block.material(), true)];
        for (material, other, is_fill) in parts {
            if material.is_air() {
                break;
            }
            let shape = if is_fill { block.shape().inverted().canonical() } else { block.shape() };
            if !is_hidden_by(material, other) {
                for &number in self.polygons.inner(shape) {
                    self.polygon(cell, IVec3::ZERO, material, number, None);
                }
            }
            for (face, beyond) in Face::ALL.into_iter().zip(beyond) {
                let section = shape.section(face);
                if section == Section::EMPTY || beyond.opaque_cubes >> cell.x & 1 == 1 {
                    continue;
                }
                let hidden = hidden_section(material, face, self.chunks.block(cell + face.normal()));
                if hidden != section {
                    self.section(cell, face, material, section, hidden);
                }
            }
        }
    }

    /// Adds what shows of a section on a face of a cell.
    fn section(&mut self, cell: IVec3, face: Face, material: Material, section: Section, hidden: Section) {
        if hidden.covers(section) {
            return;
        }
        // The hidden part of an opaque face is inside solid, so it need not be cut away.
        let cut = (!material.is_opaque() && !hidden.complement().covers(section)).then_some(hidden);
        for &number in self.polygons.on_face(section, face) {
            self.polygon(cell, face.normal(), material, number, cut);
        }
    }

    #[inline]
    fn polygon(
        &mut self,
        cell: IVec3,
        towards_viewer: IVec3,
        material: Material,
        number: u16,
        cut: Option<Section>,
    ) {
        let polygon = self.polygons.get(number);
        let lights = self.shading.corners(cell, towards_viewer, polygon.polygon());
        let face = PackedFace::new(LocalPos::wrapping(cell), material, number, lights);
        let faces = self.buffers.mesh.group_mut(Group::of(material, polygon.facing()));
        let even = is_even(lights);
        match cut {
            Some(section) => faces.push(face.cut_by(section)),
            None => self.buffers.runs.add(
                faces,
                face,
                [0, 1].map(|which| polygon.stretch_axes()[which].filter(|_| even[which])),
            ),
        }
    }
}
