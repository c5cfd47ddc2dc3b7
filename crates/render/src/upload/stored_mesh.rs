//! A chunk's mesh on the GPU.

use std::ops::Range;

use glam::{DVec3, IVec3};
use tetravox_chunk::{CellPos, Materials};
use tetravox_mesh::internal::{Connectivity, Group, PackedFace, PackedMesh, QuadGroup, SmoothGroup};

use super::geometry::{Geometry, smooth_index, split_smooth};
use super::pool::{Allocation, Pool, StoredGroups};
use crate::occlusion::{FaceBounds, Visibility};

#[derive(Debug)]
pub(crate) struct StoredMesh {
    allocation: Option<Allocation>,
    starts: [u32; Group::COUNT + 1],
    quads: Option<Box<StoredGroups<{ QuadGroup::ALL.len() }>>>,
    smooth: Option<StoredGroups<4>>,
    /// Of its faces, its quads and its smooth faces, where occlusion is culled.
    visibility: Option<Box<[Visibility; 3]>>,
    /// The height of its lowest cell of smooth ground.
    pub lowest_ground: Option<i32>,
    pub connectivity: Connectivity,
    /// The translucent faces, when their order matters, and the eye's cell that they were last sorted for.
    unsorted: Option<Box<(Vec<PackedFace>, Option<IVec3>)>>,
}

impl StoredMesh {
    /// `origin` is the chunk's lowest cell.
    pub(crate) fn new(
        mesh: &PackedMesh,
        origin: CellPos,
        materials: &Materials,
        pool: &mut Pool,
        culls_occlusion: bool,
    ) -> Self {
        let (quad_groups, smooth_groups) = (mesh.quads(origin, materials), split_smooth(&mesh.smooth));
        let quads = quad_groups.as_ref().and_then(|groups| pool.store_groups(groups)).map(Box::new);
        let (allocation, smooth) = (pool.store(&mesh.faces), pool.store_groups(&smooth_groups));
        let visibility = (culls_occlusion && mesh.size() > 0).then(|| {
            let (all_quads, all_smooth) = (
                quad_groups.iter().flat_map(|groups| groups.iter().flatten()),
                smooth_groups.iter().flatten(),
            );
            Box::new([
                Visibility::new(
                    allocation.as_ref().map_or(0, |allocation| allocation.faces.start),
                    mesh.faces.iter().copied().map(FaceBounds::of_face),
                ),
                Visibility::new(
                    quads.as_deref().map_or(0, StoredGroups::first),
                    all_quads.copied().map(FaceBounds::of_quad),
                ),
                Visibility::new(
                    smooth.as_ref().map_or(0, StoredGroups::first),
                    all_smooth.map(|smooth| FaceBounds::of_smooth_face(smooth.face(), materials)),
                ),
            ])
        });
        let translucent = &mesh.faces[mesh.starts[Group::Translucent.index()] as usize..];
        Self {
            allocation,
            starts: mesh.starts,
            quads,
            smooth,
            visibility,
            lowest_ground: mesh.smooth[SmoothGroup::Opaque as usize]
                .iter()
                .map(|smooth| smooth.face().cell().y)
                .min(),
            connectivity: mesh.connectivity,
            unsorted: mesh.needs_sorting.then(|| Box::new((translucent.to_vec(), None))),
        }
    }

    /// The page of the pool that holds a group, and the group's faces in it. `None` if it has none.
    #[inline]
    pub(crate) fn faces(&self, group: Group) -> Option<(usize, Range<u32>)> {
        let Allocation { page, faces } = self.allocation.as_ref()?;
        let [start, end] = [0, 1].map(|next| faces.start + self.starts[group.index() + next]);
        (start < end).then_some((*page, start..end))
    }

    /// The same for a group of quads.
    #[inline]
    pub(crate) fn quads(&self, group: QuadGroup) -> Option<(usize, Range<u32>)> {
        self.quads.as_ref()?.get(group as usize)
    }

    /// The same for a group of smooth faces.
    #[inline]
    pub(crate) fn smooth(&self, group: SmoothGroup, geometry: Geometry) -> Option<(usize, Range<u32>)> {
        self.smooth.as_ref()?.get(smooth_index(group, geometry))
    }

    pub(crate) fn visibility(&mut self, geometry: Geometry) -> Option<&mut Visibility> {
        Some(&mut self.visibility.as_mut()?[geometry.min(Geometry::SmoothFaces) as usize])
    }

    pub(crate) fn has_translucent(&self) -> bool {
        self.faces(Group::Translucent).is_some() || self.quads(QuadGroup::Translucent).is_some()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.allocation.is_none() && self.quads.is_none() && self.smooth.is_none()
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
            if let Some([visibility, ..]) = self.visibility.as_deref_mut() {
                visibility.reorder(faces.iter().copied().map(FaceBounds::of_face));
            }
        }
    }

    pub(crate) fn free(self, pool: &mut Pool) {
        self.allocation
            .into_iter()
            .chain(self.quads.map(|quads| quads.allocation))
            .chain(self.smooth.map(|smooth| smooth.allocation))
            .for_each(|allocation| pool.free(allocation));
    }
}
