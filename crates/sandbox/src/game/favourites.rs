//! The blocks that the player keeps for every world.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::folders;
use crate::player::SavedSlot;

pub(crate) fn load() -> Result<Vec<SavedSlot>> {
    let path = path()?;
    let read = match tetravox_files::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        read => read.map_err(anyhow::Error::from),
    };
    read.and_then(|json| Ok(serde_json::from_slice(&json)?))
        .with_context(|| format!("mend or delete {}", path.display()))
}

/// Adds a block, or takes it out if it is there. A file that cannot be read is left alone.
pub(crate) fn toggle(block: SavedSlot) -> Result<Vec<SavedSlot>> {
    let mut favourites = load()?;
    match favourites.iter().position(|favourite| *favourite == block) {
        Some(place) => _ = favourites.remove(place),
        None => favourites.push(block),
    }
    folders::replace_file(&path()?, &serde_json::to_vec_pretty(&favourites)?)?;
    Ok(favourites)
}

fn path() -> Result<PathBuf> {
    Ok(folders::settings()?.with_file_name("favourites.json"))
}
