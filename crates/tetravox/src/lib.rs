//! A voxel engine whose blocks are not only cubes.
//!
//! ```
//! use tetravox::prelude::*;
//!
//! let mut world = World::new(Flat::new())?;
//! let slate = world.material("slate")?;
//! world.set([0, 0, 0], Block::new(Shape::SLOPE, slate))?;
//! assert_eq!(ground_height(&world, [0.5, 4.0, 0.5], 8.0)?, Some(0.5));
//! # Ok::<(), tetravox::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | run a game in the engine's loop | `app::App` and `app::Game` |
//! | draw a world in your own wgpu loop | `render::Renderer` |
//! | do without graphics | [`world::World`], [`remesh::WorldMeshes`] and [`geometry`] |
//! | use what only a browser has | [`web`] |
//! | share a world between players | `net::Server` and `net::Client` |
//!
//! The feature `graphics` adds `app` and `render`, and `net` adds `net`. Both are on by default. The feature `sound`
//! adds `sound`, `postgres` adds `net::postgres`, and `gamepad` reads real gamepads into the [`input::Input`].

#[cfg(feature = "graphics")]
pub mod app;
pub mod cameras;
mod error;
pub mod geometry;
pub mod input;
pub mod modelling;
#[cfg(feature = "sound")]
pub mod sound;
pub mod web;

pub use error::{Error, Result};
pub use glam;
pub use tetravox_chunk as chunk;
pub use tetravox_console as console;
pub use tetravox_edit as edit;
pub use tetravox_fit as fit;
pub use tetravox_formats as formats;
pub use tetravox_light as light;
pub use tetravox_materials as materials;
pub use tetravox_mesh as mesh;
#[cfg(feature = "net")]
pub use tetravox_net as net;
pub use tetravox_physics as physics;
pub use tetravox_remesh as remesh;
#[cfg(feature = "graphics")]
pub use tetravox_render as render;
pub use tetravox_scene as scene;
pub use tetravox_shape as shape;
pub use tetravox_simulation as simulation;
pub use tetravox_store as store;
pub use tetravox_terrain as terrain;
pub use tetravox_world as world;
#[cfg(feature = "graphics")]
pub use {egui, wgpu};

/// The names that most programs need.
pub mod prelude {
    pub use glam::{DVec2, DVec3, IVec3, Quat, Vec3};

    #[cfg(feature = "graphics")]
    pub use crate::app::{App, Context, Game};
    pub use crate::cameras::{Flying, Orbit, Rig, Walking};
    pub use crate::chunk::{
        Block, CellPos, Chunk, ChunkPos, Grid, Material, MaterialDef, Materials, Ray, Region,
    };
    pub use crate::input::Button;
    pub use crate::physics::{Aabb, Body, Intent, ground_height, overlaps, sweep};
    #[cfg(feature = "graphics")]
    pub use crate::render::{Instance, Mesh, Model, Part, Pose, Shader};
    pub use crate::scene::{Camera, View};
    pub use crate::shape::{Axis, Extent, Face, Shape, Symmetry};
    pub use crate::terrain::{Flat, Hills, Void, Wilds};
    pub use crate::world::{Area, Event, Events, Generator, World};
}
