//! What the store does not have yet, and handing it over.

mod attached;
mod data_cache;
mod saver;
mod unsaved;

pub use attached::{DataChanges, SavedWithBlocks};
pub(crate) use saver::Saver;
