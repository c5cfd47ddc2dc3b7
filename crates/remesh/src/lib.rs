//! Keeps a world's lit meshes and levels of detail current, for any renderer. It knows no GPU.
//!
//! ```
//! use std::collections::HashMap;
//!
//! use tetravox_remesh::{MeshEvent, WorldMeshes};
//! use tetravox_scene::{Camera, View};
//! use tetravox_world::{Area, World};
//!
//! let mut world = World::new(tetravox_terrain::Flat::new())?;
//! let view = View::new(Camera::new([0.0, 2.0, 0.0]));
//! world.add_viewer(Area::sphere(view.camera.position, 16.0));
//! let (mut meshes, mut scene) = (WorldMeshes::new(&mut world), HashMap::new());
//!
//! // A game calls `world.update` and `meshes.update` in each frame instead.
//! meshes.finish(&mut world, &view);
//! for event in meshes.drain() {
//!     match event {
//!         MeshEvent::Ready(mesh) => scene.insert(mesh.node(), mesh.triangles(world.materials())),
//!         MeshEvent::Gone(node) => scene.remove(&node),
//!         _ => None,
//!     };
//! }
//! assert!(scene.values().any(|mesh| mesh.parts().count() > 0));
//! # Ok::<(), tetravox_world::WorldError>(())
//! ```

mod backlog;
mod budget;
mod distant;
mod mesh;
mod near;
mod node;
mod world_meshes;

pub use distant::VisibleNodes;
pub use mesh::{LitMesh, MeshEvent};
pub use node::Node;
pub use world_meshes::WorldMeshes;

/// What the engine's other crates use. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::distant::DETAILED_WITHIN;
    pub use crate::mesh::LitMeshExt;
    pub use crate::world_meshes::{WorldMeshesExt, within_limits};
}
