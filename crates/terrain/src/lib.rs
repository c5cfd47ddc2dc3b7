//! The generators that come with the engine.
//!
//! ```
//! use tetravox_terrain::{Preset, from_identity};
//! use tetravox_world::{Generator, World};
//!
//! let hills = "Hills".parse::<Preset>()?.generator(7);
//! let again = from_identity(&hills.identity()).ok_or("not a built-in generator")?;
//! assert_eq!(again.spawn(), hills.spawn());
//! let world = World::new(hills)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod arithmetic;
mod cache;
mod clearing;
mod flat;
mod gallery;
mod hills;
mod names;
mod preset;
mod random;
mod structures;
mod void;
mod wilds;

pub use flat::Flat;
pub use gallery::Gallery;
pub use hills::Hills;
pub use preset::{Preset, UnknownPreset, from_identity};
pub use random::{Dice, Noise, Rng};
pub use structures::{Site, Structures};
pub use void::Void;
pub use wilds::{Biome, Landmark, LandmarkKind, Wilds};
