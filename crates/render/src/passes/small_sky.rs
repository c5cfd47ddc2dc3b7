//! The sky in fewer pixels, to be stretched over the picture. By day nothing in it is sharp.

use wgpu::BindingResource;

use super::context::PassContext;
use super::setup::{Setup, Stage};
use crate::device::{Layouts, bind, color_attachment, readable_texture};

/// How many pixels of the picture one of its own spans.
const SCALE: u32 = 2;

pub(super) struct SmallSky {
    layout: wgpu::BindGroupLayout,
    picture: Option<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl SmallSky {
    pub(super) fn new(layouts: &Layouts) -> Self {
        Self { layout: layouts.image.clone(), picture: None }
    }

    /// Draws it for a picture of a size, and returns the group that reads it.
    pub(super) fn draw(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &mut PassContext<'_>,
        setup: Setup,
        size: [u32; 2],
    ) -> &wgpu::BindGroup {
        use wgpu::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb};
        let (device, size) = (context.device, size.map(|side| side.div_ceil(SCALE)));
        let format = if setup.encodes_srgb() { Rgba8Unorm } else { Rgba8UnormSrgb };
        let kind = |texture: &wgpu::Texture| ([texture.width(), texture.height()], texture.format());
        self.picture.take_if(|(view, _)| kind(view.texture()) != (size, format));
        let (view, group) = self.picture.get_or_insert_with(|| {
            let view = readable_texture(device, size, format, 1);
            let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            });
            let resources = [BindingResource::TextureView(&view), BindingResource::Sampler(&sampler)];
            let group = bind(device, &self.layout, resources);
            (view, group)
        });
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("sky"),
            color_attachments: &[Some(color_attachment(view, None, false))],
            ..Default::default()
        });
        let setup = Setup { color: Some(format), depth: None, samples: 1, ..setup };
        pass.set_pipeline(context.pipelines.get(Stage::Sky, setup));
        context.bind_camera(&mut pass);
        pass.draw(0..3, 0..1);
        group
    }
}
