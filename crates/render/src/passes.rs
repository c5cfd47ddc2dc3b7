//! Choosing what each pass of a picture draws.

use glam::{Affine3A, DVec3, Vec3, Vec4};
use rustc_hash::FxHashMap;
use tetravox_chunk::ChunkPos;
use tetravox_light::Light;
use tetravox_mesh::internal::{Group, Sight};
use tetravox_scene::View;

use crate::cascades::{CASCADES, Cascade};
use crate::distant::Selection;
use crate::draws::{DrawList, Placement};
use crate::meshes::StoredMesh;
use crate::pool::Pool;
use crate::visibility::{Frustum, HALF_CHUNK, Search, middle};

/// The faces that hide what is behind them.
#[derive(Default)]
pub(crate) struct Solids {
    pub opaque: DrawList,
    pub cutout: DrawList,
}

/// Everything that one picture draws.
#[derive(Default)]
pub(crate) struct Passes {
    pub placements: Vec<Placement>,
    pub shadows: [Solids; CASCADES],
    pub solids: Solids,
    pub distant: DrawList,
    pub translucent: DrawList,
    pub ghosts: DrawList,
    pub chunks: usize,
}

/// What decides which chunks a camera draws.
pub(crate) struct Outlook<'a> {
    pub eye: DVec3,
    pub frustum: Frustum,
    pub detail_distance: f64,
    pub distant: Selection<'a>,
    /// Whether what is behind rock, and the faces that look away, are left out.
    pub culls: bool,
}

pub(crate) type ChunkMeshes = FxHashMap<ChunkPos, StoredMesh>;

impl Passes {
    fn place(&mut self, position: ChunkPos, eye: DVec3) -> std::ops::Range<u32> {
        let to_eye = Affine3A::from_translation((position.origin().corner() - eye).as_vec3());
        self.placements.push(Placement::new(
            to_eye,
            position.origin().to_ivec3(),
            Vec4::ONE,
            Light::OPEN_SKY,
        ));
        self.placements.len() as u32 - 1..self.placements.len() as u32
    }

    /// Adds the loaded chunks in view.
    pub(crate) fn add_chunks(
        &mut self,
        meshes: &mut ChunkMeshes,
        pool: &Pool,
        search: &mut Search,
        outlook: &Outlook<'_>,
    ) {
        let Outlook { eye, culls, .. } = *outlook;
        let mut translucent = Vec::new();
        search.run(eye, outlook.detail_distance as f32, &outlook.frustum, |position| {
            let Some(mesh) = meshes.get(&position) else { return Sight::CLEAR };
            if !mesh.is_empty() && outlook.distant.shows(position) {
                let (placement, middle) = (self.place(position, eye), middle(position, eye));
                self.solids.opaque.add_opaque(mesh, placement.clone(), |normal| {
                    !culls || normal.dot(middle) < HALF_CHUNK.x
                });
                self.solids.cutout.add(mesh, Group::Cutout, placement.clone());
                translucent.extend(mesh.faces(Group::Translucent).map(|_| (position, placement)));
                self.chunks += 1;
            }
            if culls { mesh.sight } else { Sight::CLEAR }
        });
        for (position, placement) in translucent.into_iter().rev() {
            if let Some(mesh) = meshes.get_mut(&position) {
                mesh.sort(pool, eye - position.origin().corner());
                self.translucent.add(mesh, Group::Translucent, placement);
            }
        }
    }

    /// Adds the levels of detail in view. They neither cast shadows nor take them.
    pub(crate) fn add_distant(&mut self, outlook: &Outlook<'_>) {
        for &(node, mesh) in &outlook.distant.nodes {
            let (corner, scale) = ((node.corner() - outlook.eye).as_vec3(), f32::from(1u8 << node.level));
            let (middle, half) = (corner + node.side() as f32 / 2.0, HALF_CHUNK * scale);
            if outlook.frustum.touches(middle, half) {
                let to_eye = Affine3A::from_translation(corner) * Affine3A::from_scale(Vec3::splat(scale));
                let placement = Placement::new(to_eye, node.corner().as_ivec3(), Vec4::ONE, Light::OPEN_SKY);
                let number = self.placements.len() as u32;
                self.placements.push(placement.at_level(node.level));
                self.distant.add_opaque(mesh, number..number + 1, |normal| {
                    !outlook.culls || normal.dot(middle) < half.x
                });
                self.chunks += 1;
            }
        }
    }

    pub(crate) fn add_shadow_casters(
        &mut self,
        meshes: &ChunkMeshes,
        view: &View,
        cascades: &[Cascade; CASCADES],
    ) {
        let (eye, towards_light) = (view.camera.position, view.daylight.source());
        let frustums = cascades.map(|cascade| Frustum::new(cascade.to_clip));
        for (&position, mesh) in meshes.iter().filter(|(_, mesh)| !mesh.is_empty()) {
            let mut placement = None;
            for cascade in
                (0..CASCADES).filter(|&cascade| frustums[cascade].touches(middle(position, eye), HALF_CHUNK))
            {
                let placement = placement.get_or_insert_with(|| self.place(position, eye)).clone();
                let Solids { opaque, cutout } = &mut self.shadows[cascade];
                opaque.add_opaque(mesh, placement.clone(), |normal: Vec3| normal.dot(towards_light) > 0.0);
                cutout.add(mesh, Group::Cutout, placement);
            }
        }
    }

    pub(crate) fn finish(&mut self) {
        self.distant.group_by_page();
        for Solids { opaque, cutout } in self.shadows.iter_mut().chain([&mut self.solids]) {
            opaque.group_by_page();
            cutout.group_by_page();
        }
    }
}
