//! A chunk's mesh as one list, which is how it leaves the mesher's buffers.

use std::sync::Arc;

use tetravox_chunk::{CellPos, Materials};

use crate::connectivity::Connectivity;
use crate::details::Quads;
use crate::face::PackedFace;
use crate::mesh::{ChunkMesh, ChunkMeshExt, Details, Group};
use crate::quad::QuadGroup;
use crate::smooth::{SmoothFace, SmoothGroup};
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
    /// The faces that a [`Smoother`](crate::internal::Smoother) has taken out of the others, by group.
    pub smooth: [Vec<SmoothFace>; SmoothGroup::ALL.len()],
    pub(crate) details: Details,
}

impl PackedMesh {
    /// Copies a mesh.
    pub fn new(mesh: &ChunkMesh, connectivity: Connectivity) -> Self {
        let sortable = mesh.sortable_translucent_faces();
        let (mut faces, mut starts) = (Vec::with_capacity(mesh.faces().count()), [0; Group::COUNT + 1]);
        for group in Group::all() {
            let replacement = sortable.as_deref().filter(|_| group == Group::Translucent);
            faces.extend_from_slice(replacement.unwrap_or(mesh.group(group)));
            starts[group.index() + 1] = faces.len() as u32;
        }
        let (smooth, details) = (Default::default(), mesh.details.clone());
        Self { faces, starts, needs_sorting: sortable.is_some(), connectivity, smooth, details }
    }

    /// Makes each group anew from what `keep` adds to it for each of its faces.
    pub(crate) fn regroup(&mut self, mut keep: impl FnMut(Group, PackedFace, &mut Vec<PackedFace>)) {
        let (old, starts) = (std::mem::take(&mut self.faces), self.starts);
        for group in Group::all() {
            let faces = &old[starts[group.index()] as usize..starts[group.index() + 1] as usize];
            faces.iter().for_each(|&face| keep(group, face, &mut self.faces));
            self.starts[group.index() + 1] = self.faces.len() as u32;
        }
    }

    /// Moves the faces of liquids to the translucent group, which a level of detail has no other use for.
    pub fn set_liquids_apart(&mut self, materials: &Materials) {
        let mut liquids = Vec::new();
        self.regroup(|_, face, kept| {
            let is_liquid = materials.at(face.material_index()).is_some_and(|(_, known)| known.liquid);
            if is_liquid { liquids.push(face) } else { kept.push(face) }
        });
        self.faces.extend(liquids);
        self.starts[Group::COUNT] = self.faces.len() as u32;
    }

    /// The faces of all groups, smooth or not.
    pub fn all_faces(&self) -> impl Iterator<Item = PackedFace> {
        self.faces.iter().copied().chain(self.smooth.iter().flatten().map(|smooth| smooth.face()))
    }

    /// The quads of its props and turned grain by [group](crate::internal::QuadGroup), if it may have any. The
    /// chunk's lowest cell is at `origin`.
    pub fn quads(&self, origin: CellPos, materials: &Materials) -> Option<Arc<Quads>> {
        self.details.quads(origin, materials)
    }

    /// How many faces and quads it has been given.
    pub fn size(&self) -> usize {
        let quads = if let Details::Meshed(quads) = &self.details { &quads[..] } else { &[] };
        self.faces.len()
            + self.smooth.iter().map(Vec::len).sum::<usize>()
            + quads.iter().map(Vec::len).sum::<usize>()
    }

    /// Its triangles with their light, for a chunk at a corner whose cells are `2^level` blocks wide.
    /// Plants are left out.
    pub fn triangles(&self, corner: CellPos, level: u8, materials: &Materials) -> TriangleMesh {
        let mut mesh = TriangleMesh::new(corner);
        let flat = self.faces.iter().map(|&face| (face, None));
        let smooth = self.smooth.iter().flatten().map(|smooth| (smooth.face(), Some(smooth.normals())));
        for (face, normals) in flat.chain(smooth) {
            mesh.add_face(face, normals, corner, f64::from(1 << level), materials, true);
        }
        let groups = [QuadGroup::Opaque, QuadGroup::Cutout, QuadGroup::Translucent];
        mesh.add_quads(&self.details, &groups, corner, materials, true);
        mesh
    }

    /// Adds the triangles of its plants to a mesh.
    pub fn add_plants(&self, mesh: &mut TriangleMesh, corner: CellPos, materials: &Materials) {
        mesh.add_quads(&self.details, &[QuadGroup::Fading], corner, materials, true);
    }
}
