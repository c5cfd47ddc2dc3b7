//! The first pass: the depth of all that casts a shadow, as the sun sees it.

use super::context::PassContext;
use super::pipelines::{Setup, Stage};
use crate::culling::CASCADES;
use crate::device::{DEPTH_FORMAT, Layouts, Quality, bind, depth_attachment, plain_texture};

pub(crate) struct ShadowPass {
    layers: Vec<wgpu::TextureView>,
    /// For the passes that read the maps.
    pub bind_group: wgpu::BindGroup,
}

impl ShadowPass {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts, quality: Quality) -> Self {
        let side = quality.shadow_side().unwrap_or(1);
        let (all, layers) = depth_layers(device, [side, side, CASCADES as u32]);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let resources = [wgpu::BindingResource::TextureView(&all), wgpu::BindingResource::Sampler(&sampler)];
        Self { layers, bind_group: bind(device, &layouts.shadows, resources) }
    }

    pub(crate) fn encode(&self, encoder: &mut wgpu::CommandEncoder, context: &mut PassContext<'_>) {
        for (cascade, (layer, lists)) in self.layers.iter().zip(&context.lists.shadows).enumerate() {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("shadows"),
                depth_stencil_attachment: Some(depth_attachment(layer, false)),
                ..Default::default()
            });
            context.bind_cascade(&mut pass, cascade);
            context.draw_faces(&mut pass, Stage::OpaqueShadow, Setup::SHADOWS, &lists.opaque);
            context.draw_faces(&mut pass, Stage::CutoutShadow, Setup::SHADOWS, &lists.cutout);
            context.draw_meshes(&mut pass, Stage::MeshShadow, Setup::SHADOWS, 1 << cascade);
        }
    }
}

/// An array of shadow maps: a view of them all to read, and one of each to draw into.
pub(super) fn depth_layers(
    device: &wgpu::Device,
    size: [u32; 3],
) -> (wgpu::TextureView, Vec<wgpu::TextureView>) {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING,
        ..plain_texture(size, DEPTH_FORMAT)
    });
    let layer = |base_array_layer| {
        texture.create_view(&wgpu::TextureViewDescriptor {
            dimension: Some(wgpu::TextureViewDimension::D2),
            base_array_layer,
            array_layer_count: Some(1),
            ..Default::default()
        })
    };
    (texture.create_view(&Default::default()), (0..size[2]).map(layer).collect())
}
