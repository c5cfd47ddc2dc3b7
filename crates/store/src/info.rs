use std::path::Path;

use rusqlite::Connection;
use tetravox_chunk::{ChunkPos, Region};
use tetravox_files::fs;
use tetravox_world::Identity;

use crate::catalog::saved_materials;
use crate::disk::{Reader, locate, tables};
use crate::error::{Fault, Result, StoreError};
use crate::format::key::Table;
use crate::prop_catalog::saved_props;
use crate::{FORMAT_VERSION, reading};

/// A summary of a world's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The version of the file's format.
    pub format: u32,
    /// The file's size.
    pub bytes: u64,
    /// The generator, which makes the chunks that are not saved.
    pub generator: Identity,
    /// How many chunks are saved.
    pub chunks: u64,
    /// The smallest region that holds them.
    pub bounds: Option<Region>,
    /// The names of the materials that have been used or defined, in order.
    pub materials: Vec<String>,
    /// Those among them whose definitions are in the file.
    pub custom_materials: Vec<String>,
    /// The keys of the key-value data, in order.
    pub data_keys: Vec<String>,
    /// The names of the props whose definitions are in the file, in order.
    pub custom_props: Vec<String>,
}

/// Describes a world without changing its file or reading its chunks.
///
/// # Errors
/// When the file is not a whole world that this version can read, or an index is damaged.
pub fn info(path: impl AsRef<Path>) -> Result<Info, StoreError> {
    let describe = |located: &Path| {
        let bytes = fs::metadata(located).map_err(Fault::reading)?.len();
        Reader::open(located, None)?.read(|connection| gather(connection, bytes))
    };
    locate(path.as_ref()).and_then(|located| describe(&located)).map_err(|failure| failure.at(path.as_ref()))
}

fn gather(connection: &Connection, bytes: u64) -> Result<Info> {
    let (mut chunks, mut bounds, mut data_keys) = (0, None, Vec::new());
    tables::scan_index(connection, Table::Chunks, |key| {
        chunks += 1;
        bounds = key.to_chunk().map(ChunkPos::region).into_iter().chain(bounds).reduce(Region::union);
    })?;
    tables::scan_index(connection, Table::Data, |key| data_keys.push(key.to_name()))?;
    let mut saved = saved_materials(connection)?;
    saved.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
    Ok(Info {
        format: FORMAT_VERSION,
        bytes,
        generator: reading::identity(connection)?,
        chunks,
        bounds,
        materials: saved.iter().map(|(name, _)| name.clone()).collect(),
        custom_materials: saved
            .into_iter()
            .filter_map(|(name, definition)| definition.map(|_| name))
            .collect(),
        data_keys,
        custom_props: saved_props(connection)?
            .into_iter()
            .filter(|(_, bytes)| !bytes.is_empty())
            .map(|(name, _)| name)
            .collect(),
    })
}
