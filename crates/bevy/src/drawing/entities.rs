//! The entities that show the meshes.

use bevy::camera::visibility::VisibilityRange;
use bevy::ecs::system::SystemParam;
use bevy::light::NotShadowCaster;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use tetravox::chunk::Opacity;
use tetravox::remesh::Node;

use super::batches::Batch;
use super::material::VoxelMaterials;
use super::mesh::VoxelMesh;
use crate::per_world::Owner;
use crate::world::to_bevy;

const PLANTS_RANGE: VisibilityRange =
    VisibilityRange { start_margin: 0.0..0.0, end_margin: 72.0..96.0, use_aabb: true };

#[derive(SystemParam)]
pub(super) struct MeshSpawner<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: Res<'w, VoxelMaterials>,
    shown: Query<'w, 's, (&'static VoxelMesh, &'static mut Visibility)>,
}

#[derive(Default)]
pub(super) struct MeshEntities {
    by_node: HashMap<Node, Vec<Entity>>,
    owner: Owner,
}

impl MeshEntities {
    pub(super) fn apply(&mut self, Batch { meshes, visible }: Batch, spawner: &mut MeshSpawner) {
        let visibility =
            |node| if visible.contains(node) { Visibility::Inherited } else { Visibility::Hidden };
        for (mesh, mut shown) in &mut spawner.shown {
            shown.set_if_neq(visibility(mesh.node));
        }
        for (node, parts) in meshes {
            for old in self.by_node.remove(&node).into_iter().flatten() {
                spawner.commands.entity(old).try_despawn();
            }
            for (part, mesh) in parts {
                let mut entity = spawner.commands.spawn((
                    part,
                    Mesh3d(spawner.meshes.add(mesh)),
                    MeshMaterial3d(spawner.materials.of(part.opacity).clone()),
                    Transform::from_translation(to_bevy(node.corner())),
                    visibility(node),
                    self.owner.mark(),
                ));
                entity.insert_if(NotShadowCaster, || part.opacity == Opacity::Translucent);
                entity.insert_if(PLANTS_RANGE, || part.is_plants);
                self.by_node.entry(node).or_default().push(entity.id());
            }
        }
    }
}
