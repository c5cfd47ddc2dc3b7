//! The engine as a game sees it, with no adapter and no display.

mod cameras;
mod data;
mod geometry;
mod interface;
mod modelling;
mod models;
mod props;
mod shaders;
