//! Drawing lists of faces: many draws at a call where the device can, or else one by one.

use wgpu::util::DrawIndexedIndirectArgs;

use super::flushes::Flushes;
use crate::device::{StreamBuffer, TIMESTAMPS, buffer_holding};
use crate::draws::{DrawList, DrawLists, FACES_PER_DRAW, QUAD_CORNERS};
use crate::upload::{Geometry, Pool};

pub(crate) struct Drawer {
    quad_indices: wgpu::Buffer,
    picked_indices: StreamBuffer,
    placements: StreamBuffer,
    indirect: Option<StreamBuffer>,
    flushes: Option<Flushes>,
}

impl Drawer {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue, is_software: bool) -> Self {
        let indices =
            (0..FACES_PER_DRAW as u16).flat_map(|quad| QUAD_CORNERS.map(|corner| 4 * quad + corner));
        // Direct3D gets the first vertex wrong unless the host has wgpu validate such draws. On Metal, OpenGL and the web,
        // wgpu would only make them one by one.
        let can_multi_draw = device.adapter_info().backend == wgpu::Backend::Vulkan
            && device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        Self {
            quad_indices: buffer_holding(device, queue, wgpu::BufferUsages::INDEX, &Vec::from_iter(indices)),
            picked_indices: StreamBuffer::new(device, wgpu::BufferUsages::INDEX),
            placements: StreamBuffer::new(device, wgpu::BufferUsages::VERTEX),
            indirect: (can_multi_draw && !is_software)
                .then(|| StreamBuffer::new(device, wgpu::BufferUsages::INDIRECT)),
            flushes: (is_software && device.features().contains(TIMESTAMPS)).then(Flushes::default),
        }
    }

    /// Finishes a picture's lists, and sends them to the GPU.
    pub(crate) fn send(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, lists: &mut DrawLists) {
        let draws = lists.finish();
        self.placements.write(device, queue, &lists.placements);
        // A copy must be of whole words.
        lists.indices.resize(lists.indices.len().next_multiple_of(2), 0);
        self.picked_indices.write(device, queue, &lists.indices);
        if let Some(indirect) = &mut self.indirect {
            indirect.write(device, queue, &draws);
        }
        if let Some(flushes) = &mut self.flushes {
            flushes.plan(device, &draws);
        }
    }

    pub(super) fn bind_placements(&self, pass: &mut wgpu::RenderPass<'_>) {
        pass.set_vertex_buffer(0, self.placements.buffer().slice(..));
    }

    /// Draws one of the lists that were sent. `pipeline` gives the one for each kind of geometry.
    pub(super) fn draw(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pool: &Pool,
        list: &DrawList,
        mut pipeline: impl FnMut(Geometry) -> wgpu::RenderPipeline,
    ) {
        let indices = if list.is_picked { self.picked_indices.buffer() } else { &self.quad_indices };
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint16);
        self.bind_placements(pass);
        let mut next = list.first;
        for run in list.draws.chunk_by(|a, b| a.source == b.source) {
            pass.set_pipeline(&pipeline(run[0].source.geometry));
            pass.set_bind_group(1, pool.bind_group(run[0].source.page), &[]);
            if let Some(indirect) = &self.indirect {
                let offset = (next * size_of::<DrawIndexedIndirectArgs>()) as u64;
                pass.multi_draw_indexed_indirect(indirect.buffer(), offset, run.len() as u32);
            } else {
                for (number, draw) in (next..).zip(run) {
                    pass.draw_indexed(
                        draw.indices.clone(),
                        draw.arguments().base_vertex,
                        draw.placements.clone(),
                    );
                    if let Some(flushes) = &self.flushes {
                        flushes.after_draw(pass, number);
                    }
                }
            }
            next += run.len();
        }
    }

    /// Draws a triangle of no area, since a software adapter compiles a pipeline only when it first draws with it.
    pub(super) fn warm_up(
        &self,
        pass: &mut wgpu::RenderPass<'_>,
        pool: &Pool,
        pipeline: &wgpu::RenderPipeline,
    ) {
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        self.bind_placements(pass);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(1, pool.bind_group(0), &[]);
        pass.draw_indexed(2..5, 0, 0..1);
    }
}
