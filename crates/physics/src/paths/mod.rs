//! Ways through a world for a walking body: finding one, and steering along it.

mod legs;
mod path;
mod search;
mod steering;

pub use path::{Path, PathExt};
pub use search::PathFinder;
