//! Marbles on a track that can be dug and dammed: `cargo run -p marbles`.

use marbles::{Marbles, RADIUS, track};
use tetravox::prelude::*;
use tetravox::{Result, egui, fit};

const COLORS: [[f32; 4]; 3] = [[0.9, 0.08, 0.05, 1.0], [0.05, 0.3, 0.9, 1.0], [0.1, 0.7, 0.15, 1.0]];

struct Run {
    marbles: Marbles,
    ball: Model,
    orbit: Orbit,
}

impl Game for Run {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.input.bind("release", [Button::Space]);
        context.input.bind("dig", [Button::MouseLeft]);
        context.input.bind("build", [Button::E]);
        context.view.camera.turn(0.25, -0.45);
        [-1.2, 0.0, 1.2].into_iter().for_each(|aside| self.marbles.release(aside));
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> Result<()> {
        if context.input.pressed("release") {
            self.marbles.release(context.view.seconds.sin() as f32);
        }
        self.marbles.step(&context.world)
    }

    fn frame(&mut self, context: &mut Context) -> Result<()> {
        context.steer(&mut self.orbit);
        if let Some(hit) = context.pointed_at(150.0) {
            context.extras.outline(hit.cell, hit.block.shape(), [1.0; 4]);
            if context.input.pressed("dig") {
                context.world.set(hit.cell, Block::AIR)?;
            } else if context.input.pressed("build") {
                let stone = context.world.material("stone_brick")?;
                context.world.fill(Region::new(hit.cell, hit.cell + IVec3::Y), stone)?;
            }
        }
        for ((place, turn), &color) in self.marbles.places().zip(COLORS.iter().cycle()) {
            let instance = Instance::at(place).about([4.0; 3]).scaled(RADIUS / 4.0);
            context.extras.model(&self.ball, instance.turned(turn).tinted(color));
        }
        Ok(())
    }

    fn interface(&mut self, _: &mut Context, ui: &mut egui::Ui) -> Result<()> {
        ui.colored_label(egui::Color32::BLACK, "Space: a marble.  Click: dig.  E: build.  Right drag: turn.");
        Ok(())
    }
}

fn main() -> Result<()> {
    let mut world = track()?;
    let (marble, mut ball) = (world.material("marble")?, Grid::new([8; 3]));
    for (cell, shape) in fit::solid(ball.region(), |point| 4.0 - point.distance(DVec3::splat(4.0))) {
        ball.set(cell, Block::new(shape, marble));
    }
    let (marbles, orbit) = (Marbles::new(&mut world), Orbit::new([14.0, 14.0, 0.0], 32.0));
    App::new(world).title("Tetravox marbles").play(Run { marbles, ball: Model::new(&ball), orbit })
}
