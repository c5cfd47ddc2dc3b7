//! Where the program keeps the player's files.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tetravox::web;
use tetravox_files::{AtomicFile, fs};

/// The extension of the worlds that the program names itself.
pub(crate) const WORLD_EXTENSION: &str = "tvx";

/// The user's folders for data and for settings.
fn places() -> Result<[PathBuf; 2]> {
    cfg_select! {
        target_family = "wasm" => Ok(["/".into(), "/".into()]),
        _ => directories::ProjectDirs::from("", "", "Tetravox")
            .map(|places| [places.data_dir().into(), places.config_dir().into()])
            .context("there is no home folder to keep files in: set HOME"),
    }
}

/// A folder within the user's data folder, made if it is missing.
fn data_folder(name: &str) -> Result<PathBuf> {
    let [data, _] = places()?;
    let folder = data.join(name);
    fs::create_dir_all(&folder).with_context(|| format!("cannot make the folder {}", folder.display()))?;
    Ok(folder)
}

/// The same for files that are for other programs.
fn outgoing_folder(name: &str) -> Result<PathBuf> {
    if web::IS_BROWSER { Ok(web::DOWNLOADS.into()) } else { data_folder(name) }
}

pub(crate) fn worlds() -> Result<PathBuf> {
    data_folder("worlds")
}

pub(crate) fn pictures() -> Result<PathBuf> {
    outgoing_folder("pictures")
}

pub(crate) fn blueprints() -> Result<PathBuf> {
    data_folder("blueprints")
}

pub(crate) fn players() -> Result<PathBuf> {
    data_folder("players")
}

pub(crate) fn exports() -> Result<PathBuf> {
    outgoing_folder("exports")
}

/// Opens a folder in the desktop's file manager.
pub(crate) fn show(folder: &Path) -> Result<()> {
    let opened: std::io::Result<()> = cfg_select! {
        target_family = "wasm" => Err(std::io::ErrorKind::Unsupported.into()),
        _ => open::that_detached(folder),
    };
    opened.with_context(|| format!("no file manager opens {}", folder.display()))
}

/// The file of settings, which may be missing.
pub(crate) fn settings() -> Result<PathBuf> {
    let [_, settings] = places()?;
    Ok(settings.join("settings.toml"))
}

/// Replaces a file atomically. A link stays a link, and a read-only file is refused.
pub(crate) fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    let target = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let write = || {
        target.parent().map_or(Ok(()), fs::create_dir_all)?;
        let output = AtomicFile::replacing(&target)?;
        output.file().write_all(contents).and_then(|()| output.replace())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// `stem.extension` in a folder, or else the first of `stem-2.extension` and so on that is free.
pub(crate) fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut path = folder.join(format!("{stem}.{extension}"));
    for number in 2.. {
        if !fs::is_taken(&path) {
            break;
        }
        path = folder.join(format!("{stem}-{number}.{extension}"));
    }
    path
}

/// Tells the player where a new file has gone.
pub(crate) fn saved_message(path: &Path) -> String {
    match path.strip_prefix(web::DOWNLOADS) {
        Ok(name) if web::IS_BROWSER => format!("Downloaded {}", name.display()),
        _ => format!("Saved {}", path.display()),
    }
}

/// A world's display name: its file's name without the extension.
pub(crate) fn world_name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
