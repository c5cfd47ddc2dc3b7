//! Lines and labels, whose colours no light or tone mapping changes.

use super::context::PassContext;
use super::setup::{Setup, Stage};
use crate::device::{Layouts, StreamBuffer};
use crate::extras::GpuLine;
use crate::upload::font;

pub(crate) struct Overlay {
    lines: StreamBuffer,
    line_count: u32,
    font_layout: wgpu::BindGroupLayout,
    /// It is uploaded for the first label.
    font: Option<wgpu::BindGroup>,
}

impl Overlay {
    pub(super) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let lines = StreamBuffer::new(device, wgpu::BufferUsages::VERTEX);
        Self { lines, line_count: 0, font_layout: layouts.image.clone(), font: None }
    }

    pub(crate) fn set_lines(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, lines: &[GpuLine]) {
        self.lines.write(device, queue, lines);
        self.line_count = lines.len() as u32;
    }

    pub(super) fn is_empty(&self, context: &PassContext<'_>) -> bool {
        self.line_count == 0 && context.lists.labels.is_empty()
    }

    pub(super) fn draw(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        context: &mut PassContext<'_>,
        setup: Setup,
    ) {
        if self.line_count > 0 {
            pass.set_pipeline(context.pipelines.get(Stage::Lines, setup));
            pass.set_vertex_buffer(0, self.lines.buffer().slice(..));
            pass.draw(0..4, 0..self.line_count);
        }
        if !context.lists.labels.is_empty() {
            let upload = || font::upload(context.device, context.queue, &self.font_layout);
            pass.set_bind_group(1, &*self.font.get_or_insert_with(upload), &[]);
            context.draw_sprites(pass, Stage::Labels, setup, context.lists.labels.clone());
        }
    }
}
