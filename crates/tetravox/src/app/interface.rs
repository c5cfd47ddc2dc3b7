//! Drawing egui's output over the world.

use crate::app::lean_painter::LeanPainter;
use crate::app::texture_copies::TextureCopies;
use crate::render::{Gpu, RenderError};

pub(crate) struct InterfacePainter {
    renderer: egui_wgpu::Renderer,
    lean: Option<LeanPainter>,
    textures: TextureCopies,
}

fn new_renderer(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<egui_wgpu::Renderer, RenderError> {
    // egui's renderer panics on a device that has failed.
    gpu.check()?;
    Ok(egui_wgpu::Renderer::new(gpu.device(), format, egui_wgpu::RendererOptions::default()))
}

impl InterfacePainter {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Result<Self, RenderError> {
        Ok(Self {
            renderer: new_renderer(gpu, format)?,
            lean: LeanPainter::new(gpu, format),
            textures: TextureCopies::default(),
        })
    }

    /// Moves to a new device, and uploads the textures again.
    pub(crate) fn move_to(&mut self, gpu: &Gpu, format: wgpu::TextureFormat) -> Result<(), RenderError> {
        (self.renderer, self.lean) = (new_renderer(gpu, format)?, LeanPainter::new(gpu, format));
        for (&id, image) in self.textures.iter() {
            self.renderer.update_texture(gpu.device(), gpu.queue(), id, image);
        }
        Ok(())
    }

    /// Without a target, it only keeps egui's textures up to date.
    pub(crate) fn paint(
        &mut self,
        gpu: &Gpu,
        egui: &egui::Context,
        mut output: egui::FullOutput,
        target: Option<&wgpu::TextureView>,
    ) -> Result<(), RenderError> {
        self.textures.follow(&output.textures_delta);
        // egui's renderer panics on a device that has failed.
        gpu.check().inspect_err(|_| output.textures_delta.clear())?;
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.renderer.update_texture(gpu.device(), gpu.queue(), id, change));
        }
        if let Some(view) = target {
            let screen = egui_wgpu::ScreenDescriptor {
                size_in_pixels: [view.texture().width(), view.texture().height()],
                pixels_per_point: output.pixels_per_point,
            };
            let shapes = egui.tessellate(output.shapes, output.pixels_per_point);
            let mut encoder = gpu.device().create_command_encoder(&Default::default());
            let lean = self.lean.as_ref().filter(|_| LeanPainter::can_paint(&shapes));
            let before = match lean {
                Some(_) => Vec::new(),
                None => {
                    self.renderer.update_buffers(gpu.device(), gpu.queue(), &mut encoder, &shapes, &screen)
                }
            };
            let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
            let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("interface"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops,
                })],
                ..Default::default()
            });
            match lean {
                Some(lean) => lean.paint(gpu, &mut pass.forget_lifetime(), &self.renderer, &shapes, &screen),
                None => self.renderer.render(&mut pass.forget_lifetime(), &shapes, &screen),
            }
            gpu.queue().submit(before.into_iter().chain([encoder.finish()]));
        }
        output.textures_delta.free.drain().for_each(|id| self.renderer.free_texture(&id));
        Ok(())
    }
}
