//! The choices for an import that the command line and the game's form share.

use std::path::Path;

use tetravox::formats::{Heights, Importer, Smoothing};

use crate::folders;

/// In bytes. A file's name may be longer than a prop's.
const LONGEST_PROP_NAME: usize = 64;

#[derive(Default)]
pub(crate) struct ImportOptions {
    pub smoothing: Smoothing,
    pub size: Option<u32>,
    pub heights: Option<Heights>,
    pub is_shell: bool,
    /// Whether it becomes a prop that is named after its file.
    pub is_prop: bool,
}

impl ImportOptions {
    pub(crate) fn importer(&self, file: &Path) -> Importer {
        let mut importer = Importer::new().smoothing(self.smoothing);
        if let Some(size) = self.size {
            importer = importer.size(size);
        }
        if let Some(heights) = self.heights {
            importer = importer.heights(heights);
        }
        if self.is_prop {
            let name = folders::world_name(file).replace(|letter: char| !letter.is_alphanumeric(), "_");
            importer = importer.prop(&name[..name.floor_char_boundary(LONGEST_PROP_NAME)]);
        }
        if self.is_shell { importer.shell() } else { importer }
    }
}
