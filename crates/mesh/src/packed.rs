//! A chunk's mesh as one list, which is how it leaves the mesher's buffers.

use std::sync::Arc;

use tetravox_chunk::{CellPos, Materials};

use crate::connectivity::Connectivity;
use crate::details::Quads;
use crate::face::PackedFace;
use crate::mesh::{ChunkMesh, ChunkMeshExt, Details, Group};
use crate::triangles::TriangleMesh;

/// The faces of all groups, in their order.
#[derive(Clone, Debug)]
pub struct PackedMesh {
    /// The faces.
    pub faces: Vec<PackedFace>,
    /// Where each group starts, and where the last ends.
    pub starts: [u32; Group::COUNT + 1],
    /// Whether the order of the translucent faces depends on the eye.
    pub needs_sorting: bool,
    /// Which of the chunk's faces can see one another, for cave culling.
    pub connectivity: Connectivity,
    details: Details,
}

impl PackedMesh {
    /// Copies a mesh.
    pub fn new(mesh: &ChunkMesh, connectivity: Connectivity) -> Self {
        let sortable = mesh.sortable_translucent_faces();
        let (mut faces, mut starts) = (Vec::new(), [0; Group::COUNT + 1]);
        for group in Group::all() {
            let replacement = sortable.as_deref().filter(|_| group == Group::Translucent);
            faces.extend_from_slice(replacement.unwrap_or(mesh.group(group)));
            starts[group.index() + 1] = faces.len() as u32;
        }
        Self { faces, starts, needs_sorting: sortable.is_some(), connectivity, details: mesh.details.clone() }
    }

    /// The quads of its props and turned grain by [group](crate::internal::QuadGroup), if it may have any. The
    /// chunk's lowest cell is at `origin`.
    pub fn quads(&self, origin: CellPos, materials: &Materials) -> Option<Arc<Quads>> {
        self.details.quads(origin, materials)
    }

    /// How many faces and quads it has been given.
    pub fn size(&self) -> usize {
        let quads = if let Details::Meshed(quads) = &self.details { &quads[..] } else { &[] };
        self.faces.len() + quads.iter().map(Vec::len).sum::<usize>()
    }

    /// Its triangles with their light, for a chunk at a corner whose cells are `2^level` blocks wide.
    pub fn triangles(&self, corner: CellPos, level: u8, materials: &Materials) -> TriangleMesh {
        let mut mesh = TriangleMesh::new(corner);
        for &face in &self.faces {
            mesh.add_face(face, corner, f64::from(1 << level), materials, true);
        }
        mesh.add_quads(&self.details, corner, materials, true);
        mesh
    }
}
