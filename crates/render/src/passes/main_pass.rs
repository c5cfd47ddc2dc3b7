//! The second pass: all that the camera sees, solids first, then the sky, and then what blends.

use tetravox_scene::View;

use super::context::PassContext;
use super::pipelines::{Setup, Stage};
use super::shadows::ShadowPass;
use crate::culling::MAIN_PASS;
use crate::device::{AttachmentCache, Attachments, Quality, StreamBuffer, Target, depth_attachment};
use crate::extras::GpuLine;

pub(crate) struct MainPass {
    attachments: AttachmentCache,
    lines: StreamBuffer,
    line_count: u32,
}

impl MainPass {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let lines = StreamBuffer::new(device, wgpu::BufferUsages::VERTEX);
        Self { attachments: AttachmentCache::default(), lines, line_count: 0 }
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
        shadows: &ShadowPass,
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
            is_quads: false,
        };
        let (mut pass, lists) = (begin(encoder, target, &attachments), context.lists);
        pass.set_bind_group(2, &shadows.bind_group, &[]);
        context.bind_camera(&mut pass);
        context.draw_faces(&mut pass, Stage::Opaque, setup, &lists.solids.opaque);
        context.draw_faces(&mut pass, Stage::Cutout, setup, &lists.solids.cutout);
        context.draw_faces(&mut pass, Stage::Distant, setup, &lists.distant);
        context.draw_meshes(&mut pass, Stage::Mesh, setup, MAIN_PASS);
        pass.set_pipeline(context.pipelines.get(Stage::Sky, setup));
        pass.draw(0..3, 0..1);
        context.draw_faces(&mut pass, Stage::Translucent, setup, &lists.translucent);
        context.draw_faces(&mut pass, Stage::Ghost, setup, &lists.ghosts);
        context.draw_meshes(&mut pass, Stage::TranslucentMesh, setup, MAIN_PASS);
        if self.line_count > 0 {
            pass.set_pipeline(context.pipelines.get(Stage::Lines, setup));
            pass.set_vertex_buffer(0, self.lines.buffer().slice(..));
            pass.draw(0..4, 0..self.line_count);
        }
        setup
    }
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
