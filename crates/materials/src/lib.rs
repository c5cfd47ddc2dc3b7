//! The built-in materials and props, and folders of one's own: TOML files and PNG textures.

mod diagnostic;
mod files;
mod folder;
mod image;
mod manifest;
mod props;

pub use diagnostic::{LoadError, Warning};
pub use folder::{builtin, load_folder};
pub use image::{Image, ImageError};
pub use props::builtin_props;

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::props::{ModelReader, load_props};
}
