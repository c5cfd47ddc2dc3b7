//! All that the camera sees: solids first, then the sky, then what blends, and last what is held.

use tetravox_scene::View;

use super::context::PassContext;
use super::light_shadows::LightShadowPass;
use super::pipelines::{Setup, Stage};
use super::shadows::ShadowPass;
use crate::culling::{HELD_PASS, MAIN_PASS, PassMask};
use crate::device::{AttachmentCache, Attachments, Layouts, Quality, StreamBuffer, Target, depth_attachment};
use crate::draws::Layer;
use crate::extras::GpuLine;
use crate::upload::font;

/// What is held has the depths from this to 1. Of the world, only what touches the near plane is as near.
const HELD_DEPTH: f32 = 0.99;

pub(crate) struct MainPass {
    attachments: AttachmentCache,
    lines: StreamBuffer,
    line_count: u32,
    font_layout: wgpu::BindGroupLayout,
    /// It is uploaded for the first label.
    font: Option<wgpu::BindGroup>,
}

impl MainPass {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let lines = StreamBuffer::new(device, wgpu::BufferUsages::VERTEX);
        Self {
            attachments: AttachmentCache::default(),
            lines,
            line_count: 0,
            font_layout: layouts.image.clone(),
            font: None,
        }
    }

    pub(crate) fn set_lines(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, lines: &[GpuLine]) {
        self.lines.write(device, queue, lines);
        self.line_count = lines.len() as u32;
    }

    /// Returns what its pipelines were made for.
    pub(crate) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &mut PassContext<'_>,
        target: &Target<'_>,
        (shadows, lights): (&ShadowPass, &LightShadowPass),
        view: &View,
        quality: Quality,
    ) -> Setup {
        let attachments = self.attachments.complete(context.device, target, quality.samples());
        let depth = attachments.depth.texture();
        let setup = Setup {
            color: Some(target.format),
            depth: depth.format(),
            samples: depth.sample_count(),
            shading: view.shading,
            detailed: quality != Quality::Low,
            clear_day: quality == Quality::Low && context.frame.is_clear_day(),
            moving_lights: context.has_lights,
            is_quads: false,
        };
        let (mut pass, lists) = (begin(encoder, target, &attachments), context.lists);
        pass.set_bind_group(2, &shadows.bind_group, &[]);
        pass.set_bind_group(3, &lights.bind_group, &[]);
        context.bind_camera(&mut pass);
        draw_solids(&mut pass, context, setup, &lists.world, MAIN_PASS);
        context.draw_faces(&mut pass, Stage::Distant, setup, &lists.distant);
        pass.set_pipeline(context.pipelines.get(Stage::Sky, setup));
        pass.draw(0..3, 0..1);
        draw_blended(&mut pass, context, setup, &lists.world, MAIN_PASS);
        context.draw_sprites(&mut pass, Stage::Particles, setup, lists.particles.clone());
        if self.line_count > 0 {
            pass.set_pipeline(context.pipelines.get(Stage::Lines, setup));
            pass.set_vertex_buffer(0, self.lines.buffer().slice(..));
            pass.draw(0..4, 0..self.line_count);
        }
        if !lists.labels.is_empty() {
            let upload = || font::upload(context.device, context.queue, &self.font_layout);
            pass.set_bind_group(1, &*self.font.get_or_insert_with(upload), &[]);
            context.draw_sprites(&mut pass, Stage::Labels, setup, lists.labels.clone());
        }

        let [width, height] = target.size().map(|side| side as f32);
        pass.set_viewport(0.0, 0.0, width, height, HELD_DEPTH, 1.0);
        context.bind_held(&mut pass);
        draw_solids(&mut pass, context, setup, &lists.held, HELD_PASS);
        draw_blended(&mut pass, context, setup, &lists.held, HELD_PASS);
        setup
    }
}

fn draw_solids(
    pass: &mut wgpu::RenderPass<'_>,
    context: &mut PassContext<'_>,
    setup: Setup,
    layer: &Layer,
    meshes: PassMask,
) {
    context.draw_faces(pass, Stage::Opaque, setup, &layer.solids.opaque);
    context.draw_faces(pass, Stage::Cutout, setup, &layer.solids.cutout);
    context.draw_meshes(pass, Stage::Mesh, setup, meshes);
}

fn draw_blended(
    pass: &mut wgpu::RenderPass<'_>,
    context: &mut PassContext<'_>,
    setup: Setup,
    layer: &Layer,
    meshes: PassMask,
) {
    context.draw_faces(pass, Stage::Translucent, setup, &layer.translucent);
    context.draw_faces(pass, Stage::Ghost, setup, &layer.ghosts);
    context.draw_meshes(pass, Stage::TranslucentMesh, setup, meshes);
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &Target<'_>,
    attachments: &Attachments,
) -> wgpu::RenderPass<'a> {
    let load =
        if target.keeps_contents { wgpu::LoadOp::Load } else { wgpu::LoadOp::Clear(wgpu::Color::BLACK) };
    let store = if attachments.resolve.is_some() { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
    let color = wgpu::RenderPassColorAttachment {
        view: &attachments.color,
        depth_slice: None,
        resolve_target: attachments.resolve.as_ref(),
        ops: wgpu::Operations { load, store },
    };
    let keeps_depth = target.keeps_contents && target.depth.is_some();
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(depth_attachment(&attachments.depth, keeps_depth)),
        ..Default::default()
    })
}
