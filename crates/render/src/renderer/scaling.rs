//! Drawing a frame at the chosen [`Resolution`].

use tetravox_scene::View;
use tetravox_world::World;

use super::{Renderer, Shot};
use crate::culling::Lens;
use crate::device::{Target, mute_errors_if_lost};
use crate::extras::Extras;

impl Renderer {
    pub(super) fn draw_scaled(&mut self, world: &World, view: &View, extras: &Extras, target: &Target<'_>) {
        let canvas = self.upscale_pass.canvas(&self.device, target, self.scaler.scale_for_draw());
        let drawn = canvas.as_ref().map_or(*target, Target::new);
        self.figures.resolution = drawn.size();
        // The canvas's sides are rounded, so the aspect ratio is the target's.
        let to_clip = Lens::new(&view.camera, target.size()).to_clip;
        let lens = Lens { to_clip, ..Lens::new(&view.camera, drawn.size()) };
        self.draw_through(Shot::Frame, lens, world, view, extras, &drawn);
        if let Some(canvas) = &canvas {
            let _muted = mute_errors_if_lost(&self.device);
            let mut encoder = self.device.create_command_encoder(&Default::default());
            self.upscale_pass.encode(&self.device, &mut encoder, canvas, target);
            self.queue.submit([encoder.finish()]);
        }
    }
}
