//! A game played by a script, with no window and no adapter, as its tests would: `cargo run --example headless`.

use tetravox::prelude::*;

/// Coins lie on a path, each with its worth stored for its cell.
struct Collecting {
    walking: Walking,
    score: u32,
}

impl Game for Collecting {
    fn start(&mut self, context: &mut Context) -> tetravox::Result<()> {
        context.input.bind("take", [Button::E]);
        let coin = Block::new(Shape::SLAB, context.world.material("gold")?);
        for (z, worth) in [(-4, 1), (-8, 5), (-30, 100)] {
            context.world.set([1, 0, z], coin)?;
            context.world.set_cell_data([1, 0, z], [worth])?;
        }
        Ok(())
    }

    fn step(&mut self, context: &mut Context) -> tetravox::Result<()> {
        if context.input.pressed("take") {
            let reach = Region::from(CellPos::containing(self.walking.body.position())).grown(2);
            for cell in context.world.cells_with_data(reach)? {
                self.score +=
                    context.world.cell_data(cell)?.into_iter().flatten().map(u32::from).sum::<u32>();
                context.world.remove_cell_data(cell);
                context.world.set(cell, Block::AIR)?;
            }
        }
        Ok(())
    }

    fn frame(&mut self, context: &mut Context) -> tetravox::Result<()> {
        context.steer(&mut self.walking);
        Ok(())
    }
}

fn main() -> tetravox::Result<()> {
    let game = Collecting { walking: Walking::new([0.5, 0.0, 0.5])?, score: 0 };
    let mut run = App::new(World::new(Flat::new())?).headless(game)?;
    for _ in 0..2 {
        run.hold(Button::W, 1.0)?;
        run.tap(Button::E)?;
    }
    let left = run.context().world.blocks(Region::new([-2, 0, -40], [2, 2, 0]))?.count();
    println!("score: {}, coins left: {left}", run.game().score);
    run.stop()
}
