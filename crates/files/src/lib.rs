//! Files as people have them: text in any usual encoding, and writing that is whole or absent.
//!
//! It serves the engine's own crates, and is no part of their API.

mod atomic;
mod scratch;
pub mod text;

pub use atomic::AtomicFile;
pub use scratch::Scratch;
