//! The render passes, a type each, and what they share.

mod bindings;
mod context;
mod drawer;
mod frame;
mod light_shadows;
mod main_pass;
mod pipelines;
mod postprocess;
mod shadows;

pub(crate) use bindings::CommonBindings;
pub(crate) use context::PassContext;
pub(crate) use drawer::Drawer;
pub(crate) use frame::FrameUniforms;
pub(crate) use light_shadows::LightShadowPass;
pub(crate) use main_pass::MainPass;
pub(crate) use pipelines::Pipelines;
pub(crate) use postprocess::PostprocessPass;
pub(crate) use shadows::ShadowPass;
