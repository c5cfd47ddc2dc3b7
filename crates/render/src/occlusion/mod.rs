//! Two-phase occlusion culling, face by face.
//!
//! The faces that showed in the last frame are drawn first. Every face is then tested against the depth that they
//! leave, and those that pass and are still missing are drawn too. So a wrong guess costs time, and no pixel.
//!
//! Only a software adapter does this. There a face costs far more to draw than to test, and waiting for the depth
//! idles nothing.

mod bounds;
mod depth_tiles;
mod face_test;
mod visibility;

pub(crate) use bounds::FaceBounds;
pub(crate) use depth_tiles::{DepthTiles, TILE};
pub(crate) use face_test::FaceTest;
pub(crate) use visibility::Visibility;
