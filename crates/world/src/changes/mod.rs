//! What edits did, in a form that can be read, undone, sent and applied, and the feed that tells of them.

mod change;
mod chunk_change;
mod journal;
mod stamps;
mod wire;

pub use change::{CellChange, Change, ChangeExt, OnConflict};
pub(crate) use chunk_change::ChunkChange;
pub use journal::ChangeFeed;
pub(crate) use journal::Journal;
pub use stamps::{Author, Revision};
