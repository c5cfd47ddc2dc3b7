//! Flushing a software adapter's triangles in batches, to keep its rasterisers busy.
//!
//! Mesa's driver shades vertices on one thread, and hands the triangles on only when a pass ends or 36 MB of them have
//! piled up. A timestamp hands them on at once. So both stages run at the same time, and far less piles up.

use wgpu::QUERY_SET_MAX_QUERIES;
use wgpu::util::DrawIndexedIndirectArgs;

/// A batch ends with the draw that brings it to this many indices.
const BATCH: u64 = 16_000;

#[derive(Default)]
pub(super) struct Flushes {
    /// For each draw, the number of the batch that it ends, if any.
    ends: Vec<Option<u32>>,
    timestamps: Vec<wgpu::QuerySet>,
}

impl Flushes {
    /// Divides a picture's draws.
    pub(super) fn plan(&mut self, device: &wgpu::Device, draws: &[DrawIndexedIndirectArgs]) {
        let (mut batches, mut indices) = (0, 0);
        self.ends.clear();
        for draw in draws {
            indices += u64::from(draw.index_count) * u64::from(draw.instance_count);
            self.ends.push((indices >= BATCH).then_some(batches));
            if indices >= BATCH {
                (batches, indices) = (batches + 1, 0);
            }
        }
        let descriptor = wgpu::QuerySetDescriptor {
            label: None,
            ty: wgpu::QueryType::Timestamp,
            count: QUERY_SET_MAX_QUERIES,
        };
        let sets = batches / QUERY_SET_MAX_QUERIES + 1;
        self.timestamps.resize_with(sets as usize, || device.create_query_set(&descriptor));
    }

    /// Call it after each draw, with its number.
    pub(super) fn after_draw(&self, pass: &mut wgpu::RenderPass<'_>, draw: usize) {
        if let Some(batch) = self.ends[draw] {
            let set = &self.timestamps[(batch / QUERY_SET_MAX_QUERIES) as usize];
            pass.write_timestamp(set, batch % QUERY_SET_MAX_QUERIES);
        }
    }
}
