//! The render passes, a type each, and what they share.

mod bindings;
mod context;
mod depth_reader;
mod drawer;
mod flushes;
mod frame;
mod full_screen;
mod glare;
mod hdr;
mod light_shadows;
mod main_pass;
mod overlay;
mod pipelines;
mod postprocess;
mod scene;
mod setup;
mod shadow_maps;
mod shadows;
mod small_sky;
mod surface;
mod upscale;

#[cfg(test)]
mod translation_tests;

pub(crate) use bindings::CommonBindings;
pub(crate) use context::PassContext;
pub(crate) use depth_reader::DepthReader;
pub(crate) use drawer::Drawer;
pub(crate) use frame::{Conditions, FrameUniforms};
pub(crate) use light_shadows::LightShadowPass;
pub(crate) use main_pass::MainPass;
pub(crate) use pipelines::Pipelines;
pub(crate) use postprocess::PostprocessPass;
pub(crate) use scene::Scene;
pub(crate) use shadow_maps::ShadowMaps;
pub(crate) use shadows::draw_shadows;
pub(crate) use upscale::UpscalePass;
