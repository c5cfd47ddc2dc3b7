//! The built-in materials, and folders of one's own: a TOML file and PNG textures.

mod files;
mod folder;
mod image;
mod manifest;

pub use folder::{LoadError, Warning, builtin, load_folder};
pub use image::{Image, ImageError};
