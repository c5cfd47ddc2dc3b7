//! Bringing the farthest depth of each tile of a picture back from the device.

use rustc_hash::FxHashMap;

use super::full_screen::FullScreenPipeline;
use super::pipelines::compile;
use crate::device::{bind, can_read_depth, color_attachment, layout, plain_texture, read_back};
use crate::occlusion::{DepthTiles, TILE};

/// It holds the bits of a float, since not every device can draw to one of 32 bits.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R32Uint;

#[derive(Default)]
pub(crate) struct DepthReader {
    /// By sample count.
    pipelines: FxHashMap<u32, wgpu::RenderPipeline>,
    tiles: Option<wgpu::TextureView>,
}

impl DepthReader {
    pub(crate) fn can_read(device: &wgpu::Device, depth: &wgpu::Texture) -> bool {
        depth.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
            && !depth.format().has_stencil_aspect()
            && can_read_depth(device, depth.sample_count())
    }

    /// Submits an encoder, and waits for the depth that it leaves. `None` if the device has failed.
    pub(crate) fn read(
        &mut self,
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        mut encoder: wgpu::CommandEncoder,
        depth: &wgpu::TextureView,
    ) -> Option<DepthTiles> {
        let [width, height] =
            [depth.texture().width(), depth.texture().height()].map(|side| side.div_ceil(TILE));
        let wanted = plain_texture([width, height, 1], FORMAT);
        self.tiles.take_if(|tiles| tiles.texture().size() != wanted.size);
        let tiles = self.tiles.get_or_insert_with(|| {
            let usage = wanted.usage | wgpu::TextureUsages::COPY_SRC;
            device
                .create_texture(&wgpu::TextureDescriptor { usage, ..wanted })
                .create_view(&Default::default())
        });
        let samples = depth.texture().sample_count();
        let pipeline = self.pipelines.entry(samples).or_insert_with(|| make(device, samples));

        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("farthest depths"),
            color_attachments: &[Some(color_attachment(tiles, None, false))],
            ..Default::default()
        });
        let source = wgpu::BindingResource::TextureView(depth);
        pass.set_pipeline(pipeline);
        pass.set_bind_group(0, &bind(device, &pipeline.get_bind_group_layout(0), [source]), &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        Some(DepthTiles::new(read_back(device, queue, encoder, tiles.texture()).ok()?, width as usize))
    }
}

pub(super) fn source(samples: u32) -> String {
    let texture = if samples > 1 { "texture_multisampled_2d" } else { "texture_2d" };
    let reading = Vec::from_iter((0..samples).map(|sample| format!("textureLoad(depths, at, {sample}).r")));
    let reading = reading.into_iter().reduce(|all, next| format!("min({all}, {next})")).unwrap_or_default();
    let glue = format!(
        "@group(0) @binding(0) var depths: {texture}<f32>;\n\
         fn depth_at(at: vec2<u32>) -> f32 {{ return {reading}; }}\n"
    );
    glue + tetravox_shaders::FARTHEST
}

fn make(device: &wgpu::Device, samples: u32) -> wgpu::RenderPipeline {
    let module = compile(device, source(samples));
    let depths = wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: false },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: samples > 1,
    };
    FullScreenPipeline {
        label: "farthest depths",
        module: &module,
        entry_points: [None, None],
        constants: &[],
        groups: &[Some(&layout(device, [(wgpu::ShaderStages::FRAGMENT, depths)]))],
        target: Some(FORMAT.into()),
        samples: 1,
    }
    .create(device)
}
