//! The last pass: a game's own shaders over the finished picture.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::context::PassContext;
use super::full_screen::FullScreenPipeline;
use super::setup::Setup;
use crate::device::{
    DEPTH_FORMAT, Layouts, LruCache, Target, bind, can_read_depth, layout, readable_texture,
};
use crate::draws::Styles;
use crate::extras::{Extras, Program, linking};
use crate::upload::UploadCache;

/// Textures that the world is drawn into in place of the target, so that passes can read them.
pub(crate) struct Canvas {
    /// Passes read one and write the other.
    colors: [wgpu::TextureView; 2],
    multisampled: Option<wgpu::TextureView>,
    depth: wgpu::TextureView,
}

impl Canvas {
    fn new(device: &wgpu::Device, (format, size, samples): CanvasKind) -> Self {
        let texture = |format, samples| readable_texture(device, size, format, samples);
        Self {
            colors: [texture(format, 1), texture(format, 1)],
            multisampled: (samples > 1).then(|| texture(format, samples)),
            depth: texture(DEPTH_FORMAT, samples),
        }
    }

    pub(crate) fn target(&self) -> Target<'_> {
        Target::new(self.multisampled.as_ref().unwrap_or(&self.colors[0])).with_depth(&self.depth)
    }
}

/// The format, the size and the samples.
type CanvasKind = (wgpu::TextureFormat, [u32; 2], u32);

pub(crate) struct PostprocessPass {
    device: wgpu::Device,
    common: wgpu::BindGroupLayout,
    /// For a depth of one sample, and of several.
    inputs: [wgpu::BindGroupLayout; 2],
    /// The latest two, which is enough for two cameras.
    canvases: LruCache<CanvasKind, Arc<Canvas>, 2>,
    /// For each program, by the setup of its input and the sample count of its output.
    pipelines: UploadCache<Program, FxHashMap<(Setup, u32), wgpu::RenderPipeline>>,
}

impl PostprocessPass {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let texture = |multisampled| {
            let sample_type = wgpu::TextureSampleType::Float { filterable: false };
            let view_dimension = wgpu::TextureViewDimension::D2;
            (
                wgpu::ShaderStages::FRAGMENT,
                wgpu::BindingType::Texture { sample_type, view_dimension, multisampled },
            )
        };
        Self {
            device: device.clone(),
            common: layouts.common.clone(),
            inputs: [false, true].map(|multisampled| layout(device, [texture(false), texture(multisampled)])),
            canvases: LruCache::default(),
            pipelines: UploadCache::default(),
        }
    }

    pub(crate) fn free_dropped(&mut self) {
        self.pipelines.take_dropped().for_each(drop);
    }

    /// Where to draw the world, if there are passes to run.
    pub(crate) fn canvas(
        &mut self,
        extras: &Extras,
        target: &Target<'_>,
        samples: u32,
    ) -> Option<Arc<Canvas>> {
        if extras.passes.is_empty() || target.depth.is_some() || target.keeps_contents {
            return None;
        }
        let samples = if can_read_depth(&self.device, samples) { samples } else { 1 };
        let kind = (target.format, target.size(), samples);
        Some(self.canvases.get_or_make(kind, || Canvas::new(&self.device, kind).into()))
    }

    /// Runs the passes from a canvas that the world is in to the target.
    pub(crate) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &PassContext<'_>,
        (extras, styles): (&Extras, &Styles),
        canvas: &Canvas,
        target: &Target<'_>,
    ) {
        let samples = canvas.depth.texture().sample_count();
        let setup = Setup { color: Some(target.format), samples, ..Setup::SHADOWS };
        if let Some(multisampled) = &canvas.multisampled {
            drop(begin(encoder, multisampled, Some(&canvas.colors[0])));
        }
        let inputs = &self.inputs[usize::from(setup.samples > 1)];
        for (number, &shader) in extras.passes.iter().enumerate() {
            let is_last = number + 1 == extras.passes.len();
            let output = if is_last { target.color } else { &canvas.colors[(number + 1) % 2] };
            let (program, samples) =
                (&extras.shaders[shader as usize].0.program, output.texture().sample_count());
            let pipeline = self.pipelines.get(program, FxHashMap::default).entry((setup, samples));
            let textures =
                [&canvas.colors[number % 2], &canvas.depth].map(wgpu::BindingResource::TextureView);
            let style = u32::from(styles.of(Some(shader)));

            let mut pass = begin(encoder, output, None);
            pass.set_pipeline(
                pipeline
                    .or_insert_with(|| make(&self.device, [&self.common, inputs], program, setup, samples)),
            );
            context.bind_camera(&mut pass);
            pass.set_bind_group(1, &bind(&self.device, inputs, textures), &[]);
            pass.draw(0..3, style..style + 1);
        }
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    resolve_target: Option<&wgpu::TextureView>,
) -> wgpu::RenderPass<'a> {
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("game's pass"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view,
            depth_slice: None,
            resolve_target,
            ops,
        })],
        ..Default::default()
    })
}

fn make(
    device: &wgpu::Device,
    groups: [&wgpu::BindGroupLayout; 2],
    program: &Program,
    setup: Setup,
    samples: u32,
) -> wgpu::RenderPipeline {
    let source = wgpu::ShaderSource::Wgsl(linking::pass(program, setup.samples).into());
    FullScreenPipeline {
        label: "game's pass",
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_points: [Some("pass_vertex"), Some("pass_fragment")],
        constants: &setup.constants(None),
        groups: &groups.map(Some),
        target: setup.color.map(Into::into),
        samples,
    }
    .create(device)
}
