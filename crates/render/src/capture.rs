//! Pictures that come back from the GPU.

use glam::{DVec2, UVec2};
use tetravox_scene::{Picture, Size, View};
use tetravox_world::World;

use crate::culling::Lens;
use crate::device::{Quality, RenderError, Target, check_device, plain_texture, read_back};
use crate::extras::Extras;
use crate::renderer::{Renderer, Shot};

/// Larger pictures are drawn in tiles, so any device can make any size.
const TILE_SIDE: u32 = 2048;
/// The longer side of the preview of a tiled picture. A tile's is always longer.
const PREVIEW_SIDE: u32 = TILE_SIDE / 2;

impl Renderer {
    /// Draws a picture of any size, and waits for it. Its exposure is fully adapted, so it does not depend on earlier
    /// frames.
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
        check_device(&self.device)?;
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
            check_device(&self.device)?;
            let lens = lens.tile(share(corner), share(tile));
            self.draw_through(Shot::Still, lens, world, view, extras, &Target::new(&color));
            self.paste(&texture, corner, &mut picture)?;
        }
        Ok(picture)
    }

    /// Copies a texture into a picture, with its top left at a pixel.
    pub(crate) fn paste(
        &self,
        texture: &wgpu::Texture,
        corner: UVec2,
        picture: &mut Picture,
    ) -> Result<(), RenderError> {
        let encoder = self.device.create_command_encoder(&Default::default());
        let pixels: Vec<[u8; 4]> = read_back(&self.device, &self.queue, encoder, texture)?;
        for (row, drawn) in
            picture.rows_mut().skip(corner.y as usize).zip(pixels.chunks(texture.width() as usize))
        {
            row[corner.x as usize..].iter_mut().zip(drawn).for_each(|(to, from)| *to = *from);
        }
        Ok(())
    }
}
