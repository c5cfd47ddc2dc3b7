//! Making, listing and opening the player's worlds.

use std::cell::{OnceCell, RefCell, RefMut};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tetravox::prelude::*;
use tetravox::store::{Options, WorldFile};
use tetravox::world::Workers;

use crate::arguments::Terrain;
use crate::folders::{self, WORLD_EXTENSION};
use crate::rules::Rules;
use crate::sharing::identity::Identity;
use crate::{output, showcase};

/// Opens and makes worlds, with the materials and workers that all worlds of one run share.
pub(crate) struct Library {
    materials: Materials,
    workers: Workers,
    /// It is read when a world is first shared.
    identity: OnceCell<RefCell<Identity>>,
}

impl Library {
    pub(crate) fn new(materials: Materials) -> Result<Self> {
        Ok(Self { materials, workers: Workers::new(0)?, identity: OnceCell::new() })
    }

    pub(crate) fn materials(&self) -> &Materials {
        &self.materials
    }

    /// Who the player is in shared worlds.
    pub(crate) fn identity(&self) -> RefMut<'_, Identity> {
        self.identity.get_or_init(|| Identity::for_playing().into()).borrow_mut()
    }

    fn options(&self) -> Options {
        Options::new().materials(self.materials.clone()).workers(self.workers.clone())
    }

    pub(crate) fn open(&self, path: &Path) -> Result<(World, WorldFile)> {
        Ok(self.options().open(path)?)
    }

    /// The last played world that no other program has, or else a new default one.
    pub(crate) fn open_latest(&self) -> Result<(World, WorldFile)> {
        let new = || {
            let path = folders::unused_path(&folders::worlds()?, "wilds", WORLD_EXTENSION);
            self.create(&path, &Terrain::default().or_demo(), true)
        };
        list()?.iter().find_map(|path| self.open(path).ok()).map_or_else(new, Ok)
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

/// The worlds in the player's folder, the last played first.
pub(crate) fn list() -> Result<Vec<PathBuf>> {
    let files = std::fs::read_dir(folders::worlds()?)?.flatten().map(|entry| entry.path());
    let mut worlds =
        Vec::from_iter(files.filter(|path| path.extension().is_some_and(|found| found == WORLD_EXTENSION)));
    worlds.sort_by_cached_key(|path| {
        std::cmp::Reverse(path.metadata().and_then(|about| about.modified()).ok())
    });
    Ok(worlds)
}

/// The file for what a player typed: a name goes in the player's folder, and a whole path stays as it is.
pub(crate) fn path_for(typed: &str) -> Result<PathBuf> {
    let name = typed.trim();
    ensure!(!name.is_empty(), "type a name first");
    if Path::new(name).is_absolute() {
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
    if let Some(path) = folders::worlds().into_iter().chain([std::env::temp_dir()]).find_map(copy_into) {
        output::tell(format_args!(
            "The world could not be saved in its own file, so it is in {}",
            path.display()
        ));
    }
}
