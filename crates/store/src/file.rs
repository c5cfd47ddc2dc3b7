use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;

use tetravox_world::World;

use crate::catalog::Catalog;
use crate::disk::{Draft, Mark, Reader, copy_pages};
use crate::error::{Result, StoreError};
use crate::writing::Packed;

/// A handle to the file of an open world. Clones are cheap, and none keeps another writer out once the
/// world has been dropped.
#[derive(Clone)]
pub struct WorldFile(pub(crate) Arc<Shared>);

pub(crate) struct Shared {
    pub path: PathBuf,
    pub reader: Reader,
    pub knows_generator: bool,
    /// Locked for the whole of a save or a copy.
    pub catalog: Mutex<Catalog>,
    pub rescue_path: Mutex<Option<PathBuf>>,
}

impl WorldFile {
    /// The path that the world was opened by. [`info`](crate::info) and [`check`](crate::check) take it
    /// while the world is open.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    /// Whether the world has the generator that the file names. Without it, only saved chunks are available.
    pub fn knows_generator(&self) -> bool {
        self.0.knows_generator
    }

    /// Where the world is kept instead, if its latest save was refused because another program had changed,
    /// moved or removed its file. Each save that is refused for this reason brings that copy up to date.
    pub fn rescue_path(&self) -> Option<PathBuf> {
        self.0.rescue_path.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn set_rescue_path(&self, path: Option<&Path>) {
        *self.0.rescue_path.lock().unwrap_or_else(PoisonError::into_inner) = path.map(Path::to_owned);
    }

    /// Starts writing this file's world, as it is now, to a new file. The copy has the unsaved changes too,
    /// so it also rescues a world that cannot be saved. Play can go on meanwhile; saves wait for it.
    ///
    /// The thread's result is an error when the target exists or cannot be written.
    ///
    /// # Panics
    /// When the system cannot start a thread.
    pub fn save_copy(&self, world: &World, target: impl Into<PathBuf>) -> JoinHandle<Result<(), StoreError>> {
        let (file, unsaved, target) = (self.clone(), world.unsaved(), target.into());
        let (saves_are_held, wait) = mpsc::channel::<()>();
        let thread = std::thread::spawn(move || {
            let catalog = file.catalog();
            drop(saves_are_held);
            let packed = Packed::new(&unsaved, &catalog);
            packed
                .and_then(|packed| write_copy(&file.0.reader, &packed, &target))
                .map_err(|failure| failure.at(&target))
        });
        // A later save that got in first would put half of a later edit into the copy.
        _ = wait.recv();
        thread
    }

    pub(crate) fn catalog(&self) -> MutexGuard<'_, Catalog> {
        self.0.catalog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes what a reader gives, with some changes, to a new file.
pub(crate) fn write_copy(reader: &Reader, changes: &Packed<'_>, target: &Path) -> Result<()> {
    let draft = Draft::new(target)?;
    draft.write(|copy| {
        reader.read(|original| copy_pages(original, copy))?;
        let transaction = copy.transaction()?;
        changes.write(&transaction)?;
        Mark::random().write(&transaction)?;
        Ok(transaction.commit()?)
    })?;
    draft.publish()
}

impl fmt::Debug for WorldFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WorldFile").field(&self.path()).finish()
    }
}
