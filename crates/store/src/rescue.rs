//! Saving a world to a new file after another program has moved, removed or overwritten its own.

use std::path::{Path, PathBuf};

use crate::copying::write_copy;
use crate::disk::{Reader, unused_path};
use crate::writer::Writer;
use crate::writing::EncodedBatch;

/// A copy of the world that receives the saves which its own file can no longer take. It is locked only during
/// a save, so that a game can switch to it.
pub(crate) struct Rescue {
    writer: Writer,
    reader: Reader,
}

impl Rescue {
    /// Writes what can still be read of a world, and its unsaved changes, to `NAME-rescued` beside it, or else
    /// in the temporary folder.
    pub(crate) fn begin(world: &Path, reader: &Reader, unsaved: &EncodedBatch) -> Option<Self> {
        let folders = world.parent().map(Path::to_owned).into_iter().chain([tetravox_files::fs::temp_dir()]);
        folders.into_iter().find_map(|folder| {
            let path = unused_path(|number| folder.join(rescue_name(world, number)));
            let (mut writer, reader) =
                write_copy(reader, unsaved, &path).and_then(|()| Writer::open(&path)).ok()?;
            writer.unlock();
            Some(Self { writer, reader })
        })
    }

    /// Writes unsaved changes to the copy. `None` when another program has taken it too, or it cannot be written.
    pub(crate) fn updated(mut self, unsaved: &EncodedBatch) -> Option<Self> {
        self.writer.commit(&self.reader, unsaved).ok()?;
        self.writer.unlock();
        Some(self)
    }

    pub(crate) fn path(&self) -> &Path {
        self.writer.path()
    }
}

fn rescue_name(world: &Path, number: &str) -> PathBuf {
    let mut name = world.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-rescued{number}"));
    PathBuf::from(name).with_added_extension(world.extension().unwrap_or_default())
}
