//! Where the program keeps the player's files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;

/// The extension of the worlds that the program names itself.
pub(crate) const WORLD_EXTENSION: &str = "tvx";

/// A folder within the user's data folder, made if it is missing.
fn data_folder(name: &str) -> Result<PathBuf> {
    let places = ProjectDirs::from("", "", "Tetravox")
        .context("there is no home folder to keep files in: set HOME")?;
    let folder = places.data_dir().join(name);
    std::fs::create_dir_all(&folder)
        .with_context(|| format!("cannot make the folder {}", folder.display()))?;
    Ok(folder)
}

pub(crate) fn worlds() -> Result<PathBuf> {
    data_folder("worlds")
}

pub(crate) fn pictures() -> Result<PathBuf> {
    data_folder("pictures")
}

/// `stem.extension` in a folder, or else the first of `stem-2.extension` and so on that is free.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// What people call the world in a file.
pub(crate) fn world_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
