//! The textures that hold a picture's light before it is tone mapped.

use std::sync::Arc;

use crate::device::{LruCache, plain_texture, readable_texture};

pub(super) const HDR_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// Bloom is spread over levels down to about this many pixels high, so it is as wide in a picture of any size.
const SMALLEST_LEVEL: u32 = 8;

/// Alpha holds each pixel's nearness.
pub(super) struct HdrTextures {
    pub multisampled: Option<wgpu::TextureView>,
    /// The whole scene.
    pub light: wgpu::TextureView,
    /// The solids and the sky alone.
    pub behind: wgpu::TextureView,
    pub shafts: wgpu::TextureView,
    /// A pyramid whose first level is a quarter as wide as the picture.
    pub glare: Vec<wgpu::TextureView>,
}

impl HdrTextures {
    fn new(device: &wgpu::Device, size: [u32; 2], samples: u32) -> Self {
        use wgpu::TextureUsages as Usages;
        let full = |usage, sample_count| {
            let plain = plain_texture([size[0], size[1], 1], HDR_FORMAT);
            let descriptor = wgpu::TextureDescriptor { sample_count, usage: plain.usage | usage, ..plain };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        let level = |halvings: u32| {
            readable_texture(device, size.map(|side| side.div_ceil(1 << halvings)), HDR_FORMAT, 1)
        };
        let last = (size[1] / SMALLEST_LEVEL).max(4).ilog2();
        Self {
            multisampled: (samples > 1).then(|| full(Usages::empty(), samples)),
            light: full(Usages::TEXTURE_BINDING | Usages::COPY_SRC, 1),
            behind: full(Usages::TEXTURE_BINDING | Usages::COPY_DST, 1),
            shafts: level(2),
            glare: (2..=last).map(level).collect(),
        }
    }
}

/// By size and sample count. Two are enough for two cameras of different sizes.
#[derive(Default)]
pub(super) struct HdrCache(LruCache<([u32; 2], u32), Arc<HdrTextures>, 2>);

impl HdrCache {
    pub(super) fn get(&mut self, device: &wgpu::Device, size: [u32; 2], samples: u32) -> Arc<HdrTextures> {
        self.0.get_or_make((size, samples), || HdrTextures::new(device, size, samples).into())
    }
}
