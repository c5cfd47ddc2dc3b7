//! A game that builds and then breaks its own graphics device, for the window tests. The argument is `lose` or
//! `exhaust`.

use tetravox::materials::Image;
use tetravox::prelude::*;
use tetravox::{Result, egui, wgpu};

struct Saboteur {
    exhausts: bool,
    frames: u32,
    hoard: Vec<wgpu::Buffer>,
}

impl Game for Saboteur {
    fn frame(&mut self, context: &mut Context) -> Result<()> {
        self.frames += 1;
        let Some(gpu) = context.gpu().filter(|_| self.frames == 3).cloned() else { return Ok(()) };
        if self.exhausts {
            let size = gpu.device().limits().max_buffer_size.min(1 << 30);
            let usage = wgpu::BufferUsages::VERTEX;
            let large = wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
            while gpu.check().is_ok() {
                self.hoard.push(gpu.device().create_buffer(&large));
            }
            self.hoard.clear();
        } else {
            gpu.device().destroy();
            // A driver reports a loss at once, and this does so too.
            drop(gpu.device().poll(wgpu::PollType::wait_indefinitely()));
        }

        // All of these need new buffers in the frame in which the device fails.
        let color = context.world.material("#123456")?;
        context.world.set([1, 2, 3], color)?;
        context.extras.mesh(&Mesh::billboard(&Image::placeholder()), Instance::at([0.5, 1.0, -3.0]));
        Ok(())
    }

    fn interface(&mut self, _: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        ui.label(self.frames.to_string());
        Ok(())
    }
}

fn main() -> Result<()> {
    let (world, _file) = tetravox::store::create("world.tvx", Flat::new())?;
    let exhausts = std::env::args().any(|argument| argument == "exhaust");
    App::new(world).play(Saboteur { exhausts, frames: 0, hoard: Vec::new() })
}
