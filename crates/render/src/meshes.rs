//! A chunk's mesh on its way to the GPU, and once it is there.

use std::ops::Range;

use glam::{DVec3, IVec3};
use tetravox_mesh::ChunkMesh;
use tetravox_mesh::internal::{ChunkMeshExt, Group, PackedFace, Sight};

use crate::pool::{Allocation, Pool};

/// The faces of all groups in one list, as a worker hands them over.
#[derive(Clone, Debug)]
pub(crate) struct FinishedMesh {
    faces: Vec<PackedFace>,
    /// Where each group starts, and where the last ends.
    starts: [u32; Group::COUNT + 1],
    needs_sorting: bool,
    sight: Sight,
}

impl FinishedMesh {
    pub(crate) fn new(mesh: &ChunkMesh, sight: Sight) -> Self {
        let sortable = mesh.sortable_translucent_faces();
        let (mut faces, mut starts) = (Vec::new(), [0; Group::COUNT + 1]);
        for group in Group::all() {
            let replacement = sortable.as_deref().filter(|_| group == Group::Translucent);
            faces.extend_from_slice(replacement.unwrap_or(mesh.group(group)));
            starts[group.index() + 1] = faces.len() as u32;
        }
        Self { faces, starts, needs_sorting: sortable.is_some(), sight }
    }

    pub(crate) fn face_count(&self) -> usize {
        self.faces.len()
    }

    pub(crate) fn store(&self, pool: &mut Pool) -> StoredMesh {
        let translucent = &self.faces[self.starts[Group::Translucent.index()] as usize..];
        StoredMesh {
            allocation: pool.store(&self.faces),
            starts: self.starts,
            sight: self.sight,
            unsorted: self.needs_sorting.then(|| Box::new((translucent.to_vec(), None))),
        }
    }
}

#[derive(Debug)]
pub(crate) struct StoredMesh {
    allocation: Option<Allocation>,
    starts: [u32; Group::COUNT + 1],
    pub sight: Sight,
    /// The translucent faces, when their order matters, and the eye's cell that they were last sorted for.
    unsorted: Option<Box<(Vec<PackedFace>, Option<IVec3>)>>,
}

impl StoredMesh {
    /// The page of the pool that holds a group, and the group's faces in it. `None` if it has none.
    #[inline]
    pub(crate) fn faces(&self, group: Group) -> Option<(usize, Range<u32>)> {
        let Allocation { page, faces } = self.allocation.as_ref()?;
        let [start, end] = [0, 1].map(|next| faces.start + self.starts[group.index() + next]);
        (start < end).then_some((*page, start..end))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.allocation.is_none()
    }

    /// Puts the translucent faces in order for an eye, given in blocks from the chunk's lowest corner.
    pub(crate) fn sort(&mut self, pool: &Pool, eye: DVec3) {
        let Some((page, range)) = self.faces(Group::Translucent) else { return };
        let Some((faces, sorted_for)) = self.unsorted.as_deref_mut() else { return };
        // Once the eye is past the chunk along an axis, going further changes no order.
        let cell = eye.floor().as_ivec3().clamp(IVec3::NEG_ONE, IVec3::splat(32));
        if sorted_for.replace(cell) != Some(cell) {
            PackedFace::sort_far_to_near(faces, eye.clamp(DVec3::splat(-1e3), DVec3::splat(1e3)));
            pool.write(page, range.start, faces);
        }
    }

    pub(crate) fn free(self, pool: &mut Pool) {
        self.allocation.into_iter().for_each(|allocation| pool.free(allocation));
    }
}
