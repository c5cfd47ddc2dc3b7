#![doc = include_str!("../README.md")]

mod bodies;
#[cfg(feature = "avian")]
mod colliders;
mod drawing;
mod messages;
mod per_world;
mod saving;
mod viewers;
mod workers;
mod world;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;

pub use bodies::{BodyEye, BodyIntent, VoxelBody};
#[cfg(feature = "avian")]
pub use colliders::{VoxelCollider, VoxelColliderPlugin};
pub use drawing::{VoxelMaterial, VoxelMaterials, VoxelMesh, VoxelShading, VoxelStats};
pub use messages::{VoxelChange, VoxelEvent};
pub use tetravox;
pub use viewers::{VoxelCamera, VoxelViewer};
pub use workers::workers;
pub use world::{VoxelHit, VoxelWorld};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/embedding/bevy.md")]
struct Guide;

/// The names that most programs need. None clashes with Bevy's prelude.
pub mod prelude {
    pub use tetravox::chunk::{Block, CellPos, Chunk, ChunkPos, MaterialDef, Region};
    pub use tetravox::shape::Shape;
    pub use tetravox::terrain::{Flat, Hills, Void, Wilds};
    pub use tetravox::world::Generator;

    pub use crate::{
        BodyEye, BodyIntent, TetravoxPlugin, VoxelBody, VoxelCamera, VoxelChange, VoxelEvent, VoxelViewer,
        VoxelWorld,
    };
    #[cfg(feature = "avian")]
    pub use crate::{VoxelCollider, VoxelColliderPlugin};
}

/// Streams, draws and saves the [`VoxelWorld`], whenever there is one. Add it after `DefaultPlugins`. After
/// `MinimalPlugins` it does all but the drawing.
#[derive(Clone, Copy, Debug, Default)]
pub struct TetravoxPlugin;

/// The plugin's systems, which run in this order in `PostUpdate`, before transforms are propagated.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TetravoxSystems {
    /// Moves each [`VoxelBody`].
    MoveBodies,
    /// Loads and unloads chunks, autosaves, and writes the messages.
    UpdateWorld,
    /// Spawns, replaces and hides each [`VoxelMesh`].
    UpdateMeshes,
}

impl Plugin for TetravoxPlugin {
    fn build(&self, app: &mut App) {
        use TetravoxSystems::{MoveBodies, UpdateMeshes, UpdateWorld};
        let in_order = (MoveBodies, UpdateWorld, UpdateMeshes).chain();
        let update_world = (viewers::stream.run_if(resource_exists::<VoxelWorld>), messages::write).chain();
        let save = (saving::log_failure, saving::save.run_if(on_message::<AppExit>));
        app.add_message::<VoxelEvent>()
            .add_message::<VoxelChange>()
            .configure_sets(
                PostUpdate,
                in_order.before(TransformSystems::Propagate).before(AssetEventSystems),
            )
            .add_systems(PostUpdate, bodies::advance.run_if(resource_exists::<VoxelWorld>).in_set(MoveBodies))
            .add_systems(PostUpdate, update_world.in_set(UpdateWorld))
            .add_systems(Last, (per_world::despawn_orphans, save.run_if(resource_exists::<VoxelWorld>)))
            .add_plugins(drawing::DrawingPlugin);
    }
}
