//! Drawing a game's triangles and billboards.

use std::ops::Range;
use std::sync::Arc;

use glam::{IVec3, Quat};

use super::placement::Placement;
use super::styles::Styles;
use crate::culling::{InstanceCuller, PassMask};
use crate::device::{Layouts, StreamBuffer, bind, buffer_holding, texture_holding};
use crate::extras::{Extras, Facing, Instance, MeshData};
use crate::upload::UploadCache;

struct Uploaded {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    texture: wgpu::BindGroup,
}

/// Instances of one mesh that show in the same passes.
struct Draw {
    mesh: Arc<Uploaded>,
    blends: bool,
    passes: PassMask,
    placements: Range<u32>,
}

pub(crate) struct MeshDraws {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    stored: UploadCache<MeshData, Arc<Uploaded>>,
    placements: StreamBuffer,
    draws: Vec<Draw>,
}

impl MeshDraws {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue, layouts: &Layouts) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            layout: layouts.image.clone(),
            stored: UploadCache::default(),
            placements: StreamBuffer::new(device, wgpu::BufferUsages::VERTEX),
            draws: Vec::new(),
        }
    }

    pub(crate) fn free_dropped(&mut self) {
        self.stored.take_dropped().for_each(drop);
    }

    /// Solid instances are ordered by mesh, and those that blend from far to near.
    pub(crate) fn plan(&mut self, extras: &Extras, styles: &Styles, culler: &mut InstanceCuller<'_>) {
        let (mut meshes, mut visible) = (Vec::new(), Vec::new());
        for batch in extras.meshes.iter().filter(|batch| !batch.shared.indices.is_empty()) {
            let (data, facing) = (&batch.shared, batch.shared.facing.rotation(&culler.camera));
            for item in &batch.items {
                // What is held turns with the camera already.
                let facing = if item.instance.is_held { Quat::IDENTITY } else { facing };
                let instance = Instance { rotation: facing * item.instance.rotation, ..item.instance };
                let blends = data.blends || instance.is_ghost();
                let casts_shadow = !blends && data.facing == Facing::Fixed;
                let Some(seen) = culler.visible(&instance, item.bounds, casts_shadow) else { continue };
                let nearness = blends.then(|| !seen.distance.to_bits());
                let placement = Placement::new(seen.to_eye, IVec3::ZERO, instance.tint, seen.light);
                visible
                    .push(((nearness, meshes.len(), seen.passes), placement.styled(styles.of(item.shader))));
            }
            meshes.push(
                self.stored
                    .get(data, || upload(&self.device, &self.queue, &self.layout, data).into())
                    .clone(),
            );
        }
        visible.sort_by_key(|&(order, _)| order);

        self.draws.clear();
        let kind = |&((nearness, mesh, passes), _): &((Option<u32>, usize, PassMask), Placement)| {
            (nearness.is_some(), mesh, passes)
        };
        for run in visible.chunk_by(|a, b| kind(a) == kind(b)) {
            let ((blends, mesh, passes), first) =
                (kind(&run[0]), self.draws.last().map_or(0, |last| last.placements.end));
            self.draws.push(Draw {
                mesh: meshes[mesh].clone(),
                blends,
                passes,
                placements: first..first + run.len() as u32,
            });
        }
        self.placements.write(
            &self.device,
            &self.queue,
            &Vec::from_iter(visible.iter().map(|&(_, placement)| placement)),
        );
    }

    pub(crate) fn has_any(&self, in_pass: PassMask, blends: bool) -> bool {
        self.draws.iter().any(|draw| draw.is_in(in_pass, blends))
    }

    /// Draws those that blend or those that do not, with the pipeline that is set.
    pub(crate) fn draw(&self, pass: &mut wgpu::RenderPass<'_>, in_pass: PassMask, blends: bool) {
        pass.set_vertex_buffer(0, self.placements.buffer().slice(..));
        for Draw { mesh, placements, .. } in self.draws.iter().filter(|draw| draw.is_in(in_pass, blends)) {
            pass.set_bind_group(1, &mesh.texture, &[]);
            pass.set_vertex_buffer(1, mesh.vertices.slice(..));
            pass.set_index_buffer(mesh.indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(0..(mesh.indices.size() / 4) as u32, 0, placements.clone());
        }
    }
}

impl Draw {
    fn is_in(&self, pass: PassMask, blends: bool) -> bool {
        self.passes & pass != 0 && self.blends == blends
    }
}

fn upload(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    layout: &wgpu::BindGroupLayout,
    data: &MeshData,
) -> Uploaded {
    let buffer = |contents: &[u8], usage| buffer_holding(device, queue, usage, contents);
    let side = data.texture.as_ref().map_or(1, |texture| texture.side());
    let level =
        |level| data.texture.as_ref().map_or(vec![[u8::MAX; 4]], |texture| texture.pixels(side >> level));
    let pixels = Vec::from_iter((0..=side.ilog2()).flat_map(level));
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let view = texture_holding(device, queue, [side; 2], format, side.ilog2() + 1, pixels.as_flattened());
    let edge =
        if data.facing == Facing::Fixed { wgpu::AddressMode::Repeat } else { wgpu::AddressMode::ClampToEdge };
    let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edge,
        address_mode_v: edge,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    });
    Uploaded {
        vertices: buffer(bytemuck::cast_slice(&data.vertices), wgpu::BufferUsages::VERTEX),
        indices: buffer(bytemuck::cast_slice(&data.indices), wgpu::BufferUsages::INDEX),
        texture: bind(
            device,
            layout,
            [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)],
        ),
    }
}
