//! Finding the files that a mesh names: its materials, textures and buffers. Only its own folder and those below
//! are read, so a mesh from a stranger cannot reach anything else.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use tetravox_files::fs;

use crate::files::{self, decode_text};
use crate::limits;

/// Where a file is looked for by its name alone, when its path is that of its author's computer.
const USUAL_FOLDERS: [&str; 6] = ["", "textures", "texture", "materials", "images", "maps"];

pub(super) struct SideFiles {
    /// With every link resolved.
    folder: Option<PathBuf>,
    /// The entries of each folder, by their names in lower case.
    listings: FxHashMap<PathBuf, FxHashMap<String, PathBuf>>,
    bytes_read: u64,
}

impl SideFiles {
    pub(super) fn new(folder: Option<&Path>) -> Self {
        let named = folder.map(|folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        let folder = named.and_then(|folder| fs::canonicalize(folder).ok());
        Self { folder, listings: FxHashMap::default(), bytes_read: 0 }
    }

    /// The file for a name, whatever its letter case and its kind of slash. `referrer` is the name of the file that
    /// names it, or empty for the mesh.
    pub(super) fn find(&mut self, name: &str, referrer: &str) -> Option<PathBuf> {
        let name = name.trim().trim_matches('"');
        let (base, last) =
            (referrer.rsplit_once(['/', '\\']).unwrap_or_default().0, name.rsplit(['/', '\\', ':']).next()?);
        let places = [(base, name), ("", name), (base, last)].into_iter();
        let mut places = places.chain(USUAL_FOLDERS.map(|folder| (folder, last)));
        places.find_map(|(folder, name)| self.follow(&format!("{folder}/{name}")))
    }

    /// The content of the file that [`find`](Self::find) gives, or why there is none.
    pub(super) fn read(&mut self, name: &str, referrer: &str) -> Result<Vec<u8>, String> {
        let path = self.find(name, referrer).ok_or("it is not in the mesh's folder or below it")?;
        let bytes = files::read(&path, |_, length| limits::FILE_BYTES.check(self.bytes_read + length));
        let bytes = bytes.map_err(|error| error.to_string())?;
        self.bytes_read += bytes.len() as u64;
        Ok(bytes)
    }

    fn follow(&mut self, relative: &str) -> Option<PathBuf> {
        let folder = self.folder.clone()?;
        let mut path = folder.clone();
        for step in relative.split(['/', '\\']) {
            match step {
                "" | "." => {}
                ".." if path == folder => return None,
                ".." => _ = path.pop(),
                name => path = self.entry(&path, name)?,
            }
            // A link may lead anywhere.
            path = fs::canonicalize(&path).ok().filter(|path| path.starts_with(&folder))?;
        }
        fs::is_file(&path).then_some(path)
    }

    fn entry(&mut self, folder: &Path, name: &str) -> Option<PathBuf> {
        let keyed = |path: PathBuf| {
            let key = decode_text(path.file_name()?.as_encoded_bytes()).to_lowercase();
            Some((key, path))
        };
        let list = || fs::list(folder).unwrap_or_default().into_iter().filter_map(keyed).collect();
        let found = self.listings.entry(folder.to_owned()).or_insert_with(list).get(&name.to_lowercase())?;
        // Two files may differ only in their letter case.
        Some(Some(folder.join(name)).filter(|exact| fs::is_taken(exact)).unwrap_or_else(|| found.clone()))
    }
}
