//! Turning what can be seen into lists of draws.

mod chunks;
mod distant;
mod list;
mod meshes;
mod models;
mod picking;
mod placement;
mod sprites;
mod styles;

pub(crate) use chunks::{ChunkCulling, GouraudZones};
pub(crate) use list::{DrawList, DrawLists, FACES_PER_DRAW, Layer, QUAD_CORNERS};
pub(crate) use meshes::MeshDraws;
pub(crate) use models::ModelDraws;
pub(crate) use placement::Placement;
pub(crate) use styles::{STYLE_BYTES, Styles};
