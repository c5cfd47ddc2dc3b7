//! The argument that names a world: its file, or an invite to it.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use tetravox::net::{Invite, NetError};
use tetravox::world::World;

use super::ToolClient;
use crate::arguments::{MaterialFolders, refuse_to_overwrite_world};

#[derive(Clone, Debug)]
pub(crate) enum WorldSource {
    File(PathBuf),
    Invite(Invite),
}

impl WorldSource {
    pub(crate) fn parser() -> impl TypedValueParser<Value = Self> {
        PathBufValueParser::new().try_map(Self::of)
    }

    pub(crate) fn of(path: PathBuf) -> Result<Self, NetError> {
        match path.to_str().filter(|text| text.to_ascii_lowercase().contains(Invite::PREFIX)) {
            Some(text) => text.parse().map(Self::Invite),
            None => Ok(Self::File(path)),
        }
    }

    /// Opens it in order to write a picture or an export. A shared one can be read while its tool is kept.
    pub(crate) fn read(
        &self,
        materials: &MaterialFolders,
        output: &Path,
    ) -> Result<(World, Option<ToolClient>)> {
        match self {
            Self::File(path) => {
                let (world, _) = materials.store_options()?.open_read_only(path)?;
                refuse_to_overwrite_world(path, output).map(|()| (world, None))
            }
            Self::Invite(invite) => {
                ToolClient::join(invite, materials.load()?).map(|(world, tool)| (world, Some(tool)))
            }
        }
    }
}
