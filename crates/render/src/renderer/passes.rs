//! One picture's passes, in order.

use tetravox_scene::View;

use super::{Renderer, Shot};
use crate::device::Target;
use crate::draws::DrawLists;
use crate::extras::Extras;
use crate::occlusion::FaceTest;
use crate::passes::{Conditions, DepthReader, FrameUniforms, PassContext, Scene, draw_shadows};

/// What a picture is of.
pub(super) struct Subject<'a> {
    pub view: &'a View,
    pub conditions: &'a Conditions,
    pub extras: &'a Extras,
    pub shot: Shot,
    pub has_lights: bool,
}

/// A macro, since a method would borrow the whole renderer.
macro_rules! context {
    ($renderer:ident, $subject:ident, $lists:ident) => {
        &mut PassContext {
            device: &$renderer.device,
            queue: &$renderer.queue,
            common: &$renderer.common,
            pipelines: &mut $renderer.pipelines,
            drawer: &$renderer.drawer,
            pool: &$renderer.pool,
            lists: $lists,
            meshes: &$renderer.meshes,
            frame: FrameUniforms::new($subject.view, $subject.conditions),
            shadow_maps: &$renderer.shadow_maps,
            is_software: $renderer.is_software,
            is_live: $subject.shot == Shot::Frame,
        }
    };
}

impl Renderer {
    pub(super) fn run_passes(&mut self, subject: &Subject<'_>, lists: &mut DrawLists, target: &Target<'_>) {
        let &Subject { view, conditions, extras, shot, has_lights } = subject;
        let lines = extras.gpu_lines(view.camera.position, target.size()[1]);
        self.main_pass.overlay.set_lines(&self.device, &self.queue, &lines);
        let scene = Scene {
            view,
            conditions,
            lights: (&self.light_shadow_pass.bind_group, has_lights),
            shelter: &self.shelter.bind_group,
        };
        let canvas = self.postprocess_pass.canvas(extras, target, self.quality.samples());
        let first_target = canvas.as_ref().map_or(*target, |canvas| canvas.target());
        let mut surface = self.main_pass.surface(context!(self, subject, lists), &scene, first_target);

        // A game's shader may move a material's vertices anywhere. A browser ends its frame at any wait.
        let culls_occlusion = self.is_software
            && !tetravox_platform::IS_BROWSER
            && self.culls
            && shot == Shot::Frame
            && extras.shaded.is_empty()
            && DepthReader::can_read(&self.device, surface.depth().texture());
        let candidates = culls_occlusion.then(|| lists.pick_shown(&mut self.stored));
        self.drawer.send(&self.device, &self.queue, lists);
        let mut encoder = self.device.create_command_encoder(&Default::default());
        if conditions.cascades.is_some() {
            draw_shadows(&mut encoder, context!(self, subject, lists));
        }
        self.light_shadow_pass.encode(&mut encoder, context!(self, subject, lists));
        if let Some(candidates) = candidates {
            surface.draw_occluders(&mut encoder, context!(self, subject, lists), &scene);
            let gpu = (&self.device, &self.queue);
            let Some(tiles) = self.depth_reader.read(gpu, encoder, surface.depth()) else { return };
            let test =
                FaceTest::new(&tiles, conditions.lens, first_target.size(), conditions.plant_distance());
            lists.pick_revealed(&candidates, &mut self.stored, test);
            self.drawer.send(&self.device, &self.queue, lists);
            encoder = self.device.create_command_encoder(&Default::default());
        }

        let context = context!(self, subject, lists);
        self.main_pass.encode(&mut encoder, context, &scene, &surface);
        if let Some(canvas) = &canvas {
            self.postprocess_pass.encode(&mut encoder, context, (extras, &self.styles), canvas, target);
        }
        self.queue.submit([encoder.finish()]);
    }
}
