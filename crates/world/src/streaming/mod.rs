//! Which chunks are in memory: what the viewers want, the jobs that load it, and the chunks themselves.

mod area;
mod events;
mod loaded;
mod loader;
mod snapshot;
mod viewers;

pub use area::Area;
pub use events::{Event, Events};
pub(crate) use loaded::LoadedChunks;
pub(crate) use loader::{Loader, Request};
pub use snapshot::Snapshot;
pub use viewers::ViewerId;
pub(crate) use viewers::Viewers;
