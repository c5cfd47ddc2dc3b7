//! Sky light and coloured lamp light, spread through the true openings between shapes.
//!
//! Light is not stored. It reaches at most 14 cells from a lamp or from open sky, so a chunk's light is a
//! function of its surroundings: the 26 chunks around it, and how far down the sky reaches in their
//! columns. Nothing can go stale, and an edit relights only the chunks within [`Light::REACH`].

mod flood;
mod lamps;
mod level;
mod occupancy;
mod openings;
mod shelter;
mod sky;
mod surroundings;
mod volume;
mod window;

pub use level::Light;

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::shelter::{SHELTER_SIDE, shelter};
    pub use crate::sky::{SkyMap, SkyScan};
    pub use crate::surroundings::Surroundings;
    pub use crate::volume::ChunkLight;
}
