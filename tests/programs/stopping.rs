//! A game that builds when it starts and when it stops, and never saves by itself, for the window tests.

use tetravox::Result;
use tetravox::prelude::*;

struct Builder;

impl Game for Builder {
    fn start(&mut self, context: &mut Context) -> Result<()> {
        context.world.set_autosave(None);
        let brick = context.world.material("brick")?;
        Ok(context.world.set([1, 2, 3], brick).map(drop)?)
    }

    fn stop(&mut self, context: &mut Context) -> Result<()> {
        let lamp = context.world.material("lamp")?;
        Ok(context.world.set([4, 5, 6], lamp).map(drop)?)
    }
}

fn main() -> Result<()> {
    let (world, _file) = tetravox::store::create("world.tvx", Flat::new())?;
    App::new(world).play(Builder)
}
