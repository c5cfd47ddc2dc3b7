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
use super::surface::{Next, Surface};
use crate::device::{AttachmentCache, Attachments, Layouts, Quality, Target};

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
        // What a host has drawn already is tone mapped, and must stay as it is.
        let is_hdr = quality != Quality::Low && shading == Shading::Lit && !target.keeps_contents;
        // A software adapter draws occluders first, and not every browser knows transient textures.
        let is_transient = !is_hdr && !context.is_software && !tetravox_platform::IS_BROWSER;
        let attachments = self.attachments.complete(context.device, &target, quality.samples(), is_transient);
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
        let Attachments { color, resolve, .. } = &surface.attachments;
        let Some(tile) = &surface.hdr else {
            let small_sky = (setup.clear_day && context.is_live)
                .then(|| self.small_sky.draw(encoder, context, setup, target.size()));
            let mut pass = surface.begin(encoder, resolve.as_ref(), Next::Nothing);
            scene.bind(&mut pass, context, None);
            scene.draw_solids_and_sky(&mut pass, context, setup, small_sky);
            scene.draw_transparent(&mut pass, context, setup);
            self.overlay.draw(&mut pass, context, setup);
            return scene.draw_held(&mut pass, context, setup, target.size());
        };

        self.whole.take_if(|_| !scene.conditions.lens.is_tile());
        let whole = self.whole.get_or_insert_with(|| tile.clone());
        let next = if self.overlay.is_empty(context) { Next::Nothing } else { Next::Overlay };
        draw_light(encoder, context, (scene, surface), [tile, whole], next);
        if Arc::ptr_eq(tile, whole) {
            self.glare.gather(encoder, context, tile, setup.far_shadows);
        }
        if next == Next::Nothing {
            return self.glare.tone_map(encoder, context, [tile, whole], (target.color, target.format));
        }
        self.glare.tone_map(encoder, context, [tile, whole], (color, target.format));
        let mut pass = surface.resume(encoder, (color, resolve.as_ref()), Next::Nothing);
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
    next: Next,
) {
    let (lists, setup, depth) = (context.lists, surface.setup, surface.depth());
    let has_liquids =
        [&lists.world.translucent, &lists.world.ghosts, &lists.held.translucent, &lists.distant_liquids]
            .iter()
            .any(|list| !list.draws.is_empty());
    let resolved = |view| Some(view).filter(|_| tile.multisampled.is_some());
    if has_liquids {
        let mut pass = surface.begin(encoder, resolved(&tile.behind), Next::MoreScene);
        scene.bind(&mut pass, context, None);
        scene.draw_solids_and_sky(&mut pass, context, setup, None);
        drop(pass);
        if tile.multisampled.is_none() {
            let [from, to] = [&tile.light, &tile.behind].map(wgpu::TextureView::texture);
            encoder.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
        }
    }
    let mut pass = match has_liquids {
        true => surface.resume(encoder, (surface.color(), resolved(&tile.light)), next),
        false => surface.begin(encoder, resolved(&tile.light), next),
    };
    scene.bind(&mut pass, context, Some([&tile.behind, &whole.behind]));
    if !has_liquids {
        scene.draw_solids_and_sky(&mut pass, context, setup, None);
    }
    scene.draw_transparent(&mut pass, context, setup);
    scene.draw_held(&mut pass, context, setup, [depth.texture().width(), depth.texture().height()]);
}
