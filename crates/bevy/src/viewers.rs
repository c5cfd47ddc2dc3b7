//! The entities that keep chunks loaded.

use bevy::prelude::*;
use tetravox::scene::View;
use tetravox::world::Area;

use crate::world::{VoxelWorld, to_engine};

/// Loads the world around a camera, and centres the levels of detail on it. Of several, each loads, and the active
/// one of the lowest `order` has the levels of detail.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Camera3d)]
#[non_exhaustive]
pub struct VoxelCamera {
    /// How far it sees, in blocks: 192 unless set. Past 256, what is far is drawn in levels of detail.
    pub distance: f32,
    /// The most bytes that the chunks' faces may take in the engine's packed form: 128 MiB unless set. As Bevy's
    /// vertices they take 3 to 12 times as much. The chunks past the budget show their level of detail, or nothing.
    pub mesh_budget: usize,
}

impl VoxelCamera {
    /// One that sees so many blocks far.
    pub fn new(distance: f32) -> Self {
        Self { distance, mesh_budget: 128 << 20 }
    }
}

impl Default for VoxelCamera {
    fn default() -> Self {
        Self::new(View::DEFAULT_DISTANCE as f32)
    }
}

/// Keeps the world loaded around any other entity, such as a player on a server.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[require(Transform)]
#[non_exhaustive]
pub struct VoxelViewer {
    /// In blocks, and at most 1,024.
    pub radius: f32,
}

impl VoxelViewer {
    /// One that loads so many blocks around it.
    pub fn new(radius: f32) -> Self {
        Self { radius }
    }
}

type Viewing<'a> = (Entity, AnyOf<(&'a VoxelCamera, &'a VoxelViewer)>);

pub(crate) fn stream(mut world: ResMut<VoxelWorld>, viewing: Query<Viewing>, transforms: TransformHelper) {
    let mut former = std::mem::take(&mut world.viewers);
    for (entity, (camera, viewer)) in &viewing {
        let Ok(place) = transforms.compute_global_transform(entity) else { continue };
        let seen = camera.map_or(0.0, |camera| world.detail_distance(camera.distance.into()));
        let radius = viewer.map_or(seen, |viewer| seen.max(viewer.radius.into()));
        let area = Area::sphere(to_engine(place.translation()), radius);
        let id = former.remove(&entity).unwrap_or_else(|| world.add_viewer(area));
        world.move_viewer(id, area);
        world.viewers.insert(entity, id);
    }
    former.values().for_each(|&id| world.remove_viewer(id));
    world.update();
}
