//! Building in a world: actions, the tools behind them, and the history that undoes them.
//!
//! An [`Editor`] performs an [`Action`] by asking a tool for a [`Plan`], mirroring that, and applying it as one
//! change. A game can also call the tools itself.
//!
//! ```
//! use tetravox_chunk::{Block, Chunk, Region};
//! use tetravox_edit::{Action, Editor};
//! use tetravox_world::World;
//!
//! let (mut world, mut editor) = (World::new(|_| Chunk::AIR)?, Editor::new());
//! let block = Block::cube(world.material("brick")?);
//! let change = editor.perform(&mut world, &Action::Walls { region: Region::new([0, 0, 0], [7, 3, 5]), block })?;
//! assert_eq!((change.cell_count(), world.block([0, 2, 3])), (96, Some(block)));
//! editor.perform(&mut world, &Action::Undo)?;
//! assert_eq!(world.block([0, 2, 3]), Some(Block::AIR));
//! # Ok::<(), tetravox_edit::ActionError>(())
//! ```

mod action;
mod editor;
mod error;
mod guard;
mod history;
mod mirror;
mod patch;
mod plan;
mod planning;
mod tools;
mod wire;

pub use action::Action;
pub use editor::Editor;
pub use error::ActionError;
pub use history::History;
pub use mirror::Mirror;
pub use plan::Plan;
pub use tools::{
    Aim, Brush, Cover, Family, GroundBrush, Mask, Paste, Pitch, Placement, Relief, RoofStyle, Sculpt,
    Selection, Sweep, facing, highest_flood_level, matching_shapes, matching_solids,
};
