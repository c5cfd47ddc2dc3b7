//! Keeps a world's meshes current, and draws it into any wgpu texture.
//!
//! Each frame: [`World::update`](tetravox_world::World::update), [`Renderer::update`], then
//! [`Renderer::draw`] for each camera. Depth is reversed: 1 at the near plane and 0 at infinity.

mod batches;
mod bindings;
mod capture;
mod cascades;
mod clouds;
mod distant;
mod draws;
mod error;
mod extras;
mod frame;
mod gpu;
mod instance;
mod meshes;
mod model;
mod palette;
mod passes;
mod pipelines;
mod pool;
mod pose;
mod props;
mod quality;
mod remeshing;
mod renderer;
mod shader;
mod stream;
mod tables;
mod target;
mod triangles;
mod visibility;

pub use error::RenderError;
pub use extras::{Added, Extras};
pub use frame::projection;
pub use gpu::Gpu;
pub use instance::Instance;
pub use model::{Model, ModelError, Part};
pub use pose::{Pick, Pose};
pub use quality::{Quality, UnknownQuality};
pub use renderer::{Figures, Renderer};
pub use shader::{Shader, ShaderError, Uniform};
pub use target::Target;
pub use triangles::{Mesh, MeshError};
