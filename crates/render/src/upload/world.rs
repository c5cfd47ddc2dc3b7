//! The world's meshes on the GPU.

use rustc_hash::FxHashMap;
use tetravox_chunk::{ChunkPos, Materials};
use tetravox_remesh::internal::LitMeshExt;
use tetravox_remesh::{MeshEvent, Node, WorldMeshes};

use super::pool::Pool;
use super::stored_mesh::StoredMesh;

#[derive(Default)]
pub(crate) struct StoredWorld {
    pub chunks: FxHashMap<ChunkPos, StoredMesh>,
    /// The levels of detail.
    pub distant: FxHashMap<Node, StoredMesh>,
    /// Counts the changes to `chunks`.
    pub revision: u64,
    /// Counts those to `distant`.
    pub distant_revision: u64,
    /// Whether new meshes get what occlusion culling needs.
    pub culls_occlusion: bool,
}

impl StoredWorld {
    pub(crate) fn new(culls_occlusion: bool) -> Self {
        Self { culls_occlusion, ..Self::default() }
    }

    pub(crate) fn get_mut(&mut self, node: Node) -> Option<&mut StoredMesh> {
        if node.level() == 0 { self.chunks.get_mut(&node.position()) } else { self.distant.get_mut(&node) }
    }

    /// Uploads the meshes that have come, and frees those that have gone.
    pub(crate) fn follow(&mut self, meshes: &mut WorldMeshes, materials: &Materials, pool: &mut Pool) {
        meshes.drain().for_each(|event| self.apply(&event, materials, pool));
    }

    fn apply(&mut self, event: &MeshEvent, materials: &Materials, pool: &mut Pool) {
        let (node, mesh) = match event {
            MeshEvent::Ready(mesh) => (mesh.node(), Some(mesh.packed())),
            MeshEvent::Gone(node) => (*node, None),
            _ => return,
        };
        let is_chunk = node.level() == 0;
        self.revision += u64::from(is_chunk);
        self.distant_revision += u64::from(!is_chunk);
        let old = if is_chunk { self.chunks.remove(&node.position()) } else { self.distant.remove(&node) };
        old.into_iter().for_each(|old| old.free(pool));
        match mesh.map(|mesh| {
            StoredMesh::new(mesh, node.position().origin(), materials, pool, self.culls_occlusion)
        }) {
            Some(stored) if is_chunk => drop(self.chunks.insert(node.position(), stored)),
            stored => self.distant.extend(stored.map(|stored| (node, stored))),
        }
    }
}
