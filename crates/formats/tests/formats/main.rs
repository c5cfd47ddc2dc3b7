//! Imports and exports, on files that the tests write themselves.

mod bad_input;
mod blueprints;
mod gltf_in;
mod heightmaps;
mod kit;
mod legacy;
mod memory;
mod mesh_colors;
mod meshes_in;
mod meshes_out;
mod minecraft;
mod minecraft_out;
mod minecraft_props;
mod minecraft_shapes;
mod minecraft_worlds;
mod mutation;
mod printing;
mod props_in;
mod smoothing;
mod vox;
