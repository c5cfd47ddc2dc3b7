//! `tetravox FILE`, as a file manager runs it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tetravox::app::Desktop;
use tetravox::store::{self, Fault};
use tetravox::terrain::Flat;

use crate::commands::{import, play};
use crate::sharing::WorldSource;
use crate::{folders, output};

/// Anything that is not a file or an invite is more likely a mistyped command.
pub(crate) fn parse_file(text: &str) -> Result<PathBuf, &'static str> {
    let is_invite = !matches!(WorldSource::of(text.into()), Ok(WorldSource::File(_)));
    Some(PathBuf::from(text))
        .filter(|path| is_invite || path.is_file())
        .ok_or("it is neither a command nor a file")
}

/// Plays a world. Any other build is shown on a lawn, in a new world of the player's folder.
pub(crate) fn run(file: &Path) -> Result<()> {
    let (source, desktop) = (WorldSource::of(file.into())?, Desktop::connect()?);
    let is_build = matches!(source, WorldSource::File(_))
        && store::open_read_only(file)
            .is_err_and(|error| matches!(error.fault(), Fault::Foreign | Fault::Empty));
    if !is_build {
        return play::run_on(desktop, play::Arguments::of_world(source));
    }
    let world =
        folders::unused_path(&folders::worlds()?, &folders::world_name(file), folders::WORLD_EXTENSION);
    import::into_new_world(file, &world, Flat::new())?;
    output::tell(format_args!("{} is shown in the new world {}", file.display(), world.display()));
    play::run_on(desktop, play::Arguments::of_world(WorldSource::File(world)))
}
