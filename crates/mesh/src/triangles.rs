//! Meshes as plain triangles, for files and for other engines.

use std::collections::BTreeMap;

use glam::DVec3;
use tetravox_chunk::internal::TextureAxes;
use tetravox_chunk::{CellPos, ChunkPos, Material, Materials, Side};

use crate::ChunkMesh;
use crate::internal::ChunkMeshExt;

/// Anticlockwise triangles that share one texture.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Triangles {
    /// In blocks from the [mesh's origin](TriangleMesh::new).
    pub positions: Vec<[f32; 3]>,
    /// Of unit length, one for each position.
    pub normals: Vec<[f32; 3]>,
    /// One for each position. The texture repeats, and v runs from its top to its bottom.
    pub uvs: Vec<[f32; 2]>,
    /// Three for each triangle.
    pub indices: Vec<u32>,
}

/// The triangles of any number of chunks, by material and side.
#[derive(Clone, Debug, PartialEq)]
pub struct TriangleMesh {
    origin: CellPos,
    parts: BTreeMap<(Material, Side), Triangles>,
}

impl TriangleMesh {
    /// An empty mesh whose positions count from the lowest corner of a cell.
    pub fn new(origin: impl Into<CellPos>) -> Self {
        Self { origin: origin.into(), parts: BTreeMap::new() }
    }

    /// Adds the faces of the chunk at a position. Those whose material is not in the list are left out.
    pub fn add(&mut self, position: ChunkPos, mesh: &ChunkMesh, materials: &Materials) {
        let corner = position.origin().corner();
        for face in mesh.faces() {
            let Some((material, definition)) = materials.at(face.material_index()) else { continue };
            let normal = face.polygon().polygon().normal();
            let axes = TextureAxes::of(normal);
            let uv = |point: DVec3| axes.project(point) / f64::from(definition.span);
            // Dropping whole repeats keeps the UVs small.
            let repeats = uv(corner).floor();
            let part = self.parts.entry((material, Side::of(normal))).or_default();
            for ring in face.rings() {
                let first = part.positions.len() as u32;
                part.indices
                    .extend((2..ring.len() as u32).flat_map(|last| [first, first + last - 1, first + last]));
                for point in ring.into_iter().map(|point| corner + point) {
                    part.positions.push((point - self.origin.corner()).as_vec3().to_array());
                    part.normals.push(normal.as_vec3().to_array());
                    part.uvs.push((uv(point) - repeats).as_vec2().to_array());
                }
            }
        }
    }

    /// The triangles of each material and side that has any.
    pub fn parts(&self) -> impl Iterator<Item = (Material, Side, &Triangles)> {
        let parts = self.parts.iter().filter(|(_, triangles)| !triangles.indices.is_empty());
        parts.map(|(&(material, side), triangles)| (material, side, triangles))
    }
}
