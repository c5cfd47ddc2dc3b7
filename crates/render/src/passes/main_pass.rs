//! Drawing the scene: straight into the target, or with high dynamic range by way of a picture of its light.

use std::sync::Arc;

use tetravox_scene::Shading;

use super::context::PassContext;
use super::glare::GlarePass;
use super::hdr::{HDR_FORMAT, HdrCache, HdrTextures};
use super::overlay::Overlay;
use super::scene::Scene;
use super::setup::Setup;
use crate::device::{
    AttachmentCache, Attachments, Layouts, Quality, Target, color_attachment, depth_attachment,
};

pub(crate) struct MainPass {
    pub overlay: Overlay,
    attachments: AttachmentCache,
    hdr: HdrCache,
    /// Those of the latest picture that was no tile. Tiles take their reflections and their glare from it.
    whole: Option<Arc<HdrTextures>>,
    glare: GlarePass,
}

impl MainPass {
    pub(crate) fn new(device: &wgpu::Device, layouts: &Layouts) -> Self {
        let (attachments, hdr, whole) = Default::default();
        Self {
            overlay: Overlay::new(device, layouts),
            attachments,
            hdr,
            whole,
            glare: GlarePass::new(device, layouts),
        }
    }

    pub(crate) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &mut PassContext<'_>,
        scene: &Scene<'_>,
        target: &Target<'_>,
    ) {
        let (quality, shading) = (scene.conditions.quality, scene.view.shading);
        let attachments = self.attachments.complete(context.device, target, quality.samples());
        let depth = attachments.depth.texture();
        let direct = Setup {
            color: Some(target.format),
            depth: depth.format(),
            samples: depth.sample_count(),
            shading,
            detailed: quality != Quality::Low,
            clear_day: quality == Quality::Low && context.frame.is_clear_day(),
            moving_lights: scene.lights.1,
            far_shadows: scene.conditions.far_cascades.is_some(),
            ..Setup::SHADOWS
        };
        // What a host has drawn already is tone mapped, and must stay as it is.
        let is_hdr = direct.detailed && shading == Shading::Lit && !target.keeps_contents;
        let setup = if is_hdr { Setup { color: Some(HDR_FORMAT), hdr: true, ..direct } } else { direct };
        if scene.is_live {
            context.pipelines.prepare(setup);
        }
        let Attachments { color, resolve, depth } = &attachments;
        if !is_hdr {
            let color = color_attachment(color, resolve.as_ref(), target.keeps_contents);
            let mut pass = begin(encoder, color, depth, target.keeps_contents && target.depth.is_some());
            scene.bind(&mut pass, context, None);
            scene.draw_solids_and_sky(&mut pass, context, setup);
            scene.draw_what_blends(&mut pass, context, setup);
            self.overlay.draw(&mut pass, context, setup);
            return scene.draw_held(&mut pass, context, setup, target.size());
        }

        let tile = self.hdr.get(context.device, target.size(), setup.samples);
        self.whole.take_if(|_| !scene.conditions.lens.is_tile());
        let whole = self.whole.get_or_insert_with(|| tile.clone());
        draw_light(encoder, context, (scene, setup), [&tile, whole], depth);
        if Arc::ptr_eq(&tile, whole) {
            self.glare.gather(encoder, context, &tile, setup.far_shadows);
        }
        if self.overlay.is_empty(context) {
            return self.glare.tone_map(encoder, context, [&tile, whole], (target.color, target.format));
        }
        self.glare.tone_map(encoder, context, [&tile, whole], (color, target.format));
        let mut pass = begin(encoder, color_attachment(color, resolve.as_ref(), true), depth, true);
        context.bind_camera(&mut pass);
        self.overlay.draw(&mut pass, context, direct);
    }
}

/// Liquids read the picture of the solids, so where there may be any, it is kept before they are drawn.
fn draw_light(
    encoder: &mut wgpu::CommandEncoder,
    context: &mut PassContext<'_>,
    (scene, setup): (&Scene<'_>, Setup),
    [tile, whole]: [&HdrTextures; 2],
    depth: &wgpu::TextureView,
) {
    let lists = context.lists;
    let has_liquids =
        [&lists.world.translucent, &lists.world.ghosts, &lists.held.translucent, &lists.distant_liquids]
            .iter()
            .any(|list| !list.draws.is_empty());
    let drawn = tile.multisampled.as_ref().unwrap_or(&tile.light);
    let resolved = |view| Some(view).filter(|_| tile.multisampled.is_some());
    if has_liquids {
        let mut color = color_attachment(drawn, resolved(&tile.behind), false);
        color.ops.store = wgpu::StoreOp::Store;
        let mut pass = begin(encoder, color, depth, false);
        scene.bind(&mut pass, context, None);
        scene.draw_solids_and_sky(&mut pass, context, setup);
        drop(pass);
        if tile.multisampled.is_none() {
            let [from, to] = [&tile.light, &tile.behind].map(wgpu::TextureView::texture);
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
    }
    let mut pass =
        begin(encoder, color_attachment(drawn, resolved(&tile.light), has_liquids), depth, has_liquids);
    scene.bind(&mut pass, context, Some([&tile.behind, &whole.behind]));
    if !has_liquids {
        scene.draw_solids_and_sky(&mut pass, context, setup);
    }
    scene.draw_what_blends(&mut pass, context, setup);
    scene.draw_held(&mut pass, context, setup, [depth.texture().width(), depth.texture().height()]);
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    color: wgpu::RenderPassColorAttachment<'_>,
    depth: &wgpu::TextureView,
    keeps_depth: bool,
) -> wgpu::RenderPass<'a> {
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("world"),
        color_attachments: &[Some(color)],
        depth_stencil_attachment: Some(depth_attachment(depth, keeps_depth)),
        ..Default::default()
    })
}
