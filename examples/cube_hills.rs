//! Makes a world of hills in cubes only, to play or render beside the same seed in shapes.

use tetravox::prelude::*;

fn main() -> tetravox::Result<()> {
    tetravox::store::create("cubes.tvx", Hills::new(2).cubes())?;
    Ok(())
}
