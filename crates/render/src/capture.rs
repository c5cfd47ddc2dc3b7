//! Pictures that come back from the GPU.

use std::sync::mpsc::{Receiver, TryRecvError, channel};
use std::time::{Duration, Instant};

use glam::{DVec2, UVec2};
use tetravox_scene::{Picture, Size, View};
use tetravox_world::World;

use crate::culling::Lens;
use crate::device::{LOST, Quality, RenderError, Target, create_buffer, is_lost, plain_texture};
use crate::extras::Extras;
use crate::renderer::{Renderer, Shot};

/// Larger pictures are drawn in tiles, so any device can make any size.
const TILE_SIDE: u32 = 2048;
/// The longer side of the preview of a tiled picture. A tile's is always longer.
const PREVIEW_SIDE: u32 = TILE_SIDE / 2;
const SHORTEST_WAIT: Duration = Duration::from_micros(250);

impl Renderer {
    /// Draws a picture of any size, and waits for it. The eye has adapted, whatever was drawn before.
    ///
    /// # Errors
    /// When the device has failed.
    pub fn picture(
        &mut self,
        world: &World,
        view: &View,
        extras: &Extras,
        size: Size,
    ) -> Result<Picture, RenderError> {
        self.check_device()?;
        let whole = UVec2::new(size.width(), size.height());
        let tiles = (whole + TILE_SIDE - 1) / TILE_SIDE;
        let tile = (whole + tiles - 1) / tiles;
        let canvas = |size: UVec2| {
            self.device.create_texture(&wgpu::TextureDescriptor {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
                ..plain_texture([size.x, size.y, 1], wgpu::TextureFormat::Rgba8Unorm)
            })
        };
        // Bloom and reflections reach across tiles, so those take them from a small picture of the whole.
        let has_preview = tiles != UVec2::ONE && self.quality() != Quality::Low;
        let preview_size = (whole * PREVIEW_SIDE / whole.max_element()).max(UVec2::ONE);
        let (texture, preview) = (canvas(tile), has_preview.then(|| canvas(preview_size)));
        let color = texture.create_view(&Default::default());
        let share = |pixels: UVec2| -> DVec2 { pixels.as_dvec2() / whole.as_dvec2() };
        let lens = Lens::new(&view.camera, whole.into());

        self.lights.wait_for_light();
        if let Some(preview) = preview.map(|preview| preview.create_view(&Default::default())) {
            self.draw_through(Shot::Still, lens, world, view, extras, &Target::new(&preview));
        }
        let mut picture = Picture::new(size);
        for corner in (0..tiles.y).flat_map(|y| (0..tiles.x).map(move |x| UVec2::new(x, y) * tile)) {
            self.check_device()?;
            let lens = lens.tile(share(corner), share(tile));
            self.draw_through(Shot::Still, lens, world, view, extras, &Target::new(&color));
            let (pixels, stride) = self.read(&texture)?;
            for (row, drawn) in picture.rows_mut().skip(corner.y as usize).zip(pixels.chunks(stride)) {
                row[corner.x as usize..]
                    .iter_mut()
                    .zip(&drawn[..tile.x as usize])
                    .for_each(|(to, from)| *to = *from);
            }
        }
        Ok(picture)
    }

    /// A texture's pixels, and how many there are from one row to the next.
    fn read(&self, texture: &wgpu::Texture) -> Result<(Vec<[u8; 4]>, usize), RenderError> {
        self.check_device()?;
        let row_bytes = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let buffer = create_buffer(&self.device, usage, u64::from(row_bytes * texture.height()));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);

        let failed = |error: &dyn std::error::Error| RenderError::Device(error.to_string());
        let (sender, mapped) = channel();
        self.check_device()?;
        buffer.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.wait_for(&mapped)?.map_err(|error| failed(&error))?;
        let bytes = buffer.get_mapped_range(..).map_err(|error| failed(&error))?;
        Ok((bytes.as_chunks().0.to_vec(), row_bytes as usize / 4))
    }

    /// Waits for a callback's message. `Device::poll` panics when the driver reports a loss, so this runs the
    /// callbacks with empty submissions instead.
    fn wait_for<T>(&self, callback: &Receiver<T>) -> Result<T, RenderError> {
        let started = Instant::now();
        loop {
            self.queue.submit([]);
            match callback.try_recv() {
                Ok(message) => return Ok(message),
                Err(TryRecvError::Empty) => self.check_device()?,
                Err(error) => return Err(RenderError::Device(error.to_string())),
            }
            // Backing off keeps the submissions few, and lengthens the wait by at most this share.
            std::thread::sleep(SHORTEST_WAIT.max(started.elapsed() / 32));
        }
    }

    fn check_device(&self) -> Result<(), RenderError> {
        if is_lost(&self.device) { Err(RenderError::Device(LOST.into())) } else { Ok(()) }
    }
}
