//! The sun's shadow maps.

use wgpu::BindingResource;

use crate::culling::{CASCADES, FAR_CASCADES};
use crate::device::{DEPTH_FORMAT, Layouts, Quality, bind, plain_texture, readable_texture};

pub(crate) struct ShadowMaps {
    device: wgpu::Device,
    layout: wgpu::BindGroupLayout,
    all: wgpu::TextureView,
    pub(super) layers: Vec<wgpu::TextureView>,
    sampler: wgpu::Sampler,
    /// It stands in for a picture that a pass does not read.
    pub(super) blank: wgpu::TextureView,
}

impl ShadowMaps {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts, quality: Quality) -> Self {
        let side = quality.shadow_side().unwrap_or(1);
        let (all, layers) = depth_layers(device, [side, side, (CASCADES + FAR_CASCADES) as u32]);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let blank = readable_texture(device, [1, 1], wgpu::TextureFormat::Rgba8Unorm, 1);
        Self { device: device.clone(), layout: layouts.shadows.clone(), all, layers, sampler, blank }
    }

    /// Gives a pass the maps, and the pictures that liquids look through and mirror.
    pub(super) fn bind(&self, pass: &mut wgpu::RenderPass<'_>, pictures: Option<[&wgpu::TextureView; 2]>) {
        let [behind, panorama] = pictures.unwrap_or([&self.blank; 2]).map(BindingResource::TextureView);
        let resources = [
            BindingResource::TextureView(&self.all),
            BindingResource::Sampler(&self.sampler),
            behind,
            panorama,
        ];
        pass.set_bind_group(2, &bind(&self.device, &self.layout, resources), &[]);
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
