//! The world as a resource, and its commonest calls in Bevy's vectors.

use std::ops::{Deref, DerefMut};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use tetravox::chunk::{Block, Ray};
use tetravox::edit::{Aim, Family};
use tetravox::store::{self, StoreError};
use tetravox::world::{Generator, ViewerId, World, WorldError};

use crate::workers::workers;

const AUTOSAVE_INTERVAL: Duration = Duration::from_secs(1);

/// The world that the plugin streams and draws. It may be inserted, replaced or removed at any time.
///
/// It dereferences to the engine's [`World`]. That has another version of glam, so pass it vectors `to_array`.
#[derive(Resource)]
pub struct VoxelWorld {
    world: World,
    /// Its address tells this world from the next.
    pub(crate) identity: Arc<()>,
    pub(crate) viewers: EntityHashMap<ViewerId>,
}

/// Where a ray has met a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct VoxelHit {
    /// The cell that it has met.
    pub cell: IVec3,
    /// The free cell in front of the surface, where a new block would go.
    pub adjacent: Option<IVec3>,
    /// The block in `cell`.
    pub block: Block,
    /// The point on the block's true shape.
    pub point: Vec3,
    /// The surface's unit normal, facing the ray.
    pub normal: Vec3,
    /// How far along the ray the point is.
    pub distance: f32,
    /// The same for the engine's building tools, which turn a slope or a door to suit the surface.
    pub aim: Aim,
}

impl VoxelWorld {
    /// A world that is not saved.
    ///
    /// # Errors
    /// When the generator cannot add its materials.
    pub fn new(generator: impl Generator) -> Result<Self, WorldError> {
        World::builder(generator).workers(workers()).build().map(Self::from)
    }

    /// The world in a file, which is made if it is missing. It is saved every second, and when the app exits.
    ///
    /// # Errors
    /// When the file cannot be made or opened, or has another generator.
    pub fn open_or_create(path: impl AsRef<Path>, generator: impl Generator) -> Result<Self, StoreError> {
        let (mut world, _) = store::Options::new().workers(workers()).open_or_create(path, generator)?;
        world.set_autosave(Some(AUTOSAVE_INTERVAL));
        Ok(world.into())
    }

    /// Where the generator wants a player's feet at first.
    pub fn spawn_point(&self) -> Vec3 {
        to_bevy(self.world.generator().spawn())
    }

    /// The block in a cell, or `None` if that is not loaded.
    pub fn block(&self, cell: impl Into<IVec3>) -> Option<Block> {
        self.world.block(cell.into().to_array())
    }

    /// Puts a block, and returns the one that was there. Its chunk is loaded first if need be.
    ///
    /// # Errors
    /// As [`World::set`].
    pub fn set(&mut self, cell: impl Into<IVec3>, block: impl Into<Block>) -> Result<Block, WorldError> {
        self.world.set(cell.into().to_array(), block)
    }

    /// The first solid that a ray meets within its reach. It never waits: a ray ends at what is not loaded.
    pub fn cast(&self, ray: Ray3d, reach: f32) -> Option<VoxelHit> {
        let ray = Ray::new(to_engine(ray.origin), to_engine(*ray.direction))?;
        let crossing = self.world.cast(ray, reach.into()).ok()??;
        let aim = Aim::new(ray, crossing);
        Some(VoxelHit {
            cell: crossing.cell.to_array().into(),
            adjacent: aim.placement(self, Family::Cube).map(|free| free.cell().to_array().into()),
            block: crossing.block,
            point: to_bevy(aim.point()),
            normal: to_bevy(crossing.normal),
            distance: crossing.distance as f32,
            aim,
        })
    }
}

/// For a world that you have built yourself, on these [`workers`].
impl From<World> for VoxelWorld {
    fn from(world: World) -> Self {
        Self { world, identity: Arc::new(()), viewers: default() }
    }
}

impl Deref for VoxelWorld {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

impl DerefMut for VoxelWorld {
    fn deref_mut(&mut self) -> &mut World {
        &mut self.world
    }
}

pub(crate) fn to_engine(vector: Vec3) -> tetravox::glam::DVec3 {
    vector.as_dvec3().to_array().into()
}

pub(crate) fn to_bevy(vector: tetravox::glam::DVec3) -> Vec3 {
    vector.as_vec3().to_array().into()
}
