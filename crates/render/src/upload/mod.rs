//! What is kept on the GPU from one picture to the next: faces, tables and textures.

mod cache;
pub(crate) mod font;
mod geometry;
pub(crate) mod noise;
pub(crate) mod palette;
mod pool;
mod shelter;
mod stored_mesh;
pub(crate) mod tables;
mod texture_layout;
pub(crate) mod textures;
mod world;

pub(crate) use cache::UploadCache;
pub(crate) use geometry::Geometry;
pub(crate) use pool::Pool;
pub(crate) use shelter::Shelter;
pub(crate) use stored_mesh::StoredMesh;
pub(crate) use texture_layout::TextureLayout;
pub(crate) use world::StoredWorld;
