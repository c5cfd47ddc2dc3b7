//! Where the program keeps the player's files.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use directories::ProjectDirs;

/// The extension of the worlds that the program names itself.
pub(crate) const WORLD_EXTENSION: &str = "tvx";

fn places() -> Result<ProjectDirs> {
    ProjectDirs::from("", "", "Tetravox").context("there is no home folder to keep files in: set HOME")
}

/// A folder within the user's data folder, made if it is missing.
fn data_folder(name: &str) -> Result<PathBuf> {
    let folder = places()?.data_dir().join(name);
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

pub(crate) fn blueprints() -> Result<PathBuf> {
    data_folder("blueprints")
}

pub(crate) fn players() -> Result<PathBuf> {
    data_folder("players")
}

pub(crate) fn exports() -> Result<PathBuf> {
    data_folder("exports")
}

/// The file of settings, which may be missing.
pub(crate) fn settings() -> Result<PathBuf> {
    Ok(places()?.config_dir().join("settings.toml"))
}

/// Replaces a file atomically. A link stays a link, and a read-only file is refused.
pub(crate) fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    let target = path.canonicalize().unwrap_or_else(|_| path.into());
    let write = || {
        let permissions = target.metadata().ok().map(|about| about.permissions());
        if permissions.as_ref().is_some_and(std::fs::Permissions::readonly) {
            return Err(std::io::Error::other("it is read-only"));
        }
        target.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        let output = tetravox_files::AtomicFile::new(&target)?;
        permissions.map_or(Ok(()), |permissions| output.file().set_permissions(permissions))?;
        output.file().write_all(contents).and_then(|()| output.replace())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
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

/// A world's display name: its file's name without the extension.
pub(crate) fn world_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
