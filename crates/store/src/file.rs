use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread::JoinHandle;

use rusqlite::Connection;
use rusqlite::backup::{Backup, StepResult};
use tetravox_world::{Batch, World};

use crate::catalog::Catalog;
use crate::disk::{Draft, Reader};
use crate::error::{Fault, Result, StoreError};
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
            file.write_copy(&catalog, &unsaved, &target).map_err(|failure| failure.at(&target))
        });
        // A later save that got in first would put half of a later edit into the copy.
        _ = wait.recv();
        thread
    }

    fn write_copy(&self, catalog: &Catalog, unsaved: &Batch, target: &Path) -> Result<()> {
        let draft = Draft::new(target)?;
        draft.write(|copy| {
            self.0.reader.read(|original| copy_pages(original, copy))?;
            let transaction = copy.transaction()?;
            Packed::new(unsaved, catalog)?.write(&transaction)?;
            Ok(transaction.commit()?)
        })?;
        draft.publish()
    }

    pub(crate) fn catalog(&self) -> MutexGuard<'_, Catalog> {
        self.0.catalog.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn copy_pages(from: &Connection, to: &mut Connection) -> Result<()> {
    let outcome = Backup::new(from, to)?.step(-1)?;
    if outcome == StepResult::Done { Ok(()) } else { Err(Fault::InUse.into()) }
}

impl fmt::Debug for WorldFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WorldFile").field(&self.path()).finish()
    }
}
