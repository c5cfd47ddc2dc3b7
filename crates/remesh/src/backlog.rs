//! Back pressure on the workers: a bound on the meshes that they have finished and no update has taken yet.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tetravox_chunk::{ChunkPos, Materials};
use tetravox_mesh::internal::{Group, PackedMesh};

/// The backlog may take this fraction of the budget, on top of it.
const BUDGET_DIVISOR: usize = 16;

/// The bytes of all [`FinishedMesh`]es. Clones share the count.
#[derive(Clone, Default)]
pub(crate) struct Backlog(Arc<AtomicUsize>);

pub(crate) struct FinishedMesh {
    pub packed: PackedMesh,
    pub charge: Charge,
}

/// Bytes that count towards a backlog until this is dropped, as it also is when its job is cancelled.
pub(crate) struct Charge {
    pub bytes: usize,
    backlog: Backlog,
}

impl Backlog {
    pub(crate) fn is_full(&self, budget: usize) -> bool {
        self.0.load(Ordering::Relaxed) > budget / BUDGET_DIVISOR
    }

    pub(crate) fn add(&self, position: ChunkPos, packed: PackedMesh, materials: &Materials) -> FinishedMesh {
        let bytes = stored_bytes(position, &packed, materials);
        self.0.fetch_add(bytes, Ordering::Relaxed);
        FinishedMesh { packed, charge: Charge { bytes, backlog: self.clone() } }
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.backlog.0.fetch_sub(self.bytes, Ordering::Relaxed);
    }
}

/// What a renderer keeps of a mesh. That includes a second copy of the faces that it has to sort.
fn stored_bytes(position: ChunkPos, mesh: &PackedMesh, materials: &Materials) -> usize {
    fn bytes<T>(groups: &[Vec<T>]) -> usize {
        groups.iter().map(|group| size_of_val(&group[..])).sum()
    }
    let translucent = &mesh.faces[mesh.starts[Group::Translucent.index()] as usize..];
    size_of_val(&mesh.faces[..])
        + bytes(&mesh.smooth)
        + mesh.quads(position.origin(), materials).map_or(0, |quads| bytes(&quads[..]))
        + if mesh.needs_sorting { size_of_val(translucent) } else { 0 }
}
