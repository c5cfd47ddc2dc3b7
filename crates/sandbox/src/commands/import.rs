use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, ensure};
use clap::value_parser;
use tetravox::formats::{BlockTable, FormatError, Heights, ImportReport, Importer, Smoothing};
use tetravox::prelude::*;
use tetravox::store::{Fault, Options};

use crate::arguments::{MaterialFolders, parse_cell};
use crate::import_options::ImportOptions;
use crate::interruption::Interruption;
use crate::output;
use crate::player::SavedPlayer;
use crate::progress::ProgressReporter;
use crate::sharing::{ToolClient, WorldSource};

/// Put a build into a world: .vox, a Minecraft build or world, a heightmap, glTF, OBJ, STL or a blueprint
#[derive(clap::Args, Default)]
pub(crate) struct Arguments {
    /// The file to read, whose content tells its format, or the folder of a Minecraft world
    file: PathBuf,
    /// The world's file, or an invite. If the file is missing, an empty world is made
    world: PathBuf,
    /// Where the low corner of the file's blocks goes
    #[arg(long, value_name = "X,Y,Z", default_value = "0,0,0")]
    #[arg(value_parser = parse_cell, allow_hyphen_values = true)]
    at: CellPos,
    /// The height of a mesh, or of a heightmap's white above its black [default for heightmaps: 64]
    #[arg(long, value_name = "BLOCKS", value_parser = value_parser!(u32).range(1..))]
    height: Option<u32>,
    /// The longest side of a mesh or a heightmap [default for meshes: 64]
    #[arg(long, value_name = "BLOCKS", value_parser = value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// The one material or #rrggbb colour of a heightmap or a mesh
    #[arg(long, value_name = "NAME")]
    material: Option<String>,
    /// How a heightmap's pixels stand for heights: grey, stretch, terrain-rgb or terrarium [default: grey]
    #[arg(long, value_name = "ENCODING")]
    heights: Option<Heights>,
    /// Leave even a closed mesh hollow
    #[arg(long)]
    shell: bool,
    /// Shrink the build into a prop of this name, and place that
    #[arg(long, value_name = "NAME")]
    prop: Option<String>,
    /// A corner of the part of a Minecraft world to read, in its own coordinates
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_cell, allow_hyphen_values = true, requires = "to")]
    from: Option<CellPos>,
    /// The opposite corner
    #[arg(long, value_name = "X,Y,Z", value_parser = parse_cell, allow_hyphen_values = true, requires = "from")]
    to: Option<CellPos>,
    /// Turn staircases of cubes, and stairs, into slopes and corners
    #[arg(long)]
    smooth: bool,
    /// Turn only stairs into slopes and corners
    #[arg(long)]
    slopes: bool,
    /// A TOML table of your own for what Minecraft's blocks become. It may be given several times
    #[arg(long, value_name = "FILE")]
    blocks: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    materials: MaterialFolders,
}

pub(crate) fn run(arguments: Arguments) -> Result<()> {
    let report = import(&arguments, Void::new(), &Interruption::watch()?)?;
    Ok(output::results(|out| match arguments.json {
        true => output::json_line(out, &report),
        false => writeln!(out, "{report}"),
    })?)
}

/// Imports a file as it is, at the origin.
pub(crate) fn into_new_world(file: &Path, world: &Path, generator: impl Generator) -> Result<()> {
    let arguments = Arguments { file: file.into(), world: world.into(), ..Arguments::default() };
    let report = import(&arguments, generator, &Interruption::watch()?)?;
    if !report.is_exact() {
        output::tell(format_args!("{report}"));
    }
    Ok(())
}

/// `generator` is for a world that is missing.
fn import(
    arguments: &Arguments,
    generator: impl Generator,
    interruption: &Interruption,
) -> Result<ImportReport> {
    let reporter = ProgressReporter::new(interruption)?;
    let materials = arguments.materials.load()?;
    let options = Options::new().materials(materials.clone());
    let (existing, _tool) = match WorldSource::of(arguments.world.clone())? {
        WorldSource::Invite(invite) => Some(ToolClient::join(&invite, materials.clone())?).unzip(),
        WorldSource::File(path) => match options.open(path) {
            Err(error) if matches!(error.fault(), Fault::Missing) => (None, None),
            opened => (Some(opened?.0), None),
        },
    };
    let known = existing.as_ref().map_or_else(|| materials.clone().into(), |world| world.materials().clone());
    let importer = arguments.importer()?.materials(known);
    let import =
        reporter.watch("reading", |progress| importer.progress(progress.clone()).open(&arguments.file));
    let import = import.map_err(|error| about(&arguments.file, error))?;

    let paste = |mut world: World| {
        let pasted =
            reporter.watch("pasting", |progress| import.blueprint.paste(&mut world, arguments.at, progress));
        pasted.context("nothing was imported")?;
        ensure!(!interruption.is_requested(), "interrupted: nothing was imported");
        Ok(reporter.watch("saving", |_| world.save())?)
    };
    match existing {
        Some(world) => paste(world)?,
        None => {
            let (mut world, file) =
                Options::new().materials(materials).create(&arguments.world, generator)?;
            let mut player = SavedPlayer::default();
            player.set_camera(&facing(import.blueprint.grid().region().moved(arguments.at.to_ivec3())));
            player.store(&mut world);
            let pasted = paste(world);
            // After a rescue, the file with that name is someone else's.
            if pasted.is_err() && file.rescue_path().is_none() {
                drop(file);
                drop(std::fs::remove_file(&arguments.world));
            }
            pasted?;
        }
    }
    Ok(import.report)
}

/// A camera that has a build in view, from above its south-east. Of one too large to be seen whole, it has that corner.
fn facing(build: Region) -> Camera {
    let (size, mut camera) = (build.size().as_dvec3(), Camera::default());
    let seen = size.min(DVec3::splat(View::DEFAULT_DISTANCE / 3.0));
    let target = build.max().corner() + 1.0 - seen / 2.0;
    camera.position = target
        + DVec3::new(0.45, 0.45, 0.77) * (seen.length() / 2.0 + 1.0) / (camera.field_of_view / 2.0).sin();
    camera.looking_at(target)
}

impl Arguments {
    fn importer(&self) -> Result<Importer> {
        let extend =
            |table: BlockTable, path: &PathBuf| table.extended_from(path).map_err(|error| about(path, error));
        let smoothing = match (self.smooth, self.slopes) {
            (true, _) => Smoothing::All,
            (false, true) => Smoothing::Stairs,
            (false, false) => Smoothing::None,
        };
        let table = self.blocks.iter().try_fold(BlockTable::builtin(), extend)?;
        let options = ImportOptions {
            smoothing,
            size: self.size,
            heights: self.heights,
            is_shell: self.shell,
            is_prop: false,
        };
        let importer = options.importer(&self.file).block_table(table);
        let importer = self.height.into_iter().fold(importer, Importer::height);
        let importer = self.prop.iter().fold(importer, Importer::prop);
        let area = self.from.zip(self.to).map(|(from, to)| Region::new(from, to));
        let importer = area.into_iter().fold(importer, Importer::area);
        Ok(self.material.iter().fold(importer, Importer::material))
    }
}

/// Names the file, unless the error does.
fn about(file: &Path, error: FormatError) -> anyhow::Error {
    match error {
        FormatError::Io { .. } => error.into(),
        _ => anyhow::Error::new(error).context(file.display().to_string()),
    }
}
