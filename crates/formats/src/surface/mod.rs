//! Exports of a build's surface.

mod closed;
pub(crate) mod glb;
pub(crate) mod obj;
mod pairing;
mod props;
pub(crate) mod stl;
mod visible;
