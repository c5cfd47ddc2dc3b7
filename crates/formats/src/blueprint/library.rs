//! A folder of blueprints.

use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};

use glam::UVec3;
use tetravox_chunk::Texture;
use tetravox_files::fs::{self, File};

use super::HEAD_BYTES;
use super::read::Head;
use crate::error::{Result, quoted};
use crate::{Blueprint, ExportFormat, Exporter, FormatError};

const EXTENSION: &str = ExportFormat::Blueprint.extension();
const LARGEST_THUMBNAIL: usize = 1 << 20;

/// A folder of blueprints, each under a name.
#[derive(Clone, Debug)]
pub struct Library {
    folder: PathBuf,
}

/// A blueprint's name, size and thumbnail, which a [`Library`] lists without loading it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LibraryEntry {
    /// The name that loads it.
    pub name: String,
    /// Its size in blocks, or zero if the file is damaged.
    pub size: UVec3,
    /// Its picture, with a clear background, unless the file is damaged.
    pub thumbnail: Option<Texture>,
}

impl Library {
    /// The library in a folder, which is made when the first blueprint is saved.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: folder.into() }
    }

    /// The blueprints in the order of their names. A damaged one is listed, and says why when it is loaded.
    ///
    /// # Errors
    /// When the folder is there and cannot be read.
    pub fn entries(&self) -> Result<Vec<LibraryEntry>> {
        let files = match fs::list(&self.folder) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            listed => listed.map_err(FormatError::io(&self.folder))?,
        };
        let mut entries = Vec::from_iter(files.iter().filter_map(|file| entry(file)));
        entries.sort_by_cached_key(|entry| entry.name.to_lowercase());
        Ok(entries)
    }

    /// Saves a blueprint, in place of any with that name.
    ///
    /// # Errors
    /// When the name cannot be a file's on every system, or the file cannot be written.
    pub fn save(&self, name: &str, blueprint: &Blueprint) -> Result<()> {
        let is_device = |stem: &str| {
            let numbered = stem.strip_suffix(|letter: char| letter.is_ascii_digit());
            matches!(stem, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
        };
        let is_reserved = |letter: char| letter.is_control() || r#"<>:"\|?*"#.contains(letter);
        if name.contains(is_reserved) || name.to_lowercase().split('.').next().is_some_and(is_device) {
            return Err(bad_name(name));
        }
        let path = self.path(name)?;
        fs::create_dir_all(&self.folder).map_err(FormatError::io(&self.folder))?;
        Exporter::new(ExportFormat::Blueprint).save(blueprint, path)
    }

    /// Loads a blueprint.
    ///
    /// # Errors
    /// When it is missing or damaged.
    pub fn load(&self, name: &str) -> Result<Blueprint> {
        Blueprint::open(self.path(name)?)
    }

    /// Deletes a blueprint.
    ///
    /// # Errors
    /// When it is missing or cannot be deleted.
    pub fn remove(&self, name: &str) -> Result<()> {
        let path = self.path(name)?;
        fs::remove_file(&path).map_err(FormatError::io(&path))
    }

    fn path(&self, name: &str) -> Result<PathBuf> {
        let file = format!("{name}.{EXTENSION}");
        let stays_inside = Path::new(&file).file_name() == Some(file.as_ref());
        if name.trim().is_empty() || !stays_inside { Err(bad_name(name)) } else { Ok(self.folder.join(file)) }
    }
}

fn bad_name(name: &str) -> FormatError {
    FormatError::Invalid(format!(
        r#"{} cannot name a blueprint: it must be a file's name, without any of < > : " / \ | ? *"#,
        quoted(name)
    ))
}

fn entry(path: &Path) -> Option<LibraryEntry> {
    let name = path.file_stem()?.to_str().filter(|_| path.extension() == Some(EXTENSION.as_ref()))?;
    let (size, thumbnail) = fs::is_file(path).then(|| preview(path))?.unzip();
    Some(LibraryEntry { name: name.to_owned(), size: size.unwrap_or_default(), thumbnail })
}

fn preview(path: &Path) -> Option<(UVec3, Texture)> {
    let (mut file, mut head) = (File::open(path).ok()?, [0; HEAD_BYTES]);
    file.read_exact(&mut head).ok()?;
    let head = Head::parse(&head).ok().filter(|head| head.thumbnail.len() <= LARGEST_THUMBNAIL)?;
    let mut png = vec![0; head.thumbnail.len()];
    file.read_exact(&mut png).ok()?;
    Some((head.size, Texture::from_png(png)))
}
