use std::io;
use std::path::Path;

use tetravox_platform::browser::page;

use super::storage::key;

/// An exclusive lock among the tabs of one site. The browser releases it when the tab goes, however it goes.
#[derive(Debug)]
pub struct LockFile(String);

impl LockFile {
    /// Takes it, unless someone holds it.
    ///
    /// # Errors
    /// When the page cannot be asked.
    pub fn take(path: &Path) -> io::Result<Option<Self>> {
        let name = key(path);
        Ok(page::ask::<bool>("lock", &name)?.then(|| Self(name)))
    }
}

impl Drop for LockFile {
    fn drop(&mut self) {
        page::notify("unlock", &self.0);
    }
}
