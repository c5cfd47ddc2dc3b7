//! What one picture's scene is drawn into.

use std::sync::Arc;

use super::context::PassContext;
use super::hdr::HdrTextures;
use super::scene::Scene;
use super::setup::Setup;
use crate::device::{Attachments, Target, color_attachment, depth_attachment};

pub(crate) struct Surface<'a> {
    pub(super) target: Target<'a>,
    pub(super) attachments: Attachments,
    /// With high dynamic range, the scene goes here first.
    pub(super) hdr: Option<Arc<HdrTextures>>,
    /// For what is drawn straight into the target, and for the scene.
    pub(super) direct: Setup,
    pub(super) setup: Setup,
    pub(super) has_occluders: bool,
}

impl Surface<'_> {
    pub(crate) fn depth(&self) -> &wgpu::TextureView {
        &self.attachments.depth
    }

    pub(super) fn color(&self) -> &wgpu::TextureView {
        self.hdr
            .as_ref()
            .map_or(&self.attachments.color, |hdr| hdr.multisampled.as_ref().unwrap_or(&hdr.light))
    }

    /// Draws the lists' solid faces in a pass of their own, which the scene then goes on from.
    pub(crate) fn draw_occluders(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &mut PassContext<'_>,
        scene: &Scene<'_>,
    ) {
        let mut pass = self.begin(encoder, None, true);
        scene.bind(&mut pass, context, None);
        scene.draw_solid_faces(&mut pass, context, self.setup);
        self.has_occluders = true;
    }

    /// Begins the pass of the solids. Samples that are resolved are kept only if more `follows`.
    pub(super) fn begin<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        resolve: Option<&wgpu::TextureView>,
        follows: bool,
    ) -> wgpu::RenderPass<'e> {
        let Target { keeps_contents, depth, .. } = self.target;
        let mut color = color_attachment(self.color(), resolve, self.has_occluders || keeps_contents);
        if follows {
            color.ops.store = wgpu::StoreOp::Store;
        }
        begin(encoder, color, self.depth(), self.has_occluders || keeps_contents && depth.is_some())
    }
}

pub(super) fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: wgpu::RenderPassColorAttachment<'_>,
    depth: &wgpu::TextureView,
    keeps_depth: bool,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(depth_attachment(depth, keeps_depth)),
        ..Default::default()
    })
}
