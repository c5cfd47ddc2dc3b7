//! Exports of a build's surface.

mod bridges;
mod closed;
pub(crate) mod glb;
pub(crate) mod obj;
mod props;
pub(crate) mod stl;
mod visible;
