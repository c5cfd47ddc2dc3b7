//! Where chunks come from when they are not in memory: the generator and the store.

mod calls;
mod generator;
mod reader;
mod store;

pub(crate) use calls::{OwnedSource, Source};
pub use generator::{Generator, Identity, Scenery, Surface};
pub use reader::BackgroundReader;
pub use store::{Batch, Store};
