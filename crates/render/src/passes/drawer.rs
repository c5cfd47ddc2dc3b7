//! Drawing lists of faces: many draws at a call where the device can, or else one by one.

use wgpu::util::DrawIndexedIndirectArgs;

use crate::device::{StreamBuffer, TIMESTAMPS, buffer_holding};
use crate::draws::{DrawList, DrawLists, FACES_PER_DRAW, QUAD_CORNERS};
use crate::upload::{Geometry, Pool};

/// Mesa's software driver shades a pass's vertices on one thread, and only then starts its rasterisers. A timestamp
/// starts them at once, so one follows each batch of this many indices.
const BATCH: u64 = 16_000;

pub(crate) struct Drawer {
    quad_indices: wgpu::Buffer,
    picked_indices: StreamBuffer,
    placements: StreamBuffer,
    indirect: Option<StreamBuffer>,
    timestamps: Option<wgpu::QuerySet>,
    /// For each draw of a software adapter, the number of the batch that it ends, if any.
    batch_ends: Vec<Option<u32>>,
}

impl Drawer {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue, is_software: bool) -> Self {
        let indices =
            (0..FACES_PER_DRAW as u16).flat_map(|quad| QUAD_CORNERS.map(|corner| 4 * quad + corner));
        let can_multi_draw = device.features().contains(wgpu::Features::INDIRECT_FIRST_INSTANCE);
        let timestamps = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: wgpu::QUERY_SET_MAX_QUERIES,
        };
        Self {
            quad_indices: buffer_holding(device, queue, wgpu::BufferUsages::INDEX, &Vec::from_iter(indices)),
            picked_indices: StreamBuffer::new(device, wgpu::BufferUsages::INDEX),
            placements: StreamBuffer::new(device, wgpu::BufferUsages::VERTEX),
            indirect: (can_multi_draw && !is_software)
                .then(|| StreamBuffer::new(device, wgpu::BufferUsages::INDIRECT)),
            timestamps: (is_software && device.features().contains(TIMESTAMPS))
                .then(|| device.create_query_set(&timestamps)),
            batch_ends: Vec::new(),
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
        if self.timestamps.is_some() {
            self.batch_ends = batch_ends(&draws);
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
                    if let Some(timestamps) = &self.timestamps
                        && let Some(batch) = self.batch_ends[number]
                    {
                        pass.write_timestamp(timestamps, batch);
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

fn batch_ends(draws: &[DrawIndexedIndirectArgs]) -> Vec<Option<u32>> {
    let (mut batches, mut indices) = (0..wgpu::QUERY_SET_MAX_QUERIES, 0);
    let mut end = |draw: &DrawIndexedIndirectArgs| {
        indices += u64::from(draw.index_count) * u64::from(draw.instance_count);
        (indices >= BATCH).then(|| indices = 0).and_then(|()| batches.next())
    };
    draws.iter().map(&mut end).collect()
}
