//! From a picture's light to its pixels: bloom, sun shafts and tone mapping.

use rustc_hash::FxHashMap;
use wgpu::BindingResource;

use super::context::PassContext;
use super::full_screen::FullScreenPipeline;
use super::hdr::{HDR_FORMAT, HdrTextures};
use super::pipelines::compile;
use super::setup::Setup;
use crate::device::{Layouts, bind, color_attachment};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Step {
    Bright,
    Shrink,
    /// Adds a blur of its source to its target.
    Spread,
    Shafts,
    ToneMap,
}

pub(super) struct GlarePass {
    layouts: Layouts,
    sampler: wgpu::Sampler,
    /// Low quality never needs it.
    module: Option<wgpu::ShaderModule>,
    pipelines: FxHashMap<(Step, Setup), wgpu::RenderPipeline>,
}

impl GlarePass {
    pub(super) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { layouts: layouts.clone(), sampler, module: None, pipelines: FxHashMap::default() }
    }

    /// Gathers a picture's bloom and sun shafts in the first level of its glare.
    pub(super) fn gather(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &PassContext<'_>,
        textures: &HdrTextures,
        far_shadows: bool,
    ) {
        let setup = Setup { color: Some(HDR_FORMAT), far_shadows, ..Setup::SHADOWS };
        let mut run = |step, from, to| {
            self.run(encoder, context, (step, setup), [from, &context.shadow_maps.blank], to)
        };
        let HdrTextures { light, shafts, glare, .. } = textures;
        run(Step::Bright, light, &glare[0]);
        glare.windows(2).for_each(|pair| run(Step::Shrink, &pair[0], &pair[1]));
        glare.windows(2).rev().for_each(|pair| run(Step::Spread, &pair[1], &pair[0]));
        run(Step::Shafts, light, shafts);
        run(Step::Spread, shafts, &glare[0]);
    }

    /// Draws a tile's light with the whole picture's glare.
    pub(super) fn tone_map(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &PassContext<'_>,
        [tile, whole]: [&HdrTextures; 2],
        (target, format): (&wgpu::TextureView, wgpu::TextureFormat),
    ) {
        let setup = Setup { color: Some(format), samples: target.texture().sample_count(), ..Setup::SHADOWS };
        self.run(encoder, context, (Step::ToneMap, setup), [&tile.light, &whole.glare[0]], target);
    }

    fn run(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &PassContext<'_>,
        (step, setup): (Step, Setup),
        sources: [&wgpu::TextureView; 2],
        target: &wgpu::TextureView,
    ) {
        let (device, layouts) = (context.device, &self.layouts);
        let module = self.module.get_or_insert_with(|| compile(device, tetravox_shaders::GLARE.into()));
        let pipeline =
            self.pipelines.entry((step, setup)).or_insert_with(|| make(device, module, layouts, step, setup));
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("glare"),
            color_attachments: &[Some(color_attachment(target, None, step == Step::Spread))],
            ..Default::default()
        });
        let [source, glare] = sources.map(BindingResource::TextureView);
        pass.set_pipeline(pipeline);
        context.bind_camera(&mut pass);
        pass.set_bind_group(
            1,
            &bind(device, &layouts.glare, [source, glare, BindingResource::Sampler(&self.sampler)]),
            &[],
        );
        context.shadow_maps.bind(&mut pass, None);
        pass.draw(0..3, 0..1);
    }
}

fn make(
    device: &wgpu::Device,
    module: &wgpu::ShaderModule,
    layouts: &Layouts,
    step: Step,
    setup: Setup,
) -> wgpu::RenderPipeline {
    let fragment = match step {
        Step::Bright => "bright_fragment",
        Step::Shrink => "shrink_fragment",
        Step::Spread => "spread_fragment",
        Step::Shafts => "shafts_fragment",
        Step::ToneMap => "tone_map_fragment",
    };
    // What is spread has no alpha, so this adds it.
    let blend = (step == Step::Spread).then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
    FullScreenPipeline {
        label: fragment,
        module,
        entry_points: [Some("screen_vertex"), Some(fragment)],
        constants: &setup.constants(None),
        groups: &[&layouts.common, &layouts.glare, &layouts.shadows].map(Some),
        target: setup.color.map(|format| wgpu::ColorTargetState { blend, ..format.into() }),
        samples: setup.samples,
    }
    .create(device)
}
