//! The lists of faces that a picture draws.

use std::ops::Range;

use glam::Vec3;
use tetravox_mesh::internal::Group;
use tetravox_shape::Face;
use wgpu::util::DrawIndexedIndirectArgs;

use super::placement::Placement;
use crate::culling::CASCADES;
use crate::upload::StoredMesh;

/// The most quads that 16-bit indices reach.
pub(crate) const FACES_PER_DRAW: u32 = 1 << 14;

/// Every list of one picture.
#[derive(Default)]
pub(crate) struct DrawLists {
    /// What the draws' instances index.
    pub placements: Vec<Placement>,
    pub shadows: [SolidLists; CASCADES],
    pub solids: SolidLists,
    pub distant: DrawList,
    pub translucent: DrawList,
    pub ghosts: DrawList,
    /// How many chunks and levels of detail are in view.
    pub chunks: usize,
}

/// The faces that hide what is behind them.
#[derive(Default)]
pub(crate) struct SolidLists {
    pub opaque: DrawList,
    pub cutout: DrawList,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// In order, each with the page of the pool that holds its faces.
    pub draws: Vec<(usize, DrawIndexedIndirectArgs)>,
    /// The place of its first draw among those of all lists.
    pub first: usize,
}

impl DrawLists {
    /// Puts the lists in their final order, and returns all their draws.
    pub(crate) fn finish(&mut self) -> Vec<DrawIndexedIndirectArgs> {
        let solids = self.shadows.iter_mut().chain([&mut self.solids]);
        let unordered =
            solids.flat_map(|solids| [&mut solids.opaque, &mut solids.cutout]).chain([&mut self.distant]);
        let mut all = Vec::new();
        let mut append = |list: &mut DrawList| {
            list.first = all.len();
            all.extend(list.draws.iter().map(|&(_, draw)| draw));
        };
        for list in unordered {
            // Their order only saves work, and fewer changes of page save more.
            list.draws.sort_by_key(|&(page, _)| page);
            append(list);
        }
        append(&mut self.translucent);
        append(&mut self.ghosts);
        all
    }

    /// How many faces are drawn, not counting shadows.
    pub(crate) fn faces(&self) -> usize {
        let lists =
            [&self.solids.opaque, &self.solids.cutout, &self.distant, &self.translucent, &self.ghosts];
        let draws = lists.into_iter().flat_map(|list| &list.draws);
        draws.map(|(_, draw)| draw.index_count as usize / 6 * draw.instance_count as usize).sum()
    }
}

impl DrawList {
    #[inline]
    pub(crate) fn add(&mut self, mesh: &StoredMesh, group: Group, placements: Range<u32>) {
        let Some((page, mut faces)) = mesh.faces(group) else { return };
        // Neighbouring groups of a chunk make one draw.
        if let Some((last_page, last)) = self.draws.last()
            && (*last_page, last.first_instance, last.instance_count)
                == (page, placements.start, placements.len() as u32)
            && last.base_vertex as u32 / 4 + last.index_count / 6 == faces.start
        {
            faces.start = last.base_vertex as u32 / 4;
            self.draws.pop();
        }
        for first in faces.clone().step_by(FACES_PER_DRAW as usize) {
            let draw = DrawIndexedIndirectArgs {
                index_count: 6 * FACES_PER_DRAW.min(faces.end - first),
                instance_count: placements.len() as u32,
                first_index: 0,
                base_vertex: 4 * first as i32,
                first_instance: placements.start,
            };
            self.draws.push((page, draw));
        }
    }

    /// Adds a mesh's opaque faces, but for those that look along an axis and fail a test.
    #[inline]
    pub(crate) fn add_opaque(
        &mut self,
        mesh: &StoredMesh,
        placements: Range<u32>,
        may_show: impl Fn(Vec3) -> bool,
    ) {
        let facing =
            Face::ALL.into_iter().filter(|face| may_show(face.normal().as_vec3())).map(Group::Facing);
        facing.chain([Group::Slanted]).for_each(|group| self.add(mesh, group, placements.clone()));
    }
}
