//! Drawing a frame's world and interface on the screen, on a new device if the old one is lost.

use crate::Result;
use crate::app::Context;
use crate::app::interface::InterfacePainter;
use crate::app::recovery::Recovery;
use crate::app::screen::Screen;
use crate::render::{Gpu, RenderError, Target};

pub(crate) struct Presenter {
    pub screen: Screen,
    painter: InterfacePainter,
    recovery: Recovery,
}

impl Presenter {
    pub(crate) fn new(screen: Screen, context: &mut Context) -> Result<Self> {
        context.start_graphics(screen.gpu.clone());
        Ok(Self {
            painter: InterfacePainter::new(&screen.gpu, screen.format)?,
            recovery: Recovery::default(),
            screen,
        })
    }

    /// The longest side that a texture may have, in pixels.
    pub(crate) fn longest_side(&self) -> usize {
        self.screen.gpu.device().limits().max_texture_dimension_2d as usize
    }

    /// Without a texture, it only keeps the uploads going. `announce` is called just before one is shown.
    pub(crate) fn present(
        &mut self,
        context: &mut Context,
        (egui, output): (&egui::Context, egui::FullOutput),
        texture: Option<wgpu::SurfaceTexture>,
        announce: impl FnOnce(),
    ) -> Result<()> {
        let Context { world, view, extras, graphics, .. } = context;
        let gpu = &self.screen.gpu;
        let color = texture.as_ref().map(|frame| frame.texture.create_view(&Default::default()));
        if let Some((color, (_, renderer))) = color.as_ref().zip(graphics.as_mut()) {
            renderer.draw(world, view, extras, &Target::new(color));
        }
        let drawn = self.painter.paint(gpu, egui, output, color.as_ref()).and_then(|()| {
            match texture {
                Some(texture) => {
                    announce();
                    gpu.queue().present(texture);
                }
                // Uploads pile up until something is submitted.
                None => drop(gpu.queue().submit([])),
            }
            gpu.check()
        });
        drop(color);
        Ok(drawn.or_else(|failure| self.recover(context, failure))?)
    }

    /// Replaces a lost device, and all that was made on it. Any other failure would only happen again.
    fn recover(&mut self, context: &mut Context, failure: RenderError) -> Result<(), RenderError> {
        let renew = || {
            self.screen.renew()?;
            Ok(self.painter.move_to(&self.screen.gpu, self.screen.format)?)
        };
        if !context.gpu().is_some_and(Gpu::is_lost) || !self.recovery.retry(renew) {
            return Err(failure);
        }
        context.start_graphics(self.screen.gpu.clone());
        Ok(())
    }
}
