//! What one picture's scene is drawn into.

use std::sync::Arc;

use super::context::PassContext;
use super::hdr::HdrTextures;
use super::scene::Scene;
use super::setup::Setup;
use crate::device::{Attachments, Target, color_attachment, depth_attachment};

/// What follows a pass, and so what it must keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    Nothing,
    /// It needs the depth.
    Overlay,
    /// It needs the depth and the samples.
    MoreScene,
}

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
        let mut pass = self.begin(encoder, None, Next::MoreScene);
        scene.bind(&mut pass, context, None);
        scene.draw_solid_faces(&mut pass, context, self.setup);
        self.has_occluders = true;
    }

    /// Begins the pass of the solids.
    pub(super) fn begin<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        resolve: Option<&wgpu::TextureView>,
        next: Next,
    ) -> wgpu::RenderPass<'e> {
        let Target { keeps_contents, depth, .. } = self.target;
        let mut color = color_attachment(self.color(), resolve, self.has_occluders || keeps_contents);
        if next == Next::MoreScene {
            color.ops.store = wgpu::StoreOp::Store;
        }
        self.begin_pass(encoder, color, self.has_occluders || keeps_contents && depth.is_some(), next)
    }

    /// Begins a later pass, which goes on from the colour and the depth of those before.
    pub(super) fn resume<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        (color, resolve): (&wgpu::TextureView, Option<&wgpu::TextureView>),
        next: Next,
    ) -> wgpu::RenderPass<'e> {
        self.begin_pass(encoder, color_attachment(color, resolve, true), true, next)
    }

    fn begin_pass<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        color: wgpu::RenderPassColorAttachment<'_>,
        keeps_depth: bool,
        next: Next,
    ) -> wgpu::RenderPass<'e> {
        let mut depth = depth_attachment(self.depth(), keeps_depth);
        // A tiled GPU would write it out to memory for nobody.
        if next == Next::Nothing && self.target.depth.is_none() {
            depth.depth_ops.iter_mut().for_each(|ops| ops.store = wgpu::StoreOp::Discard);
        }
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        })
    }
}
