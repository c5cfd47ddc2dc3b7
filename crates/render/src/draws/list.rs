//! The lists of faces that a picture draws.

use std::ops::Range;

use glam::{Mat4, Vec3};
use tetravox_mesh::internal::{Group, QuadGroup, SmoothGroup};
use tetravox_remesh::Node;
use tetravox_shape::Face;
use wgpu::util::DrawIndexedIndirectArgs;

use super::placement::Placement;
use crate::culling::{CASCADES, CUBE_FACES, FAR_CASCADES};
use crate::upload::{Geometry, StoredMesh};

/// Few enough for 16-bit indices, and for a software adapter to keep 64 draws in memory.
pub(crate) const FACES_PER_DRAW: u32 = 1 << 12;
/// The two triangles of a quad.
pub(crate) const QUAD_CORNERS: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// Every list of one picture.
#[derive(Default)]
pub(crate) struct DrawLists {
    /// What the draws' instances index.
    pub placements: Vec<Placement>,
    /// The nodes of the world in view, by their places among those.
    pub nodes: Vec<(u32, Node)>,
    /// Those of the lists that are [picked](DrawList::is_picked).
    pub indices: Vec<u16>,
    pub shadows: [SolidLists; CASCADES],
    /// For each of the far cascades that is to be drawn again.
    pub far_shadows: [Option<DrawList>; FAR_CASCADES],
    pub light_casters: Vec<LightCasters>,
    pub world: Layer,
    pub held: Layer,
    /// Of the chunks in the far [zones](super::GouraudZones), the leaves, and the opaque faces.
    pub foliage: DrawList,
    pub hazy: DrawList,
    pub distant: DrawList,
    pub distant_liquids: DrawList,
    /// Places in `placements`.
    pub particles: Range<u32>,
    pub labels: Range<u32>,
    /// How many faces have been drawn already, as occluders.
    pub occluders: usize,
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

/// Where a draw's vertices come from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Source {
    pub geometry: Geometry,
    /// The page of the pool that holds them.
    pub page: usize,
}

#[derive(Clone)]
pub(crate) struct Draw {
    pub source: Source,
    /// The face that its indices count from.
    pub first_face: u32,
    pub face_count: u32,
    pub indices: Range<u32>,
    pub placements: Range<u32>,
}

#[derive(Default)]
pub(crate) struct DrawList {
    /// In order.
    pub draws: Vec<Draw>,
    /// Whether its draws take single faces through indices of their own, instead of rows of faces.
    pub is_picked: bool,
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
            .chain([&mut self.foliage, &mut self.hazy, &mut self.distant, &mut self.distant_liquids])
            .chain(self.far_shadows.iter_mut().flatten());
        let mut all = Vec::new();
        let mut append = |list: &mut DrawList| {
            list.first = all.len();
            all.extend(list.draws.iter().map(Draw::arguments));
        };
        for list in unordered {
            // Their order only saves work, and fewer changes of page save more.
            list.draws.sort_by_key(|draw| draw.source);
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
        let lists = lists.into_iter().flatten().chain([
            &self.foliage,
            &self.hazy,
            &self.distant,
            &self.distant_liquids,
        ]);
        self.occluders + lists.map(DrawList::faces).sum::<usize>()
    }
}

impl Draw {
    pub(crate) fn arguments(&self) -> DrawIndexedIndirectArgs {
        DrawIndexedIndirectArgs {
            index_count: self.indices.len() as u32,
            instance_count: self.placements.len() as u32,
            first_index: self.indices.start,
            base_vertex: 4 * self.first_face as i32,
            first_instance: self.placements.start,
        }
    }
}

impl DrawList {
    pub(super) fn faces(&self) -> usize {
        self.draws.iter().map(|draw| draw.face_count as usize * draw.placements.len()).sum()
    }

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
    fn add_smooth(
        &mut self,
        mesh: &StoredMesh,
        group: SmoothGroup,
        geometry: Geometry,
        placements: Range<u32>,
    ) {
        if let Some((page, faces)) = mesh.smooth(group, geometry) {
            self.push(Source { geometry, page }, faces, placements);
        }
    }

    #[inline]
    fn push(&mut self, source: Source, mut faces: Range<u32>, placements: Range<u32>) {
        // Neighbouring groups of a chunk make one draw.
        let continues = |last: &mut Draw| {
            last.first_face + last.face_count == faces.start
                && last.source == source
                && last.placements == placements
        };
        faces.start = self.draws.pop_if(continues).map_or(faces.start, |last| last.first_face);
        for first_face in faces.clone().step_by(FACES_PER_DRAW as usize) {
            let (face_count, placements) = (FACES_PER_DRAW.min(faces.end - first_face), placements.clone());
            self.draws.push(Draw { source, first_face, face_count, indices: 0..6 * face_count, placements });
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
        self.add_smooth(mesh, SmoothGroup::Opaque, Geometry::SmoothFaces, placements.clone());
        self.add_smooth(mesh, SmoothGroup::Opaque, Geometry::SimpleFaces, placements.clone());
        self.add_quads(mesh, QuadGroup::Opaque, placements);
    }

    /// Adds what has holes or two sides. Plants are left out unless the mesh is near.
    #[inline]
    pub(crate) fn add_cutout(&mut self, mesh: &StoredMesh, placements: Range<u32>, is_near: bool) {
        self.add_leaves(mesh, placements.clone());
        self.add_other_cutouts(mesh, placements, is_near);
    }

    #[inline]
    pub(super) fn add_leaves(&mut self, mesh: &StoredMesh, placements: Range<u32>) {
        self.add_smooth(mesh, SmoothGroup::Cutout, Geometry::SimpleFaces, placements);
    }

    #[inline]
    pub(super) fn add_other_cutouts(&mut self, mesh: &StoredMesh, placements: Range<u32>, is_near: bool) {
        self.add(mesh, Group::Cutout, placements.clone());
        self.add_smooth(mesh, SmoothGroup::Cutout, Geometry::SmoothFaces, placements.clone());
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
