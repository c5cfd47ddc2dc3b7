//! A world in one SQLite file, which holds what differs from its generator.
//!
//! ```
//! use tetravox_terrain::Flat;
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("home.tvx");
//!
//! let (mut world, _file) = tetravox_store::create(&path, Flat::new())?;
//! let brick = world.material("brick")?;
//! world.set([0, 5, 0], brick)?;
//! world.save()?;
//!
//! let (again, _file) = tetravox_store::open_read_only(&path)?;
//! assert_eq!(again.materials().name(again.read_block([0, 5, 0])?.material()), "brick");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
mod check;
mod copying;
mod disk;
mod error;
mod file;
mod format;
mod info;
mod mutex;
mod options;
mod prop_catalog;
mod reading;
mod repair;
mod rescue;
mod store;
mod upgrade;
mod writer;
mod writing;

pub use check::{CheckReport, Damage, FilePart, check};
pub use error::{Fault, StoreError};
pub use file::WorldFile;
pub use info::{Info, info};
pub use options::{Options, create, open, open_read_only};
pub use repair::repair;
pub use upgrade::Keep;

/// For the engine's own fuzzing. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::format::fuzzing::read_as_every_record;
}

/// The version of the file format that is written, and the newest that can be read.
pub const FORMAT_VERSION: u32 = 1;
