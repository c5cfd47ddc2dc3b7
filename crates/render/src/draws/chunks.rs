//! Turning the world's meshes into draws.

use glam::{Affine3A, DVec3, Vec3, Vec4};
use tetravox_chunk::{CellPos, ChunkPos, Region};
use tetravox_light::Light;
use tetravox_mesh::internal::Connectivity;
use tetravox_remesh::VisibleNodes;
use tetravox_scene::View;

use super::list::{DrawLists, LightCasters, SolidLists};
use super::placement::Placement;
use crate::culling::{CASCADES, Cascade, ChunkSearch, Frustum, HALF_CHUNK, Lens, chunk_middle, cube_face};
use crate::extras::PointLight;
use crate::eye::Dissolves;
use crate::upload::{Pool, StoredWorld};

/// Leaves count as solid where a block is smaller than this many pixels.
const SOLID_LEAVES: f32 = 12.0;
/// The share of the view distance where its edge begins to fade. It is the same in `edge_of_view` in the shaders.
const CLEAR_SHARE: f32 = 0.82;

/// From the eye to the nearest point of a chunk.
fn gap(chunk_middle: Vec3) -> f32 {
    (chunk_middle.abs() - HALF_CHUNK).max(Vec3::ZERO).length()
}

/// With Gouraud shading, the distances past which leaves are drawn solid, and haze is worked out for each pixel.
#[derive(Clone, Copy)]
pub(crate) struct GouraudZones {
    solid_leaves: f32,
    hazy: f32,
}

impl GouraudZones {
    pub(crate) fn new(lens: Lens, view_distance: f64) -> Self {
        Self {
            solid_leaves: (SOLID_LEAVES * lens.pixel_angle).recip(),
            hazy: CLEAR_SHARE * view_distance as f32,
        }
    }
}

/// What decides which chunks a camera draws.
pub(crate) struct ChunkCulling<'a> {
    pub eye: DVec3,
    pub frustum: Frustum,
    pub detail_distance: f64,
    pub plant_distance: f32,
    /// With Gouraud shading only.
    pub zones: Option<GouraudZones>,
    pub visible: &'a VisibleNodes,
    pub dissolves: &'a Dissolves,
    /// Whether what is behind rock, and the faces that look away, are left out.
    pub culls: bool,
}

impl DrawLists {
    fn place(&mut self, position: ChunkPos, eye: DVec3, fade: Option<f32>) -> std::ops::Range<u32> {
        let to_eye = Affine3A::from_translation((position.origin().corner() - eye).as_vec3());
        let placement = Placement::new(to_eye, position.origin().to_ivec3(), Vec4::ONE, Light::OPEN_SKY);
        self.placements.push(placement.dissolving(fade));
        self.placements.len() as u32 - 1..self.placements.len() as u32
    }

    /// Adds the loaded chunks in view.
    pub(crate) fn add_chunks(
        &mut self,
        world: &mut StoredWorld,
        pool: &Pool,
        search: &mut ChunkSearch,
        culling: &ChunkCulling<'_>,
    ) {
        let ChunkCulling { eye, culls, .. } = *culling;
        let mut translucent = Vec::new();
        search.run(eye, culling.detail_distance as f32, &culling.frustum, |position| {
            let Some(mesh) = world.chunks.get(&position) else { return Connectivity::OPEN };
            let (is_chosen, fade) =
                (culling.visible.contains(position), culling.dissolves.of_chunk(position));
            if !mesh.is_empty() && (is_chosen || fade.is_some()) {
                let (placement, middle) = (self.place(position, eye, fade), chunk_middle(position, eye));
                let SolidLists { opaque, cutout } = &mut self.world.solids;
                // Only cut-outs can discard pixels.
                let zones = culling.zones.filter(|_| fade.is_none());
                let is_hazy = zones.is_some_and(|zones| (middle.abs() + HALF_CHUNK).length() > zones.hazy);
                let solid = match (fade, is_hazy) {
                    (Some(_), _) => &mut *cutout,
                    (None, true) => &mut self.hazy,
                    (None, false) => opaque,
                };
                solid.add_opaque(mesh, placement.clone(), |normal| {
                    !culls || normal.dot(middle) < HALF_CHUNK.x
                });
                cutout.add_other_cutouts(mesh, placement.clone(), gap(middle) < culling.plant_distance);
                let is_solid = zones.is_some_and(|zones| gap(middle) > zones.solid_leaves);
                if is_solid { &mut self.foliage } else { cutout }.add_leaves(mesh, placement.clone());
                self.nodes.push((placement.start, position.into()));
                translucent.extend((is_chosen && mesh.has_translucent()).then_some((position, placement)));
            }
            if culls { mesh.connectivity } else { Connectivity::OPEN }
        });
        for (position, placement) in translucent.into_iter().rev() {
            if let Some(mesh) = world.chunks.get_mut(&position) {
                mesh.sort(pool, eye - position.origin().corner());
                self.world.translucent.add_translucent(mesh, placement);
            }
        }
    }

    /// Adds the chunks within a light's reach to the faces of its cube map. Plants are left out: they fade with their
    /// distance from the eye, and a map outlives the eye's moves.
    pub(crate) fn add_light_casters(
        &mut self,
        world: &StoredWorld,
        eye: DVec3,
        layer: usize,
        light: PointLight,
    ) {
        let from_eye = (light.position - eye).as_vec3();
        let mut faces = std::array::from_fn(|face| (cube_face(from_eye, face), SolidLists::default()));
        // A prop may stick out of its cell.
        let reached = Region::from(CellPos::containing(light.position)).grown(light.reach as u16 + 3);
        for (position, mesh) in reached.chunks().filter_map(|at| Some((at, world.chunks.get(&at)?))) {
            let (placement, middle) = (self.place(position, eye, None), chunk_middle(position, eye));
            for (to_clip, lists) in &mut faces {
                if Frustum::new(*to_clip).touches(middle, HALF_CHUNK + 2.0) {
                    lists.opaque.add_opaque(mesh, placement.clone(), |_| true);
                    lists.cutout.add_cutout(mesh, placement.clone(), false);
                }
            }
        }
        self.light_casters.push(LightCasters { layer, faces });
    }

    pub(crate) fn add_shadow_casters(
        &mut self,
        world: &StoredWorld,
        view: &View,
        cascades: &[Cascade; CASCADES],
        plant_distance: f32,
    ) {
        let (eye, towards_light) = (view.camera.position, view.daylight.source());
        let frustums = cascades.map(|cascade| Frustum::new(cascade.to_clip));
        for (&position, mesh) in world.chunks.iter().filter(|(_, mesh)| !mesh.is_empty()) {
            let mut placement = None;
            for cascade in (0..CASCADES)
                .filter(|&cascade| frustums[cascade].touches(chunk_middle(position, eye), HALF_CHUNK))
            {
                let placement = placement.get_or_insert_with(|| self.place(position, eye, None)).clone();
                let SolidLists { opaque, cutout } = &mut self.shadows[cascade];
                opaque.add_opaque(mesh, placement.clone(), |normal: Vec3| normal.dot(towards_light) > 0.0);
                // The texels of the last cascade are larger than a plant's leaves.
                cutout.add_cutout(
                    mesh,
                    placement,
                    cascade + 1 < CASCADES && gap(chunk_middle(position, eye)) < plant_distance,
                );
            }
        }
    }
}
