use std::fs::{self, File, TryLockError};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const PREFIX: &str = ".tetravox-scratch-";
const LOCK: &str = "lock";

/// A hidden folder for unfinished files, which goes when it is dropped.
///
/// Its owner locks a file in it, and the system releases that lock however the process ends. So the folder of
/// a killed process can be told from one in use, and the next one made beside it removes it.
#[derive(Debug)]
pub struct Scratch {
    /// First, since Windows cannot remove a folder that holds an open file.
    _lock: File,
    folder: TempDir,
}

impl Scratch {
    /// Makes one in a folder, and removes the abandoned ones there.
    ///
    /// # Errors
    /// When the folder is missing or cannot be written.
    pub fn new_in(parent: &Path) -> io::Result<Self> {
        Self::sweep(parent);
        // Until it is locked, another process may take a new folder for an abandoned one.
        loop {
            let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
            let path = folder.path().join(LOCK);
            let lock = match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                created => created?,
            };
            if !matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) && path.exists() {
                return Ok(Self { _lock: lock, folder });
            }
        }
    }

    /// Removes the scratch folders in a folder whose owners have gone. What cannot be removed is left.
    pub fn sweep(parent: &Path) {
        let entries = fs::read_dir(parent).into_iter().flatten().flatten();
        for entry in
            entries.filter(|entry| entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()))
        {
            let folder = entry.path();
            match File::options().write(true).open(folder.join(LOCK)) {
                Ok(lock) if lock.try_lock().is_ok() => {
                    // On FAT and on network shares, Windows removes the folder only once the lock's file is closed.
                    if fs::remove_dir_all(&folder).is_err() {
                        drop(lock);
                        drop(fs::remove_dir_all(folder));
                    }
                }
                Ok(_) => {}
                // This removes only an empty folder, whose owner was killed before it made the lock.
                Err(_) => drop(fs::remove_dir(folder)),
            }
        }
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn abandoned_folders_go_and_all_else_stays() {
        let parent = TempDir::new().unwrap();
        let in_use = Scratch::new_in(parent.path()).unwrap();
        let [killed, empty, other] = [&format!("{PREFIX}killed"), &format!("{PREFIX}empty"), ".other"]
            .map(|name| parent.path().join(name));
        [&killed, &empty, &other].into_iter().for_each(|folder| fs::create_dir(folder).unwrap());
        [killed.join(LOCK), killed.join("half"), other.join(LOCK)]
            .iter()
            .for_each(|file| fs::write(file, "").unwrap());

        drop(Scratch::new_in(parent.path()).unwrap());
        let mut left = Vec::from_iter(fs::read_dir(&parent).unwrap().map(|entry| entry.unwrap().path()));
        left.sort();
        assert_eq!(left, [&other, in_use.path()]);
    }
}
