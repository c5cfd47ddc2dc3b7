//! Brings builds in from other tools, and takes them out as meshes, voxels and blueprints.
//!
//! Everything passes through a [`Blueprint`]: a grid of blocks with the materials that it needs. Reading and
//! writing files needs no world, so both can run in a background job while a game goes on.
//!
//! ```no_run
//! use tetravox_chunk::Region;
//! use tetravox_formats::{Blueprint, ExportFormat, Exporter, Importer, Progress, Smoothing};
//!
//! # fn demo(world: &mut tetravox_world::World) -> Result<(), tetravox_formats::FormatError> {
//! let house = Importer::new().smoothing(Smoothing::Stairs).open("house.schem")?;
//! println!("left out: {:?}", house.report.skipped);
//! let change = house.blueprint.paste(world, [10, 0, 10], &Progress::new())?;
//!
//! let village = Blueprint::copy(world, Region::new([0, 0, 0], [63, 31, 63]))?;
//! Exporter::new(ExportFormat::Glb).save(&village, "village.glb")?;
//!
//! world.apply(&change.reversed())?;
//! # Ok(())
//! # }
//! ```

mod blueprint;
mod canvas;
mod colors;
mod error;
mod export;
mod files;
mod grids;
mod heightmap;
mod import;
mod limits;
mod mesh_export;
mod mesh_import;
mod minecraft;
mod raster;
mod report;
mod shrink;
mod smooth;
mod sniff;
mod stages;
mod stairs;
mod stream;
mod vox;
mod warnings;

pub use blueprint::{Blueprint, BlueprintPart, Library, LibraryEntry, load_props};
pub use error::FormatError;
pub use export::{ExportFormat, Exporter};
pub use heightmap::Heights;
pub use import::{Import, Importer, Smoothing};
pub use minecraft::BlockTable;
pub use report::{ExportReport, ImportReport};
pub use tetravox_world::Progress;
