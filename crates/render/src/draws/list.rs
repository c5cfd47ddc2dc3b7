//! The lists of faces that a picture draws.

use std::ops::Range;

use glam::{Mat4, Vec3};
use tetravox_mesh::internal::{Group, QuadGroup, SmoothGroup};
use tetravox_shape::Face;
use wgpu::util::DrawIndexedIndirectArgs;

use super::placement::Placement;
use crate::culling::{CASCADES, CUBE_FACES, FAR_CASCADES};
use crate::upload::StoredMesh;

/// The most quads that 16-bit indices reach.
pub(crate) const FACES_PER_DRAW: u32 = 1 << 14;

/// Every list of one picture.
#[derive(Default)]
pub(crate) struct DrawLists {
    /// What the draws' instances index.
    pub placements: Vec<Placement>,
    pub shadows: [SolidLists; CASCADES],
    /// For each of the far cascades that is to be drawn again.
    pub far_shadows: [Option<DrawList>; FAR_CASCADES],
    pub light_casters: Vec<LightCasters>,
    pub world: Layer,
    pub held: Layer,
    pub distant: DrawList,
    pub distant_liquids: DrawList,
    /// Places in `placements`.
    pub particles: Range<u32>,
    pub labels: Range<u32>,
    /// How many chunks and levels of detail are in view.
    pub chunks: usize,
}

/// What the camera sees of the world, or of what is held in front of it.
#[derive(Default)]
pub(crate) struct Layer {
    pub solids: SolidLists,
    pub translucent: DrawList,
    pub ghosts: DrawList,
}

/// What is drawn into one moving light's shadow map.
pub(crate) struct LightCasters {
    pub layer: usize,
    /// With the matrix of each.
    pub faces: [(Mat4, SolidLists); CUBE_FACES],
}

/// The faces that hide what is behind them.
#[derive(Default)]
pub(crate) struct SolidLists {
    pub opaque: DrawList,
    pub cutout: DrawList,
}

/// The three packed forms that a vertex shader can expand.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Geometry {
    Faces,
    Quads,
    SmoothFaces,
}

/// Where a draw's vertices come from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source {
    pub geometry: Geometry,
    /// The page of the pool that holds them.
    pub page: usize,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// In order.
    pub draws: Vec<(Source, DrawIndexedIndirectArgs)>,
    /// The place of its first draw among those of all lists.
    pub first: usize,
}

impl DrawLists {
    /// Puts the lists in their final order, and returns all their draws.
    pub(crate) fn finish(&mut self) -> Vec<DrawIndexedIndirectArgs> {
        let cube_faces =
            self.light_casters.iter_mut().flat_map(|casters| &mut casters.faces).map(|(_, lists)| lists);
        let solids =
            self.shadows.iter_mut().chain(cube_faces).chain([&mut self.world.solids, &mut self.held.solids]);
        let unordered = solids
            .flat_map(|solids| [&mut solids.opaque, &mut solids.cutout])
            .chain([&mut self.distant, &mut self.distant_liquids])
            .chain(self.far_shadows.iter_mut().flatten());
        let mut all = Vec::new();
        let mut append = |list: &mut DrawList| {
            list.first = all.len();
            all.extend(list.draws.iter().map(|&(_, draw)| draw));
        };
        for list in unordered {
            // Their order only saves work, and fewer changes of page save more.
            list.draws.sort_by_key(|&(source, _)| source);
            append(list);
        }
        for layer in [&mut self.world, &mut self.held] {
            append(&mut layer.translucent);
            append(&mut layer.ghosts);
        }
        all
    }

    /// How many faces are drawn, not counting shadows.
    pub(crate) fn faces(&self) -> usize {
        let lists = [&self.world, &self.held]
            .map(|layer| [&layer.solids.opaque, &layer.solids.cutout, &layer.translucent, &layer.ghosts]);
        let draws = lists
            .into_iter()
            .flatten()
            .chain([&self.distant, &self.distant_liquids])
            .flat_map(|list| &list.draws);
        draws.map(|(_, draw)| draw.index_count as usize / 6 * draw.instance_count as usize).sum()
    }
}

impl DrawList {
    #[inline]
    pub(crate) fn add(&mut self, mesh: &StoredMesh, group: Group, placements: Range<u32>) {
        if let Some((page, faces)) = mesh.faces(group) {
            self.push(Source { geometry: Geometry::Faces, page }, faces, placements);
        }
    }

    #[inline]
    pub(crate) fn add_quads(&mut self, mesh: &StoredMesh, group: QuadGroup, placements: Range<u32>) {
        if let Some((page, quads)) = mesh.quads(group) {
            self.push(Source { geometry: Geometry::Quads, page }, quads, placements);
        }
    }

    #[inline]
    fn add_smooth(&mut self, mesh: &StoredMesh, group: SmoothGroup, placements: Range<u32>) {
        if let Some((page, faces)) = mesh.smooth(group) {
            self.push(Source { geometry: Geometry::SmoothFaces, page }, faces, placements);
        }
    }

    #[inline]
    fn push(&mut self, source: Source, mut faces: Range<u32>, placements: Range<u32>) {
        // Neighbouring groups of a chunk make one draw.
        if let Some((last_source, last)) = self.draws.last()
            && (*last_source, last.first_instance, last.instance_count)
                == (source, placements.start, placements.len() as u32)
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
            self.draws.push((source, draw));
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
        self.add_smooth(mesh, SmoothGroup::Opaque, placements.clone());
        self.add_quads(mesh, QuadGroup::Opaque, placements);
    }

    /// Adds what has holes or two sides. Plants are left out unless the mesh is near.
    #[inline]
    pub(crate) fn add_cutout(&mut self, mesh: &StoredMesh, placements: Range<u32>, is_near: bool) {
        self.add(mesh, Group::Cutout, placements.clone());
        self.add_smooth(mesh, SmoothGroup::Cutout, placements.clone());
        self.add_quads(mesh, QuadGroup::Cutout, placements.clone());
        if is_near {
            self.add_quads(mesh, QuadGroup::Fading, placements);
        }
    }

    pub(crate) fn add_translucent(&mut self, mesh: &StoredMesh, placements: Range<u32>) {
        self.add(mesh, Group::Translucent, placements.clone());
        self.add_quads(mesh, QuadGroup::Translucent, placements);
    }
}
