use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PathBufValueParser, PossibleValuesParser, TypedValueParser};
use tetravox::chunk::{CellPos, Region};
use tetravox::formats::{Blueprint, ExportFormat, Exporter, FormatError};

use crate::arguments::{MaterialFolders, parse_cell};
use crate::interruption::Interruption;
use crate::output;
use crate::progress::ProgressReporter;
use crate::sharing::WorldSource;

/// Write a region of a world as a mesh, a .vox file, a Minecraft schematic or a blueprint
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The world's file, or an invite
    #[arg(value_parser = WorldSource::parser())]
    world: WorldSource,
    /// The file to write. Its ending chooses the format: .glb, .obj, .stl, .vox, .schem or .tvb (a blueprint)
    #[arg(value_parser = PathBufValueParser::new().try_map(with_known_ending))]
    file: PathBuf,
    /// A corner of the region
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_cell, allow_hyphen_values = true)]
    from: CellPos,
    /// The opposite corner
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_cell, allow_hyphen_values = true)]
    to: CellPos,
    /// Voxels along a block's side in a .vox file. With 4, shapes show
    #[arg(long, value_name = "N", default_value = "1", value_parser = PossibleValuesParser::new(["1", "4"]))]
    voxels: String,
    /// Print the report as JSON. Otherwise it goes to standard error, if any block was skipped or approximated
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    materials: MaterialFolders,
}

fn with_known_ending(path: PathBuf) -> Result<PathBuf, FormatError> {
    ExportFormat::from_path(&path).map(|_| path)
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let reporter = ProgressReporter::new(&Interruption::watch()?)?;
    let (mut world, _tool) = arguments.world.read(&arguments.materials, &arguments.file)?;
    let format = match ExportFormat::from_path(&arguments.file)? {
        ExportFormat::Vox if arguments.voxels == "4" => ExportFormat::FineVox,
        format => format,
    };
    let region = Region::new(arguments.from, arguments.to);
    let blueprint = reporter
        .watch("copying", |progress| world.with_progress(progress, |world| Blueprint::copy(world, region)))?;
    let report = reporter.watch("writing", |progress| {
        Exporter::new(format).progress(progress.clone()).save_with_report(&blueprint, &arguments.file)
    })?;
    drop(reporter);
    if arguments.json {
        output::results(|out| output::json_line(out, &report))?;
    } else if !report.is_exact() {
        output::tell(format_args!("{report}"));
    }
    Ok(())
}
