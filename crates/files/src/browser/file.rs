use std::collections::BTreeMap;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use super::contents::Contents;
use super::storage::{self, Expected, Metadata};

/// Its files are only in memory, and last while they are open.
pub(super) const TEMPORARY_FOLDER: &str = "/tmp";

static OPEN_FILES: Mutex<BTreeMap<String, Weak<Shared>>> = Mutex::new(BTreeMap::new());

/// What all handles of one file share.
#[derive(Debug)]
struct Shared {
    path: String,
    /// With their version.
    contents: Mutex<(Contents, u64)>,
}

/// An open file.
#[derive(Debug)]
pub struct File {
    shared: Arc<Shared>,
    position: AtomicUsize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl File {
    /// Opens a file as it is stored now.
    ///
    /// # Errors
    /// When it is missing, or the browser's storage fails.
    pub fn open(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = storage::key(path.as_ref());
        if let Some(open) = Self::if_open(&path) {
            let is_current = |stored: Metadata| stored.modified == open.metadata().modified;
            if open.is_temporary() || storage::metadata(&path).is_ok_and(is_current) {
                return Ok(open);
            }
            // A save may have been under way.
            if let Ok(newer) = storage::read(&path) {
                let mut contents = lock(&open.shared.contents);
                if newer.1 > contents.1 {
                    *contents = newer;
                }
                drop(contents);
                return Ok(open);
            }
            Self::forget(&path);
        }
        let contents = storage::read(&path)?;
        Ok(Self::register(path, contents))
    }

    /// A new, empty one that is only in memory.
    pub fn temporary() -> Self {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        Self::register(format!("{TEMPORARY_FOLDER}/{}", MADE.fetch_add(1, Relaxed)), Default::default())
    }

    fn register(path: String, contents: (Contents, u64)) -> Self {
        let mut open = lock(&OPEN_FILES);
        open.retain(|_, shared| shared.strong_count() > 0);
        // Another thread may have opened it meanwhile.
        let shared = open.get(&path).and_then(Weak::upgrade);
        let shared =
            shared.unwrap_or_else(|| Arc::new(Shared { path: path.clone(), contents: contents.into() }));
        open.insert(path, Arc::downgrade(&shared));
        Self { shared, position: 0.into() }
    }

    pub(super) fn if_open(path: &str) -> Option<Self> {
        Some(Self { shared: lock(&OPEN_FILES).get(path)?.upgrade()?, position: 0.into() })
    }

    /// Parts a name from the open file that had it.
    pub(super) fn forget(path: &str) {
        lock(&OPEN_FILES).remove(path);
    }

    pub(super) fn path(&self) -> &Path {
        self.shared.path.as_ref()
    }

    pub(super) fn metadata(&self) -> Metadata {
        let (contents, version) = &*lock(&self.shared.contents);
        Metadata { length: contents.length() as u64, modified: *version, folder: false }
    }

    fn is_temporary(&self) -> bool {
        self.path().starts_with(TEMPORARY_FOLDER)
    }

    /// The contents as they are now, and their version.
    pub fn snapshot(&self) -> (Contents, u64) {
        lock(&self.shared.contents).clone()
    }

    /// Stores a changed [snapshot](Self::snapshot), all of it or none, and gives its new version.
    ///
    /// # Errors
    /// When the file has had another version since, or the browser's storage is full or fails.
    pub fn commit(&self, contents: &Contents, version: u64) -> io::Result<u64> {
        let (stored, _) = self.snapshot();
        if stored.length() == contents.length() && contents.changed_since(&stored).next().is_none() {
            return Ok(version);
        }
        let new_version = match self.is_temporary() {
            true => version + 1,
            false => storage::write(&self.shared.path, contents, &stored, Expected::Version(version))?,
        };
        *lock(&self.shared.contents) = (contents.clone(), new_version);
        Ok(new_version)
    }
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = lock(&self.shared.contents).0.read_at(*self.position.get_mut(), buffer);
        *self.position.get_mut() += count;
        Ok(count)
    }
}

/// Only a temporary file can be written so.
impl Write for &File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.is_temporary() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        lock(&self.shared.contents).0.write_at(self.position.fetch_add(bytes.len(), Relaxed), bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        (&*self).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for File {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(step) => (*self.position.get_mut() as u64).checked_add_signed(step),
            SeekFrom::End(step) => self.metadata().length.checked_add_signed(step),
        };
        let position = position.ok_or(ErrorKind::InvalidInput)?;
        *self.position.get_mut() = position.try_into().map_err(|_| ErrorKind::FileTooLarge)?;
        Ok(position)
    }
}
