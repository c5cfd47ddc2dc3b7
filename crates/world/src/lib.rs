//! An unbounded world of chunks that streams in around its viewers and keeps its edits.
//!
//! A [`World`] gets its chunks from a [`Generator`] and, once they have been changed and saved, from a
//! [`Store`]. A chunk that is not loaded is not air: reading it says so, and editing it loads it first.

mod area;
mod builder;
mod cell_data;
mod change;
mod edit;
mod error;
mod events;
mod fork;
mod generator;
mod lighting;
mod materials;
mod overview;
mod progress;
mod queries;
mod saving;
mod shrinking;
mod slots;
mod snapshot;
mod source;
mod store;
mod streaming;
mod unsaved;
mod workers;
mod world;

pub use area::Area;
pub use builder::WorldBuilder;
pub use change::Change;
pub use edit::Edit;
pub use error::{BoxError, WorldError};
pub use events::{Event, Events};
pub use generator::{Generator, Identity};
pub use overview::Surface;
pub use progress::Progress;
pub use snapshot::Snapshot;
pub use store::{Batch, Store};
pub use streaming::ViewerId;
pub use workers::Workers;
pub use world::World;

// For the other crates of the engine, and no part of its API.
#[doc(hidden)]
pub use self::overview::Overview;
