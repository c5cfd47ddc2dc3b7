//! Drawing lists of faces: many draws at a call where the device can, or else one by one.

use wgpu::util::DrawIndexedIndirectArgs;

use crate::device::{StreamBuffer, buffer_holding};
use crate::draws::{DrawList, DrawLists, FACES_PER_DRAW, Geometry};
use crate::upload::Pool;

pub(crate) struct Drawer {
    quad_indices: wgpu::Buffer,
    placements: StreamBuffer,
    indirect: Option<StreamBuffer>,
}

impl Drawer {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let indices =
            (0..FACES_PER_DRAW as u16).flat_map(|quad| [0, 1, 2, 0, 2, 3].map(|corner| 4 * quad + corner));
        let can_multi_draw = device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        Self {
            quad_indices: buffer_holding(device, queue, wgpu::BufferUsages::INDEX, &Vec::from_iter(indices)),
            placements: StreamBuffer::new(device, wgpu::BufferUsages::VERTEX),
            indirect: can_multi_draw.then(|| StreamBuffer::new(device, wgpu::BufferUsages::INDIRECT)),
        }
    }

    /// Finishes a picture's lists, and sends them to the GPU.
    pub(crate) fn send(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, lists: &mut DrawLists) {
        let draws = lists.finish();
        self.placements.write(device, queue, &lists.placements);
        if let Some(indirect) = &mut self.indirect {
            indirect.write(device, queue, &draws);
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
        pass.set_index_buffer(self.quad_indices.slice(..), wgpu::IndexFormat::Uint16);
        self.bind_placements(pass);
        let mut next = list.first;
        for run in list.draws.chunk_by(|a, b| a.0 == b.0) {
            pass.set_pipeline(&pipeline(run[0].0.geometry));
            pass.set_bind_group(1, pool.bind_group(run[0].0.page), &[]);
            match &self.indirect {
                Some(indirect) => {
                    let offset = (next * size_of::<DrawIndexedIndirectArgs>()) as u64;
                    pass.multi_draw_indexed_indirect(indirect.buffer(), offset, run.len() as u32);
                }
                None => run.iter().for_each(|(_, draw)| {
                    let instances = draw.first_instance..draw.first_instance + draw.instance_count;
                    pass.draw_indexed(0..draw.index_count, draw.base_vertex, instances);
                }),
            }
            next += run.len();
        }
    }
}
