use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread::JoinHandle;

use tetravox_world::{Job, World};

use crate::catalog::Catalog;
use crate::copying::PendingCopies;
use crate::disk::Reader;
use crate::error::StoreError;
use crate::mutex::lock;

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
    pub copies: PendingCopies,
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
        lock(&self.0.rescue_path).clone()
    }

    pub(crate) fn set_rescue_path(&self, path: Option<&Path>) {
        *lock(&self.0.rescue_path) = path.map(Path::to_owned);
    }

    /// Starts a job that writes this file's world, as it is now, to a new file. The copy has the unsaved changes
    /// too, so it also rescues a world that cannot be saved. Play can go on meanwhile; saves wait for it.
    ///
    /// The job's result is an error when the target exists or cannot be written.
    pub fn start_copy(&self, world: &World, target: impl Into<PathBuf>) -> Job<Result<(), StoreError>> {
        let (file, copy) = (self.clone(), self.0.copies.add(world.unsaved(), target.into()));
        world.workers().spawn_blocking(move |_| copy.finish(&file.0.reader, &file.0.catalog))
    }

    /// Like [`start_copy`](Self::start_copy), on a thread of its own. Only `start_copy` works in a browser, where the
    /// standard library has no threads, and so a call to this is a compiler warning there.
    ///
    /// # Panics
    /// When the system cannot start a thread, as in a browser.
    #[cfg_attr(target_family = "wasm", deprecated(note = "it panics in a browser: use `start_copy`"))]
    pub fn save_copy(&self, world: &World, target: impl Into<PathBuf>) -> JoinHandle<Result<(), StoreError>> {
        let (file, copy) = (self.clone(), self.0.copies.add(world.unsaved(), target.into()));
        let thread = std::thread::Builder::new().spawn(move || copy.finish(&file.0.reader, &file.0.catalog));
        thread.expect("`save_copy` could not start a thread: use `start_copy`, which also works in a browser")
    }

    pub(crate) fn catalog(&self) -> MutexGuard<'_, Catalog> {
        lock(&self.0.catalog)
    }
}

impl fmt::Debug for WorldFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("WorldFile").field(&self.path()).finish()
    }
}
