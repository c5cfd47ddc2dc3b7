//! The program's own textures, in a format and with a sample count of its choice.

use tetravox::scene::{Picture, Size};
use tetravox::wgpu::{self, TextureUsages};
use tetravox::world::BoxError;

pub(crate) const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 640, height: 400, depth_or_array_layers: 1 };
pub(crate) const COLOR: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
pub(crate) const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
pub(crate) const SAMPLES: u32 = 4;

pub(crate) struct Canvas {
    pub color: wgpu::TextureView,
    pub depth: wgpu::TextureView,
    pub resolved: wgpu::TextureView,
}

impl Canvas {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let texture = |format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: SIZE,
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            device.create_texture(&descriptor).create_view(&Default::default())
        };
        Self {
            color: texture(COLOR, SAMPLES, TextureUsages::empty()),
            depth: texture(DEPTH, SAMPLES, TextureUsages::empty()),
            resolved: texture(COLOR, 1, TextureUsages::COPY_SRC),
        }
    }

    pub(crate) fn read(&self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Picture, BoxError> {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (4 * SIZE.width * SIZE.height).into(),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(4 * SIZE.width), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        let (from, to) =
            (self.resolved.texture().as_image_copy(), wgpu::TexelCopyBufferInfo { buffer: &buffer, layout });
        encoder.copy_texture_to_buffer(from, to, SIZE);
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;

        let (bytes, mut picture) =
            (buffer.get_mapped_range(..)?, Picture::new(Size::new(SIZE.width, SIZE.height)?));
        picture.rows_mut().flatten().zip(bytes.as_chunks().0).for_each(|(to, from)| *to = *from);
        Ok(picture)
    }
}
