//! Stretching a small picture over its target, with one bilinear sample for each pixel.

use rustc_hash::FxHashMap;
use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::device::{LruCache, Target, readable_texture};

#[derive(Default)]
pub(crate) struct UpscalePass {
    /// By size and format. Two are enough for two cameras of different sizes.
    canvases: LruCache<([u32; 2], wgpu::TextureFormat), wgpu::TextureView, 2>,
    blitters: FxHashMap<wgpu::TextureFormat, TextureBlitter>,
}

impl UpscalePass {
    /// A texture to draw in place of a target, at a share of each side. `None` if that is no smaller, or if the
    /// target is more than a plain colour texture.
    pub(crate) fn canvas(
        &mut self,
        device: &wgpu::Device,
        target: &Target<'_>,
        scale: f32,
    ) -> Option<wgpu::TextureView> {
        let size = target.size().map(|side| ((side as f32 * scale).round() as u32).max(1));
        let is_plain =
            target.depth.is_none() && !target.keeps_contents && target.color.texture().sample_count() == 1;
        if size == target.size() || !is_plain {
            return None;
        }
        let format = match target.format {
            // It cannot be filtered.
            wgpu::TextureFormat::Rgba32Float => wgpu::TextureFormat::Rgba16Float,
            format => format,
        };
        Some(self.canvases.get_or_make((size, format), || readable_texture(device, size, format, 1)))
    }

    pub(crate) fn encode(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        canvas: &wgpu::TextureView,
        target: &Target<'_>,
    ) {
        let make = || {
            TextureBlitterBuilder::new(device, target.format).sample_type(wgpu::FilterMode::Linear).build()
        };
        self.blitters.entry(target.format).or_insert_with(make).copy(device, encoder, canvas, target.color);
    }
}
