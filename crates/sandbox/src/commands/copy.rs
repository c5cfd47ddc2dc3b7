use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use tetravox::net::copy_world;
use tetravox::prelude::*;
use tetravox::store::{self, Options};
use tetravox::world::{BoxError, Identity, Progress};
use tetravox_files::{AtomicFile, Scratch};

use crate::interruption::Interruption;
use crate::progress::ProgressReporter;
use crate::sharing::database;

/// Copy all of a world between a file and PostgreSQL. It never overwrites a world
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A world's file, or a postgres:// address
    from: PathBuf,
    /// The file to make, or the postgres:// address of a database without a world
    to: PathBuf,
}

/// All that a copy needs of a generator, even of one that this program lacks.
struct Named(Identity);

impl Generator for Named {
    fn generate(&self, _: ChunkPos) -> Result<Chunk, BoxError> {
        Err("a copy generates nothing".into())
    }

    fn identity(&self) -> Identity {
        self.0.clone()
    }
}

pub(crate) fn run(Arguments { from, to }: Arguments) -> Result<()> {
    let reporter = ProgressReporter::new(&Interruption::watch()?)?;
    // Opening a file for writing keeps a game or a server from changing it meanwhile.
    let mut source =
        database::url(&from).map_or_else(|| Ok(store::open(&from)?.0), database::open_read_only)?;
    reporter.watch("copying", |progress| match database::url(&to) {
        Some(url) => {
            let is_made = source.with_progress(progress, |source| database::create(url, source))?;
            ensure!(is_made, "the database holds a world already");
            Ok(())
        }
        None => to_file(&source, &to, progress).with_context(|| format!("cannot make {}", to.display())),
    })
}

/// The file appears only once it is whole.
fn to_file(source: &World, path: &Path, progress: &Progress) -> Result<()> {
    ensure!(path.symlink_metadata().is_err(), "it exists already");
    let target = AtomicFile::new(path)?;
    let folder = Scratch::new_in(target.path().parent().unwrap_or(Path::new(".")))?;
    let (draft, options) =
        (folder.path().join("world"), Options::new().materials(Materials::clone(source.materials())));
    let (mut world, file) = options.create(&draft, Named(source.generator().identity()))?;
    world.with_progress(progress, |world| copy_world(source, world))?;
    drop((world, file));
    std::io::copy(&mut std::fs::File::open(&draft)?, &mut target.file())?;
    // It lies in the target's own scratch folder, which Windows does not remove around an open file.
    drop(folder);
    Ok(target.publish()?)
}
