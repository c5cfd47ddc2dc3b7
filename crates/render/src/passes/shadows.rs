//! The first pass: the depth of all that casts a shadow, as the sun sees it.

use super::context::PassContext;
use super::setup::{Setup, Stage};
use crate::culling::CASCADES;
use crate::device::depth_attachment;

pub(crate) fn draw_shadows(encoder: &mut wgpu::CommandEncoder, context: &mut PassContext<'_>) {
    let lists = context.lists;
    for (cascade, lists) in lists.shadows.iter().enumerate() {
        let mut pass = begin(encoder, context, cascade);
        context.warm_up(&mut pass, &[Stage::OpaqueShadow, Stage::CutoutShadow], Setup::SHADOWS);
        context.draw_faces(&mut pass, Stage::OpaqueShadow, Setup::SHADOWS, &lists.opaque);
        context.draw_faces(&mut pass, Stage::CutoutShadow, Setup::SHADOWS, &lists.cutout);
        context.draw_meshes(&mut pass, Stage::MeshShadow, Setup::SHADOWS, 1 << cascade);
    }
    for (cascade, list) in (CASCADES..).zip(&lists.far_shadows) {
        if let Some(list) = list {
            let mut pass = begin(encoder, context, cascade);
            context.draw_faces(&mut pass, Stage::OpaqueShadow, Setup::SHADOWS, list);
        }
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    context: &PassContext<'_>,
    cascade: usize,
) -> wgpu::RenderPass<'a> {
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("shadows"),
        depth_stencil_attachment: Some(depth_attachment(&context.shadow_maps.layers[cascade], false)),
        ..Default::default()
    });
    context.bind_cascade(&mut pass, cascade);
    pass
}
