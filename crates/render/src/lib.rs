//! Keeps a world's meshes current, and draws it into any wgpu texture.
//!
//! Each frame: [`World::update`](tetravox_world::World::update), [`Renderer::update`], then
//! [`Renderer::draw`] for each camera. Depth is reversed: 1 at the near plane and 0 at infinity.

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
mod meshes;
mod model;
mod palette;
mod passes;
mod pipelines;
mod pool;
mod quality;
mod remeshing;
mod renderer;
mod stream;
mod tables;
mod target;
mod visibility;

pub use error::RenderError;
pub use extras::Extras;
pub use frame::projection;
pub use gpu::Gpu;
pub use model::{Instance, Model};
pub use quality::{Quality, UnknownQuality};
pub use renderer::{Figures, Renderer};
pub use target::Target;
