//! The world as ordinary Bevy meshes.

mod batches;
mod entities;
mod material;
mod mesh;
mod palette;

use bevy::asset::embedded_asset;
use bevy::pbr::PbrPlugin;
use bevy::prelude::*;
use bevy::shader::load_shader_library;
use tetravox::scene::{self, View};

use self::batches::MeshBatches;
use self::entities::{MeshEntities, MeshSpawner};
pub use self::material::{VoxelMaterial, VoxelMaterials, VoxelShading};
pub use self::mesh::VoxelMesh;
use self::palette::{Palette, PaletteAssets};
use crate::TetravoxSystems;
use crate::per_world::PerWorld;
use crate::viewers::VoxelCamera;
use crate::world::{VoxelWorld, to_engine};

/// How far the drawing has come, as for a loading screen. It is counted in `PostUpdate`, so a new world or camera
/// shows in it a frame later.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct VoxelStats {
    /// How many columns of chunks and meshes are on their way. At 0, all that the viewers want is shown.
    pub pending: usize,
}

pub(crate) struct DrawingPlugin;

impl Plugin for DrawingPlugin {
    fn build(&self, app: &mut App) {
        if !app.is_plugin_added::<PbrPlugin>() {
            return;
        }
        load_shader_library!(app, "looks.wgsl");
        embedded_asset!(app, "lit.wgsl");
        embedded_asset!(app, "prepass.wgsl");
        app.add_plugins(MaterialPlugin::<VoxelMaterial>::default())
            .init_resource::<VoxelMaterials>()
            .init_resource::<VoxelStats>()
            .add_systems(PostUpdate, (extend_far_planes, draw).in_set(TetravoxSystems::UpdateMeshes));
    }

    fn finish(&self, app: &mut App) {
        if app.is_plugin_added::<PbrPlugin>() && !app.world().contains_resource::<VoxelMaterials>() {
            error!("the voxel world will not be drawn: add TetravoxPlugin after DefaultPlugins");
        }
    }
}

struct Drawing {
    palette: Palette,
    batches: MeshBatches,
    entities: MeshEntities,
    /// That of the last camera, which stays when the camera goes.
    view: View,
}

impl Drawing {
    fn new(world: &mut VoxelWorld) -> Self {
        let view = View::new(scene::Camera::new(world.generator().spawn()));
        Self { palette: default(), batches: MeshBatches::new(world), entities: default(), view }
    }
}

fn draw(
    mut state: PerWorld<Drawing>,
    cameras: Query<(Entity, &Camera, &VoxelCamera)>,
    transforms: TransformHelper,
    mut assets: ParamSet<(PaletteAssets, MeshSpawner)>,
    mut stats: ResMut<VoxelStats>,
) {
    let Some((world, drawing)) = state.get(Drawing::new) else { return };
    let leader = cameras.iter().min_by_key(|(_, camera, _)| (!camera.is_active, camera.order));
    if let Some((entity, _, camera)) = leader
        && let Ok(place) = transforms.compute_global_transform(entity)
    {
        drawing.view.camera.position = to_engine(place.translation());
        drawing.view.distance = camera.distance.into();
        drawing.batches.set_budget(camera.mesh_budget);
    }
    drawing.palette.follow(world.materials(), &mut assets.p0());
    if let Some(batch) = drawing.batches.update(world, &drawing.view) {
        drawing.entities.apply(batch, &mut assets.p1());
    }
    stats.set_if_neq(VoxelStats { pending: world.pending_columns() + drawing.batches.pending() });
}

/// Bevy culls what is past a camera's far plane, which is at 1,000 unless set.
fn extend_far_planes(cameras: Query<(&VoxelCamera, &mut Projection), Changed<VoxelCamera>>) {
    for (camera, mut projection) in cameras {
        if let Projection::Perspective(perspective) = &mut *projection {
            perspective.far = perspective.far.max(camera.distance);
        }
    }
}
