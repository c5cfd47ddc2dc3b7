//! Finding the faces of a chunk that can be seen, a layer at a time.

use std::fmt;

use fearless_simd::{Level, Simd, dispatch};
use tetravox_chunk::internal::{ChunkExt, Row, set_bits};
use tetravox_chunk::{Block, LocalPos, Materials, Neighbourhood};
use tetravox_light::internal::Surroundings;
use tetravox_shape::{Face, Section};

use crate::ChunkMesh;
use crate::cells::{Cells, place};
use crate::cubes::CubeFaces;
use crate::culling::hidden_section;
use crate::polygons::POLYGONS;
use crate::rows::{Plane, Rows, Sea, cell, plane, rows_of};
use crate::runs::Runs;
use crate::shading::{Corners, Lit, Shading, Unlit};
use crate::shaped::Shaped;

/// Meshes chunks. It holds the buffers that this takes, so keep one for each thread.
pub struct Mesher {
    buffers: Box<Buffers>,
    corners: Corners,
    instructions: Level,
}

struct Buffers {
    cells: Cells,
    cubes: CubeFaces,
    runs: Runs,
    mesh: ChunkMesh,
}

impl Mesher {
    /// A mesher with empty buffers.
    pub fn new() -> Self {
        let buffers = Buffers {
            cells: Cells::new(),
            cubes: CubeFaces::new(),
            runs: Runs::new(),
            mesh: ChunkMesh::default(),
        };
        Self { buffers: Box::new(buffers), corners: Corners::default(), instructions: Level::new() }
    }

    /// The faces of the middle chunk, all as if under open sky, which merges them furthest.
    pub fn mesh(&mut self, chunks: &Neighbourhood) -> &ChunkMesh {
        dispatch!(self.instructions, simd => self.buffers.run(simd, chunks, Unlit));
        &self.buffers.mesh
    }
}

/// The engine's own methods of a [`Mesher`].
#[easy_ext::ext(MesherExt)]
pub impl Mesher {
    /// One that uses only the instructions that every processor of its kind has.
    fn portable() -> Self {
        Self { instructions: Level::baseline(), ..Self::new() }
    }

    /// The faces of the middle chunk, with smooth light and ambient occlusion.
    fn mesh_lit(&mut self, surroundings: &Surroundings, materials: &Materials) -> &ChunkMesh {
        let shading = Lit::new(surroundings, materials, &mut self.corners);
        dispatch!(self.instructions, simd => self.buffers.run(simd, surroundings.chunks(), shading));
        &self.buffers.mesh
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

impl Buffers {
    #[inline(always)]
    fn run<S: Shading>(&mut self, simd: impl Simd, chunks: &Neighbourhood, shading: S) {
        let Self { cells, cubes, runs, mesh } = self;
        mesh.clear();
        if chunks.center().as_uniform() == Some(Block::AIR) {
            return;
        }
        cells.forget();
        let shaped = Shaped { chunks, cells, polygons: &POLYGONS, shading, runs, mesh };
        let mut pass = Pass { rows: Rows::new(chunks), sea: None, shaped, cubes };
        for y in 0..32 {
            pass.layer(simd, y);
        }
        let mut shading = pass.shaped.shading;
        runs.merge(mesh);
        cubes.merge(simd, chunks.center(), cells, &mut shading, mesh);
    }
}

/// The meshing of one chunk.
struct Pass<'a, S> {
    rows: Rows<'a>,
    sea: Option<Box<Sea>>,
    shaped: Shaped<'a, S>,
    cubes: &'a mut CubeFaces,
}

impl<S: Shading> Pass<'_, S> {
    #[inline(always)]
    fn layer(&mut self, simd: impl Simd, y: usize) {
        let chunks = self.shaped.chunks;
        if rows_of(simd, &self.rows.layer(y, Row::occupied)) == 0 {
            return;
        }
        let (cubes, mut faces) = (self.rows.layer(y, Row::opaque_cubes), [[0; 32]; 6]);
        for_each_face!(|face| self.opaque_cubes(simd, face, y, &cubes, &mut faces[face.index()]));
        if rows_of(simd, &self.rows.layer(y, Row::clear_cubes)) != 0 {
            self.shaped.cells.read_around(chunks, y);
            Face::ALL.into_iter().for_each(|face| self.clear_cubes(face, y, &mut faces[face.index()]));
        }
        let shaped = self.rows.layer(y, Row::shaped);
        for z in set_bits(rows_of(simd, &shaped)).map(|z| z as usize % 32) {
            self.shaped.cells.read_around(chunks, y);
            self.shaped.row(y, z, shaped[z]);
        }
        if self.cubes.add(simd, chunks.center(), y, &faces) && S::VARIES {
            self.shaped.cells.read_around(chunks, y);
        }
    }

    #[inline(always)]
    fn opaque_cubes(&mut self, simd: impl Simd, face: Face, y: usize, cubes: &Plane, visible: &mut Plane) {
        let (hidden, shaped) =
            (self.rows.beside(face, y, Row::opaque_cubes), self.rows.beside(face, y, Row::shaped));
        *visible = plane(|z| cubes[z] & !hidden[z]);
        let by_shapes = plane(|z| cubes[z] & shaped[z]);
        for z in set_bits(rows_of(simd, &by_shapes)).map(|z| z as usize % 32) {
            self.shaped.cells.read_around(self.shaped.chunks, y);
            visible[z] ^= set_bits(by_shapes[z]).fold(0, |hidden, x| {
                let neighbour = self.shaped.cells.get(place(cell(x, y, z) + face.normal()));
                let section = self.shaped.polygons.facts(neighbour).sections[face.opposite().index()];
                hidden | u32::from(section == Section::FULL) << x
            });
        }
    }

    /// A face that is partly hidden is added at once.
    #[inline(never)]
    fn clear_cubes(&mut self, face: Face, y: usize, visible: &mut Plane) {
        let (chunks, cubes) = (self.shaped.chunks, self.rows.layer(y, Row::clear_cubes));
        let (hidden, occupied) =
            (self.rows.beside(face, y, Row::opaque_cubes), self.rows.beside(face, y, Row::occupied));
        let within_sea = self.sea.get_or_insert_with(|| Sea::of(chunks.center()).into()).within(face, y);
        for z in 0..32 {
            visible[z] |= cubes[z] & !occupied[z];
            for cell in set_bits(cubes[z] & occupied[z] & !hidden[z] & !within_sea[z]).map(|x| cell(x, y, z))
            {
                let material = chunks.center().material(LocalPos::wrapping(cell));
                match hidden_section(material, face, chunks.block(cell + face.normal())) {
                    Section::EMPTY => visible[z] |= 1 << cell.x,
                    hidden => self.shaped.section(cell, face, material, Section::FULL, hidden),
                }
            }
        }
    }
}
