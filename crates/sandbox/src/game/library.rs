//! Making, listing and opening the player's worlds.

use std::cell::{OnceCell, RefCell, RefMut};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use tetravox::prelude::*;
use tetravox::store::{Options, WorldFile};
use tetravox::web;
use tetravox::world::Workers;
use tetravox_files::{AtomicFile, LockFile, fs};

use crate::arguments::Terrain;
use crate::folders::{self, WORLD_EXTENSION};
use crate::rules::Rules;
use crate::sharing::identity::PlayerIdentity;
use crate::{output, showcase};

/// Opens and makes worlds, with the materials and workers that all worlds of one run share.
pub(crate) struct WorldLibrary {
    materials: Materials,
    workers: Workers,
    /// It is read when a world is first shared.
    identity: OnceCell<RefCell<PlayerIdentity>>,
}

impl WorldLibrary {
    pub(crate) fn new(materials: Materials) -> Result<Self> {
        Ok(Self { materials, workers: Workers::new(0)?, identity: OnceCell::new() })
    }

    pub(crate) fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Who the player is in shared worlds.
    pub(crate) fn identity(&self) -> RefMut<'_, PlayerIdentity> {
        self.identity.get_or_init(|| PlayerIdentity::for_playing().into()).borrow_mut()
    }

    fn options(&self) -> Options {
        Options::new().materials(self.materials.clone()).workers(self.workers.clone())
    }

    pub(crate) fn open(&self, path: &Path) -> Result<(World, WorldFile)> {
        Ok(self.options().open(path)?)
    }

    /// The last played world that no other program has, or else a new default one.
    pub(crate) fn open_latest(&self) -> Result<(World, WorldFile)> {
        list()?.iter().find_map(|path| self.open(path).ok()).map_or_else(|| self.create_default(), Ok)
    }

    /// The same, but it is an error if another tab has the last. Any other would look as if the work were lost.
    #[cfg(target_family = "wasm")]
    pub(crate) fn resume(&self) -> Result<(World, WorldFile)> {
        match list()?.first().map(|path| self.options().open(path)) {
            Some(Ok(opened)) => Ok(opened),
            Some(Err(error)) if matches!(error.fault(), tetravox::store::Fault::InUse) => {
                anyhow::bail!(
                    "your world {} is open in another tab. Close it there first",
                    folders::world_name(error.path())
                )
            }
            _ => self.open_latest(),
        }
    }

    fn create_default(&self) -> Result<(World, WorldFile)> {
        let path = folders::unused_path(&folders::worlds()?, "wilds", WORLD_EXTENSION);
        self.create(&path, &Terrain::default().or_demo(), true)
    }

    /// A browser cannot write to such a file, so there it joins the player's worlds as a copy.
    pub(crate) fn open_dropped(&self, path: &Path) -> Result<(World, WorldFile)> {
        if !web::IS_BROWSER {
            return self.open(path);
        }
        self.options().open_read_only(path)?;
        let own = folders::unused_path(&folders::worlds()?, &folders::world_name(path), WORLD_EXTENSION);
        let copy = AtomicFile::new(&own)?;
        std::io::copy(&mut fs::File::open(path)?, &mut copy.file())?;
        copy.publish().with_context(|| format!("cannot keep {}", folders::world_name(path)))?;
        self.open(&own)
    }

    pub(crate) fn create(
        &self,
        path: &Path,
        terrain: &Terrain,
        with_showcase: bool,
    ) -> Result<(World, WorldFile)> {
        let (mut world, file) = self.options().create(path, terrain.generator())?;
        if with_showcase {
            showcase::stamp(&mut world, terrain)?;
        }
        Rules::start_new(&mut world);
        world.save()?;
        Ok((world, file))
    }
}

pub(crate) fn is_world(path: &Path) -> bool {
    path.extension().is_some_and(|found| found == WORLD_EXTENSION)
}

/// Deletes a world, unless it is being played.
pub(crate) fn delete(path: &Path) -> Result<()> {
    let lock = LockFile::take(format!("{}-lock", path.display()).as_ref())?;
    ensure!(lock.is_some(), "{} is open in another tab: close it there first", folders::world_name(path));
    Ok(fs::remove_file(path)?)
}

/// The worlds in the player's folder, the last played first.
pub(crate) fn list() -> Result<Vec<PathBuf>> {
    let mut worlds = fs::list(&folders::worlds()?)?;
    worlds.retain(|path| is_world(path));
    worlds.sort_by_cached_key(|path| {
        std::cmp::Reverse(fs::metadata(path).and_then(|about| about.modified()).ok())
    });
    Ok(worlds)
}

/// The file for what a player typed: a name goes in the player's folder, and a whole path stays as it is.
pub(crate) fn path_for(typed: &str) -> Result<PathBuf> {
    let name = typed.trim();
    ensure!(!name.is_empty(), "type a name first");
    if Path::new(name).is_absolute() && !web::IS_BROWSER {
        return Ok(name.into());
    }
    ensure!(
        !name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']),
        "a name may not hold / \\ : * ? \" < > or |"
    );
    let stem = name.strip_suffix(&format!(".{WORLD_EXTENSION}")).unwrap_or(name);
    Ok(folders::worlds()?.join(format!("{stem}.{WORLD_EXTENSION}")))
}

/// The last resort when a world's own file cannot be written: a copy in the first folder that takes one.
pub(crate) fn rescue(world: &World, file: &WorldFile) {
    let name = format!("{}-rescued", folders::world_name(file.path()));
    let copy_into = |folder: PathBuf| {
        let path = folders::unused_path(&folder, &name, WORLD_EXTENSION);
        file.start_copy(world, &path).wait().ok()?.ok().map(|()| path)
    };
    let last_resort = if web::IS_BROWSER { web::DOWNLOADS.into() } else { fs::temp_dir() };
    if let Some(path) = folders::worlds().into_iter().chain([last_resort]).find_map(copy_into) {
        output::tell(format_args!(
            "The world could not be saved in its own file, so it is in {}",
            path.display()
        ));
    }
}
