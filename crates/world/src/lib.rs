//! An unbounded world of chunks that streams in around its viewers and keeps its edits.
//!
//! A [`World`] gets its chunks from a [`Generator`] and, once they have been changed and saved, from a
//! [`Store`]. A chunk that is not loaded is not air: reading it says so, and editing it loads it first.
//! Every edit gives a [`Change`], and all background work is a [`Job`] on the [`Workers`].

// Each module uses only those above it.
mod limits;

mod error;

mod jobs;

mod changes;

mod source;

mod materials;

mod saving;

mod lighting;

mod streaming;

mod world;

pub use changes::{Author, CellChange, Change, ChangeFeed, OnConflict, Revision};
pub use error::{BoxError, WorldError};
pub use jobs::{Executor, Job, JobSet, Priority, Progress, Workers};
pub use source::{Batch, Generator, Identity, Scenery, Store, Surface};
pub use streaming::{Area, Event, Events, Snapshot, ViewerId};
pub use world::{Edit, World, WorldBuilder};

/// What the engine's other crates use. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::changes::ChangeExt;
    pub use crate::jobs::panic_message;
    pub use crate::saving::{DataChanges, SavedWithBlocks};
    pub use crate::source::BackgroundReader;
    pub use crate::world::{WorldExt, WorldReplicaExt, cell_of_key};
}
