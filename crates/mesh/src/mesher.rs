//! The mesher's main loop: finds a chunk's visible faces, one horizontal layer at a time.

use std::fmt;

use fearless_simd::{Level, Simd, dispatch};
use tetravox_chunk::internal::{ChunkExt, Row, set_bits};
use tetravox_chunk::{Block, LocalPos, Materials, Neighbourhood};
use tetravox_light::internal::Surroundings;
use tetravox_shape::{Face, Section};

use crate::cells::{PaddedCells, cell_index};
use crate::clear::AlikeClearCubes;
use crate::cubes::CubeFaces;
use crate::culling::hidden_section;
use crate::mesh::Details;
use crate::polygons::POLYGONS;
use crate::rows::{Plane, Rows, cell, nonempty_rows, plane};
use crate::runs::Runs;
use crate::shading::{CornerCache, Lit, Shading, Unlit};
use crate::shaped::ShapedMesher;
use crate::{ChunkMesh, details};

/// Meshes chunks. It holds the buffers that this takes, so keep one for each thread.
pub struct Mesher {
    buffers: Box<Buffers>,
    /// Made for the first chunk that is lit.
    corners: Option<CornerCache>,
    simd_level: Level,
}

struct Buffers {
    cells: PaddedCells,
    cubes: CubeFaces,
    runs: Runs,
    mesh: ChunkMesh,
}

impl Mesher {
    /// A mesher with empty buffers.
    pub fn new() -> Self {
        let buffers = Buffers {
            cells: PaddedCells::new(),
            cubes: CubeFaces::new(),
            runs: Runs::new(),
            mesh: ChunkMesh::default(),
        };
        Self { buffers: Box::new(buffers), corners: None, simd_level: Level::new() }
    }

    /// The faces of the middle chunk, all as if under open sky, which merges them furthest.
    pub fn mesh(&mut self, chunks: &Neighbourhood) -> &ChunkMesh {
        dispatch!(self.simd_level, simd => self.buffers.run(simd, chunks, Unlit));
        if chunks.center().may_have_details() {
            self.buffers.mesh.details = Details::Pending(chunks.clone().into());
        }
        &self.buffers.mesh
    }
}

/// Engine-internal methods of [`Mesher`].
#[easy_ext::ext(MesherExt)]
#[doc(hidden)]
pub impl Mesher {
    /// A mesher that uses only the target's baseline SIMD instructions.
    fn portable() -> Self {
        Self::with_simd_level(Level::baseline())
    }

    /// A mesher that uses the SIMD instructions of one level.
    fn with_simd_level(simd_level: Level) -> Self {
        Self { simd_level, ..Self::new() }
    }

    /// The faces of the middle chunk, with smooth light and ambient occlusion.
    fn mesh_lit(&mut self, surroundings: &Surroundings, materials: &Materials) -> &ChunkMesh {
        let shading = Lit::new(surroundings, materials, self.corners.get_or_insert_default());
        let (chunks, origin) = (surroundings.chunks(), surroundings.position().origin());
        let shading = dispatch!(self.simd_level, simd => self.buffers.run(simd, chunks, shading));
        if chunks.center().may_have_details() {
            let quads = details::quads(chunks, origin, materials, &mut (shading, &mut self.buffers.cells));
            self.buffers.mesh.details = Details::Meshed(quads.into());
        }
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
    fn run<S: Shading>(&mut self, simd: impl Simd, chunks: &Neighbourhood, shading: S) -> S {
        let Self { cells, cubes, runs, mesh } = self;
        mesh.clear();
        if chunks.center().as_uniform() == Some(Block::AIR) {
            return shading;
        }
        cells.reset();
        let has_details = chunks.center().may_have_details();
        let shaped = ShapedMesher { chunks, cells, polygons: &POLYGONS, has_details, shading, runs, mesh };
        let mut pass = Pass { rows: Rows::new(chunks), alike_clear: None, shaped, cubes };
        for y in 0..32 {
            pass.layer(simd, y);
        }
        let mut shading = pass.shaped.shading;
        runs.merge(mesh);
        cubes.merge(simd, chunks.center(), cells, &mut shading, mesh);
        shading
    }
}

/// The state while one chunk is meshed.
struct Pass<'a, S> {
    rows: Rows<'a>,
    alike_clear: Option<Box<AlikeClearCubes>>,
    shaped: ShapedMesher<'a, S>,
    cubes: &'a mut CubeFaces,
}

impl<S: Shading> Pass<'_, S> {
    #[inline(always)]
    fn layer(&mut self, simd: impl Simd, y: usize) {
        let chunks = self.shaped.chunks;
        if nonempty_rows(simd, &self.rows.layer(y, Row::occupied)) == 0 {
            return;
        }
        let (cubes, mut faces) = (self.rows.layer(y, Row::opaque_cubes), [[0; 32]; 6]);
        for_each_face!(|face| self.opaque_cubes(simd, face, y, &cubes, &mut faces[face.index()]));
        if nonempty_rows(simd, &self.rows.layer(y, Row::clear_cubes)) != 0 {
            self.shaped.cells.read_around(chunks, y);
            let alike = match self.alike_clear.take() {
                Some(alike) => alike,
                None => AlikeClearCubes::of(simd, chunks.center(), self.rows.own),
            };
            for face in Face::ALL {
                self.clear_cubes(face, y, &alike.across(face, y), &mut faces[face.index()]);
            }
            self.alike_clear = Some(alike);
        }
        // This comes first because it reads the layer's materials in bulk, which brings them into the cache.
        if self.cubes.add(simd, chunks.center(), y, &faces) && S::VARIES {
            self.shaped.cells.read_around(chunks, y);
        }
        let shaped = self.rows.layer(y, Row::shaped);
        for z in set_bits(nonempty_rows(simd, &shaped)).map(|z| z as usize % 32) {
            self.shaped.cells.read_around(chunks, y);
            self.shaped.row(y, z, shaped[z]);
        }
    }

    #[inline(always)]
    fn opaque_cubes(&mut self, simd: impl Simd, face: Face, y: usize, cubes: &Plane, visible: &mut Plane) {
        let hidden = self.rows.beside(face, y, Row::opaque_cubes);
        *visible = plane(|z| cubes[z] & !hidden[z]);
        if nonempty_rows(simd, visible) == 0 {
            return;
        }
        let shaped = self.rows.beside(face, y, Row::shaped);
        let by_shapes = plane(|z| cubes[z] & shaped[z]);
        for z in set_bits(nonempty_rows(simd, &by_shapes)).map(|z| z as usize % 32) {
            self.shaped.cells.read_around(self.shaped.chunks, y);
            visible[z] ^= set_bits(by_shapes[z]).fold(0, |hidden, x| {
                let neighbour = self.shaped.cells.get(cell_index(cell(x, y, z) + face.normal()));
                let section = self.shaped.polygons.shape_info(neighbour).sections[face.opposite().index()];
                hidden | u32::from(section == Section::FULL) << x
            });
        }
    }

    /// Marks the fully visible faces of clear cubes. A partly hidden face bypasses the greedy merge and is added
    /// here.
    #[inline(never)]
    fn clear_cubes(&mut self, face: Face, y: usize, interior: &Plane, visible: &mut Plane) {
        let (chunks, cubes) = (self.shaped.chunks, self.rows.layer(y, Row::clear_cubes));
        let (hidden, occupied) =
            (self.rows.beside(face, y, Row::opaque_cubes), self.rows.beside(face, y, Row::occupied));
        for z in 0..32 {
            visible[z] |= cubes[z] & !occupied[z];
            for cell in set_bits(cubes[z] & occupied[z] & !hidden[z] & !interior[z]).map(|x| cell(x, y, z)) {
                let material = chunks.center().material(LocalPos::wrapping(cell));
                match hidden_section(material, face, chunks.block(cell + face.normal())) {
                    Section::EMPTY => visible[z] |= 1 << cell.x,
                    hidden => self.shaped.section(cell, face, material, Section::FULL, hidden),
                }
            }
        }
    }
}
