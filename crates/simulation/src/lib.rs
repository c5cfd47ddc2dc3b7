//! What makes a world live: liquids that flow, sand that falls, crops, a game's block updates, and entities that find
//! their way. None of it happens unless a [`Simulation`] is made and ticked.
//!
//! ```
//! use tetravox_chunk::Region;
//! use tetravox_simulation::Simulation;
//! use tetravox_terrain::Flat;
//! use tetravox_world::World;
//!
//! let mut world = World::new(Flat::new())?;
//! let mut simulation = Simulation::new(&mut world)?.everywhere();
//! let water = world.material("water")?;
//! world.fill(Region::new([0, -1, 0], [3, -1, 0]), tetravox_chunk::Block::AIR)?;
//! world.set([0, -1, 0], water)?;
//! for _ in 0..100 {
//!     simulation.tick(&mut world)?;
//! }
//! assert!((world.read_block([3, -1, 0])?.liquid_height() - 0.25).abs() < 0.01);
//! # Ok::<(), tetravox_simulation::SimulationError>(())
//! ```

// Each module uses only those above it.
mod cell_set;
mod error;
mod fixed_step;
mod seed;

mod entities;
mod liquids;
mod sand;
mod updates;

mod saved;
mod scan;

mod parts;

mod simulation;

pub use entities::{Entities, Entity, EntityData, EntityHit, EntityId, Travel};
pub use error::SimulationError;
pub use fixed_step::FixedStep;
pub use parts::Tick;
pub use simulation::Simulation;
pub use updates::{Subject, Trigger, Update};
