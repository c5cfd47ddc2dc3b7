//! Pitched roofs, built exactly rather than fitted.

mod cover;
mod dormer;
mod outline;
mod pitch;
mod roof;

pub use cover::Cover;
pub use pitch::{Pitch, RoofStyle};
pub(crate) use roof::Roof;
