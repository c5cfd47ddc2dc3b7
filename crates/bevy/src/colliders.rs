//! Static colliders for Avian, made only where bodies are.

use avian3d::prelude::*;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use tetravox::chunk::{CellPos, Region};
use tetravox::geometry::collision_mesh;
use tetravox::world::{Event, Events, World};

use crate::per_world::{Owner, PerWorld};
use crate::world::{to_bevy, to_engine};

/// The side of the cube of cells that one collider covers. A small one is quick to make again after an edit.
const TILE: i32 = 8;
/// How far around a body there are colliders, in blocks.
const MARGIN: f32 = 2.0;
/// How many steps of its travel they cover too.
const STEPS_AHEAD: f32 = 2.0;

/// Gives the world colliders around each of Avian's dynamic and kinematic bodies. They follow edits before the next
/// physics step. A dynamic body is disabled for as long as the world around it is not loaded.
///
/// Add it after `PhysicsPlugins` and [`TetravoxPlugin`](crate::TetravoxPlugin).
#[derive(Clone, Copy, Debug, Default)]
pub struct VoxelColliderPlugin;

impl Plugin for VoxelColliderPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(FixedPostUpdate, follow_bodies.before(PhysicsSystems::First));
    }
}

/// Marks a static body that is a part of the world. Observe its addition to give it friction or layers.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct VoxelCollider {
    /// The cells that it covers.
    pub region: Region,
}

/// Marks a body that this plugin has disabled, so that it enables no other.
#[derive(Component)]
struct WaitingForChunks;

struct Tiles {
    events: Events,
    /// `None` for a tile without a surface.
    colliders: HashMap<IVec3, Option<Entity>>,
    owner: Owner,
}

#[derive(bevy::ecs::query::QueryData)]
struct MovingBody {
    entity: Entity,
    kind: &'static RigidBody,
    velocity: &'static LinearVelocity,
    colliders: &'static RigidBodyColliders,
    is_disabled: Has<RigidBodyDisabled>,
    is_waiting: Has<WaitingForChunks>,
}

fn follow_bodies(
    mut commands: Commands,
    mut state: PerWorld<Tiles>,
    time: Res<Time>,
    bodies: Query<MovingBody, Without<VoxelCollider>>,
    shapes: Query<&Collider>,
    transforms: TransformHelper,
) {
    let new = |world: &mut crate::VoxelWorld| Tiles {
        events: world.subscribe(),
        colliders: default(),
        owner: default(),
    };
    let Some((world, tiles)) = state.get(new) else { return };
    let (edited, mut wanted) = (tiles.edited(), HashSet::new());
    for body in bodies.iter().filter(|body| !body.kind.is_static()) {
        // Avian's own boxes are a step old, and a new body has none yet.
        let boxes = body.colliders.iter().filter_map(|part| {
            let place = transforms.compute_global_transform(part).ok()?;
            Some(shapes.get(part).ok()?.aabb(place.translation(), place.rotation()))
        });
        let Some(bounds) = boxes.reduce(ColliderAabb::merged) else { continue };
        let near = surroundings(bounds, body.velocity.0 * time.delta_secs() * STEPS_AHEAD);
        let is_loaded = world.is_loaded(near);
        if is_loaded {
            wanted.extend(tiles_in(near));
        }
        let mut entity = commands.entity(body.entity);
        if is_loaded && body.is_waiting {
            entity.remove::<(RigidBodyDisabled, WaitingForChunks)>();
        } else if !is_loaded && body.kind.is_dynamic() && !body.is_disabled {
            entity.insert((RigidBodyDisabled, WaitingForChunks));
        } else if is_loaded && tiles_in(near).any(|tile| edited.contains(&tile)) {
            entity.remove::<Sleeping>();
        }
    }
    let stale = tiles.colliders.extract_if(|tile, _| edited.contains(tile) || !wanted.contains(tile));
    stale.filter_map(|(_, entity)| entity).for_each(|entity| commands.entity(entity).try_despawn());
    wanted.retain(|tile| !tiles.colliders.contains_key(tile));
    tiles.add(&mut commands, world, Vec::from_iter(wanted));
}

impl Tiles {
    /// The tiles that edits have outdated. A block hides faces of its neighbours, so theirs count too.
    fn edited(&self) -> HashSet<IVec3> {
        let regions = self.events.drain().filter_map(|event| match event {
            Event::BlocksChanged(region) => Some(region.grown(1)),
            _ => None,
        });
        regions.flat_map(tiles_in).collect()
    }

    fn add(&mut self, commands: &mut Commands, world: &World, tiles: Vec<IVec3>) {
        for (tile, collider) in world.workers().map(tiles, |tile| (tile, collider(world, cells_of(tile)))) {
            let region = cells_of(tile);
            let place = Transform::from_translation(to_bevy(region.min().corner()));
            let parts = (RigidBody::Static, VoxelCollider { region }, place, self.owner.mark());
            self.colliders.insert(tile, collider.map(|collider| commands.spawn((collider, parts)).id()));
        }
    }
}

fn collider(world: &World, region: Region) -> Option<Collider> {
    let mesh = collision_mesh(world, region).inspect_err(|error| warn!("no collider: {error}")).ok()?;
    let corners = mesh.positions.into_iter().map(Vec3::from).collect();
    // Without this flag a ball would hop at the edges between level triangles.
    Collider::try_trimesh_with_config(corners, mesh.triangles, TrimeshFlags::FIX_INTERNAL_EDGES).ok()
}

/// The cells that a box may touch on its way.
fn surroundings(bounds: ColliderAabb, travel: Vec3) -> Region {
    let corners =
        [bounds.min + travel.min(Vec3::ZERO) - MARGIN, bounds.max + travel.max(Vec3::ZERO) + MARGIN];
    let [low, high] = corners.map(|corner| CellPos::containing(to_engine(corner)));
    Region::new(low, high)
}

fn tiles_in(region: Region) -> impl Iterator<Item = IVec3> {
    let [low, high] = [region.min(), region.max()].map(|cell| cell.to_array().map(|at| at.div_euclid(TILE)));
    Region::new(low, high).cells().map(|tile| tile.to_array().into())
}

fn cells_of(tile: IVec3) -> Region {
    Region::new((tile * TILE).to_array(), (tile * TILE + (TILE - 1)).to_array())
}
