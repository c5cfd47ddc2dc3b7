//! A game that builds and then breaks its own graphics device, for the window tests. The argument is `lose`,
//! `keep-losing` or `exhaust`.

use tetravox::egui::{self, Color32};
use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::render::Gpu;
use tetravox::{Result, wgpu};

const FAILING_FRAME: u32 = 3;

struct Saboteur {
    mode: String,
    frames: u32,
    picture: Option<egui::TextureHandle>,
}

fn exhaust(gpu: &Gpu) {
    let size = gpu.device().limits().max_buffer_size.min(1 << 30);
    let usage = wgpu::BufferUsages::VERTEX;
    let large = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
    let mut hoard = Vec::new();
    while gpu.check().is_ok() {
        hoard.push(gpu.device().create_buffer(&large));
    }
}

impl Game for Saboteur {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.view.distance = 16.0;
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        self.frames += 1;
        let fails = self.frames == FAILING_FRAME || self.frames > FAILING_FRAME && self.mode == "keep-losing";
        let Some(gpu) = context.gpu().filter(|_| fails) else { return Ok(()) };
        if self.mode == "exhaust" {
            exhaust(gpu)
        } else {
            gpu.device().destroy()
        }

        // All of these need new buffers in the frame in which the device fails.
        let color = context.world.material("#e01010")?;
        context.world.set([1, 2, 3], color)?;
        context.extras.mesh(&Mesh::billboard(&Image::placeholder()), Instance::at([0.5, 1.0, -3.0]));
        context.view.camera = Camera::new([1.5, 5.0, 6.0]).looking_at([1.5, 2.5, 3.5]);
        Ok(())
    }

    fn interface(&mut self, _: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        let picture = self.picture.get_or_insert_with(|| {
            let filled = |side, color| egui::ColorImage::filled([side; 2], color);
            let mut picture =
                ui.load_texture("picture", filled(4, Color32::BLACK), egui::TextureOptions::NEAREST);
            picture.set_partial([1, 1], filled(3, Color32::CYAN), egui::TextureOptions::NEAREST);
            picture
        });
        let has_failed = self.frames > FAILING_FRAME;
        let color = if has_failed { Color32::YELLOW } else { Color32::WHITE };
        ui.label(egui::RichText::new("Still here").size(140.0).color(color));
        if has_failed {
            ui.image((picture.id(), egui::Vec2::splat(128.0)));
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let (world, _file) = tetravox::store::create("world.tvx", Flat::new())?;
    let mode = std::env::args().nth(1).unwrap_or_default();
    App::new(world).play(Saboteur { mode, frames: 0, picture: None })
}
