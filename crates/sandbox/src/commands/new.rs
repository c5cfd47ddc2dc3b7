use std::path::PathBuf;

use anyhow::Result;

use crate::arguments::{MaterialFolders, Terrain};
use crate::rules::Rules;

/// Make a world. It never overwrites a file
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The file to make
    world: PathBuf,
    #[command(flatten)]
    terrain: Terrain,
    #[command(flatten)]
    materials: MaterialFolders,
}

pub(crate) fn run(Arguments { world, terrain, materials }: Arguments) -> Result<()> {
    let (mut world, _file) = materials.store_options()?.create(world, terrain.generator())?;
    Rules::start_new(&mut world);
    Ok(world.save()?)
}
