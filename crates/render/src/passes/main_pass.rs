//! Drawing the scene: straight into the target, or with high dynamic range by way of a picture of its light.

use std::sync::Arc;

use tetravox_scene::Shading;

use super::context::PassContext;
use super::glare::GlarePass;
use super::hdr::{HDR_FORMAT, HdrCache, HdrTextures};
use super::overlay::Overlay;
use super::scene::Scene;
use super::setup::{Setup, Stage};
use super::small_sky::SmallSky;
use super::surface::{Surface, begin};
use crate::device::{AttachmentCache, Attachments, Layouts, Quality, Target, color_attachment};

pub(crate) struct MainPass {
    pub overlay: Overlay,
    attachments: AttachmentCache,
    hdr: HdrCache,
    /// Those of the latest picture that was no tile. Tiles take their reflections and their glare from it.
    whole: Option<Arc<HdrTextures>>,
    glare: GlarePass,
    small_sky: SmallSky,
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
            small_sky: SmallSky::new(layouts),
        }
    }

    /// Chooses the textures and the pipelines for a picture.
    pub(crate) fn surface<'a>(
        &mut self,
        context: &mut PassContext<'_>,
        scene: &Scene<'_>,
        target: Target<'a>,
    ) -> Surface<'a> {
        let (quality, shading) = (scene.conditions.quality, scene.view.shading);
        let attachments = self.attachments.complete(context.device, &target, quality.samples());
        let depth = attachments.depth.texture();
        // A GPU skips the branches that no pixel takes, so one set of pipelines serves it at every hour.
        let (is_frugal, moving_lights) =
            (context.is_software && quality == Quality::Low, scene.lights.1 || !context.is_software);
        let direct = Setup {
            color: Some(target.format),
            depth: Some(depth.format()),
            samples: depth.sample_count(),
            shading,
            detailed: quality != Quality::Low,
            clear_day: is_frugal && context.frame.is_clear_day(),
            moving_lights,
            far_shadows: scene.conditions.far_cascades.is_some(),
            gouraud: scene.conditions.gouraud,
            ..Setup::SHADOWS
        };
        // What a host has drawn already is tone mapped, and must stay as it is.
        let is_hdr = direct.detailed && shading == Shading::Lit && !target.keeps_contents;
        let setup = if is_hdr { Setup { color: Some(HDR_FORMAT), hdr: true, ..direct } } else { direct };
        if context.is_live && !context.is_software {
            context.pipelines.prepare(&Stage::SHADOWS, Setup::SHADOWS);
            context.pipelines.prepare(&Stage::SCENE, setup);
            context.pipelines.prepare(&Stage::OVERLAY, direct);
        }
        let hdr = is_hdr.then(|| self.hdr.get(context.device, target.size(), setup.samples));
        Surface { target, attachments, hdr, direct, setup, has_occluders: false }
    }

    pub(crate) fn encode(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        context: &mut PassContext<'_>,
        scene: &Scene<'_>,
        surface: &Surface<'_>,
    ) {
        let &Surface { target, direct, setup, .. } = surface;
        let Attachments { color, resolve, depth } = &surface.attachments;
        let Some(tile) = &surface.hdr else {
            let small_sky = (setup.clear_day && context.is_live)
                .then(|| self.small_sky.draw(encoder, context, setup, target.size()));
            let mut pass = surface.begin(encoder, resolve.as_ref(), false);
            scene.bind(&mut pass, context, None);
            scene.draw_solids_and_sky(&mut pass, context, setup, small_sky);
            scene.draw_what_blends(&mut pass, context, setup);
            self.overlay.draw(&mut pass, context, setup);
            return scene.draw_held(&mut pass, context, setup, target.size());
        };

        self.whole.take_if(|_| !scene.conditions.lens.is_tile());
        let whole = self.whole.get_or_insert_with(|| tile.clone());
        draw_light(encoder, context, (scene, surface), [tile, whole]);
        if Arc::ptr_eq(tile, whole) {
            self.glare.gather(encoder, context, tile, setup.far_shadows);
        }
        if self.overlay.is_empty(context) {
            return self.glare.tone_map(encoder, context, [tile, whole], (target.color, target.format));
        }
        self.glare.tone_map(encoder, context, [tile, whole], (color, target.format));
        let mut pass = begin(encoder, color_attachment(color, resolve.as_ref(), true), depth, true);
        context.bind_camera(&mut pass);
        self.overlay.draw(&mut pass, context, direct);
    }
}

/// Liquids read the picture of the solids, so where there may be any, it is kept before they are drawn.
fn draw_light(
    encoder: &mut wgpu::CommandEncoder,
    context: &mut PassContext<'_>,
    (scene, surface): (&Scene<'_>, &Surface<'_>),
    [tile, whole]: [&HdrTextures; 2],
) {
    let (lists, setup, depth) = (context.lists, surface.setup, surface.depth());
    let has_liquids =
        [&lists.world.translucent, &lists.world.ghosts, &lists.held.translucent, &lists.distant_liquids]
            .iter()
            .any(|list| !list.draws.is_empty());
    let resolved = |view| Some(view).filter(|_| tile.multisampled.is_some());
    if has_liquids {
        let mut pass = surface.begin(encoder, resolved(&tile.behind), true);
        scene.bind(&mut pass, context, None);
        scene.draw_solids_and_sky(&mut pass, context, setup, None);
        drop(pass);
        if tile.multisampled.is_none() {
            let [from, to] = [&tile.light, &tile.behind].map(wgpu::TextureView::texture);
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
    }
    let mut pass = match has_liquids {
        true => begin(encoder, color_attachment(surface.color(), resolved(&tile.light), true), depth, true),
        false => surface.begin(encoder, resolved(&tile.light), false),
    };
    scene.bind(&mut pass, context, Some([&tile.behind, &whole.behind]));
    if !has_liquids {
        scene.draw_solids_and_sky(&mut pass, context, setup, None);
    }
    scene.draw_what_blends(&mut pass, context, setup);
    scene.draw_held(&mut pass, context, setup, [depth.texture().width(), depth.texture().height()]);
}
