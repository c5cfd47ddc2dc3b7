//! The built-in generators, through their public API.

mod determinism;
mod land;
mod presets;
mod sample;
mod structures;
mod wilds;
