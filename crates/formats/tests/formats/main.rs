//! Imports and exports, on files that the tests write themselves.

mod bad_input;
mod blueprints;
mod heightmaps;
mod kit;
mod meshes_in;
mod meshes_out;
mod minecraft;
mod minecraft_shapes;
mod mutation;
mod printing;
mod smoothing;
mod vox;
