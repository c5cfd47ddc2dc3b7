//! Exports of a build's surface.

mod closed;
pub(crate) mod glb;
pub(crate) mod obj;
mod pairing;
pub(crate) mod stl;
mod visible;
