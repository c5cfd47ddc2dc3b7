//! Writes files whole or not at all, and clears away what a killed writer has left.
//!
//! It serves the engine's own crates, and is no part of their API.

mod draft;
mod scratch;

pub use draft::Draft;
pub use scratch::Scratch;
