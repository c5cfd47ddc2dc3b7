//! Boxes that move among a world's true shapes.
//!
//! An [`Aabb`] can be tested and swept against sloped planes. A [`Body`] is a box that walks, swims and
//! flies at a fixed time step, and a [`PathFinder`] finds it a way.
//!
//! ```
//! use tetravox_chunk::{Chunk, Region};
//! use tetravox_physics::{Body, Intent};
//! use tetravox_world::World;
//!
//! let mut world = World::new(|_| Chunk::AIR)?;
//! let stone = world.material("stone")?;
//! world.fill(Region::new([0, 0, 0], [15, 0, 15]), stone)?;
//! let mut body = Body::new([2.0, 3.0, 2.0])?;
//! body.advance(&world, Intent::towards([1.0, 0.0, 0.0]), 1.0);
//! assert!(body.is_on_ground() && body.position().x > 4.0);
//! assert_eq!(body.position().y, 1.0);
//! # Ok::<(), tetravox_world::WorldError>(())
//! ```

mod aabb;
mod body;
mod current;
mod doors;
mod hull;
mod intent;
mod motion;
mod obstacles;
mod paths;
mod queries;
mod saved;
mod settings;
mod sliding;
mod walking;

pub use aabb::Aabb;
pub use body::{Body, Mode};
pub use current::liquid_velocity;
pub use intent::Intent;
pub use paths::{Path, PathFinder};
pub use queries::{Hit, ground_height, is_in_liquid, overlaps, sweep};
pub use settings::{BodySettings, SettingError};

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::body::BodyExt;
    pub use crate::paths::PathExt;
}

/// Solids that overlap by less than this, in blocks, only touch. It exceeds the rounding error of a position at
/// the edge of the world.
const CONTACT_EPSILON: f64 = 1e-6;
