use std::path::Path;

use crate::error::Result;
use crate::files::{self, OutputFile};
use crate::report::Fate;
use crate::{Blueprint, ExportReport, FormatError, Progress, blueprint, mesh_export, minecraft, vox};

/// A kind of file that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ExportFormat {
    /// Binary glTF, with its materials and textures inside.
    Glb,
    /// Wavefront OBJ, with a `.mtl` file and the textures beside it.
    Obj,
    /// Binary STL for printing: the closed surface of everything solid, with Z up.
    Stl,
    /// MagicaVoxel, at one voxel a block.
    Vox,
    /// MagicaVoxel, at 4 × 4 × 4 voxels a block, which shows the shapes.
    FineVox,
    /// Tetravox's own file, which loses nothing.
    Blueprint,
    /// A Sponge schematic for Minecraft's WorldEdit, with the nearest blocks, stairs and slabs.
    Schem,
}

impl ExportFormat {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Glb, Self::Obj, Self::Stl, Self::Vox, Self::FineVox, Self::Blueprint, Self::Schem];

    /// The ending of the file's name, without its dot.
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Glb => "glb",
            Self::Obj => "obj",
            Self::Stl => "stl",
            Self::Vox | Self::FineVox => "vox",
            Self::Blueprint => "tvb",
            Self::Schem => "schem",
        }
    }

    /// The format that a file's name asks for, in any letter case.
    ///
    /// # Errors
    /// When the name has no ending that is known.
    pub fn from_path(path: impl AsRef<Path>) -> Result<Self> {
        let ending = path.as_ref().extension().unwrap_or_default();
        Self::ALL.iter().copied().find(|format| ending.eq_ignore_ascii_case(format.extension())).ok_or_else(
            || {
                let name = path.as_ref().display();
                FormatError::Invalid(format!(
                    "{name} must end in .glb, .obj, .stl, .vox, .schem or .tvb (a blueprint)"
                ))
            },
        )
    }
}

/// Writes blueprints as files. It needs no world, so it can work on any thread.
#[derive(Clone, Debug)]
#[must_use]
pub struct Exporter {
    format: ExportFormat,
    progress: Progress,
}

impl Exporter {
    /// An exporter to one format.
    pub fn new(format: ExportFormat) -> Self {
        Self { format, progress: Progress::new() }
    }

    /// Sets the handle that reports progress and can cancel the work.
    pub fn progress(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// Writes a file, in place of any that is there. One unit is one block, and the origin is the low corner.
    ///
    /// # Errors
    /// When the file cannot be written, there is nothing or too much for the format to hold, or the work is
    /// cancelled. Nothing has been written then.
    pub fn save(&self, blueprint: &Blueprint, path: impl AsRef<Path>) -> Result<()> {
        self.save_with_report(blueprint, path).map(drop)
    }

    /// The same as [`save`](Self::save), and says what the format could not hold.
    ///
    /// # Errors
    /// As for [`save`](Self::save).
    pub fn save_with_report(&self, blueprint: &Blueprint, path: impl AsRef<Path>) -> Result<ExportReport> {
        let (path, progress) = (path.as_ref(), &self.progress);
        let (mut file, mut companions) = (OutputFile::new(path)?, Vec::new());
        let exact = || blueprint.tally(|_| Fate::Exact);
        let report = match self.format {
            ExportFormat::Glb => mesh_export::glb::write(blueprint, &mut file, progress).map(|()| exact())?,
            ExportFormat::Obj => {
                companions = mesh_export::obj::write(blueprint, path, &mut file, progress)?;
                exact()
            }
            ExportFormat::Stl => mesh_export::stl::write(blueprint, &mut file, progress)?,
            ExportFormat::Vox => vox::write(blueprint, 1, &mut file, progress)?,
            ExportFormat::FineVox => vox::write(blueprint, 4, &mut file, progress)?,
            ExportFormat::Blueprint => {
                file.write(&blueprint::to_bytes(blueprint, progress)?).map(|()| exact())?
            }
            ExportFormat::Schem => minecraft::write(blueprint, &mut file, progress)?,
        };
        files::commit(companions.into_iter().chain([file])).map(|()| report)
    }
}
