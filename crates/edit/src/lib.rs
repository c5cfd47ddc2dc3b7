//! Tools for building in a world, and the history that undoes them.
//!
//! No tool touches the world. Each gives a [`Plan`], which can be drawn as a ghost, mirrored, or applied
//! as one change that a [`History`] can undo.
//!
//! ```
//! use tetravox_chunk::{Block, Chunk, Region};
//! use tetravox_edit::{History, Selection};
//! use tetravox_world::World;
//!
//! let mut world = World::new(|_| Chunk::AIR)?;
//! let mut history = History::new();
//! let brick = world.material("brick")?;
//! let plan = Selection::new(Region::new([0, 0, 0], [7, 3, 5]))?.walls(brick);
//! history.push(plan.apply(&mut world)?);
//! assert_eq!(world.block([0, 2, 3]), Some(Block::cube(brick)));
//! history.undo(&mut world)?;
//! assert_eq!(world.block([0, 2, 3]), Some(Block::AIR));
//! # Ok::<(), tetravox_world::WorldError>(())
//! ```

mod aim;
mod brush;
mod combine;
mod family;
mod form;
mod gem;
mod history;
mod matching;
mod mirror;
mod patch;
mod placement;
mod plan;
mod relief;
mod roof;
mod sculpt;
mod selection;
mod steps;

pub use aim::Aim;
pub use brush::Brush;
pub use family::Family;
pub use history::History;
pub use matching::matching_shapes;
pub use mirror::Mirror;
pub use placement::Placement;
pub use plan::Plan;
pub use relief::Relief;
pub use roof::{Pitch, RoofStyle};
pub use sculpt::Sculpt;
pub use selection::{Paste, Selection};
