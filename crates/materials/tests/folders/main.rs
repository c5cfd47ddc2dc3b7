//! The built-in materials, and folders of one's own.

mod builtin;
mod manifests;
mod textures;
