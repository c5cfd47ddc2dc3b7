//! Draws a world into any wgpu texture.
//!
//! Each frame: [`World::update`](tetravox_world::World::update), [`Renderer::update`], then
//! [`Renderer::draw`] for each camera. Depth is reversed: 1 at the near plane and 0 at infinity.

// The stages of a picture. Each uses only those above it.
mod device;

mod extras;

mod culling;

mod occlusion;

mod upload;

mod eye;

mod draws;

mod passes;

mod resolution;

mod renderer;

mod capture;

pub use culling::projection;
pub use device::{Gpu, Quality, RenderError, Target, UnknownQuality};
pub use extras::{
    Added, Clip, Extras, Instance, Label, Mesh, MeshError, Model, ModelError, Part, Pick, PointLight, Pose,
    Shader, ShaderError, Uniform,
};
pub use renderer::{Figures, RenderStats, Renderer};
pub use resolution::Resolution;

/// What the engine's tests and benchmarks use. It is no part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::renderer::RendererExt;
}
