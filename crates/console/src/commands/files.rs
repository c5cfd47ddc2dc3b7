//! Importing and exporting builds.

use std::sync::Arc;
use tetravox_world::internal::WorldExt;

use tetravox_edit::Action;
use tetravox_formats::{BlockTable, Blueprint, ExportFormat, Exporter, Importer, Smoothing};

use super::Command;
use crate::Outcome;
use crate::call::Call;
use crate::error::Result;
use crate::words::{Words, parse_path, unknown};

const OPTIONS: [&str; 6] = ["smooth", "slopes", "height", "size", "material", "blocks"];

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "import",
        parameters: "FILE [X Y Z] [smooth|slopes|height|size|material|blocks]",
        help: "Pastes a file's build at a cell, or without one puts it on the clipboard. \
               The last four options take a value.",
        run: import,
    },
    Command {
        name: "export",
        parameters: "FILE X Y Z X Y Z [1|4]",
        help: "Writes a region as .glb, .obj, .stl, .tvb (a blueprint), or .vox at 1 or 4 voxels a block.",
        run: export,
    },
];

fn import(call: &mut Call<'_>) -> Result {
    let file = parse_path(call.words.required("FILE")?);
    let has_cell = call.words.clone().next().is_some_and(|word| !word.starts_with(char::is_alphabetic));
    let at = has_cell.then(|| call.words.cell()).transpose()?;
    let importer = with_options(Importer::new().materials(call.world.materials().clone()), &mut call.words)?;
    if at.is_none() && call.console.defers_imports {
        call.console.deferred_import = Some((importer, file));
        return Ok(());
    }
    let import = importer.progress(call.world.progress().clone()).open(file)?;
    let grid = Arc::new(import.blueprint.bind(call.world)?.grid().clone());
    if let Some(corner) = at {
        call.build(Action::Insert { grid, corner })?;
    } else {
        call.perform(Action::SetClipboard(grid))?;
        call.outcome = Outcome::Imported;
    }
    if call.console.is_interactive {
        // The import stands, even if nobody reads all of its report.
        drop(call.answer(import.report));
    }
    Ok(())
}

fn with_options(mut importer: Importer, words: &mut Words<'_>) -> Result<Importer> {
    let length = |words: &mut Words<'_>, what| {
        let blocks = u32::try_from(words.integer(what)?).ok().filter(|&blocks| blocks > 0);
        blocks.ok_or_else(|| words.misuse(format!("{what} must be at least 1")))
    };
    while let Some(option) = words.next() {
        importer = match option.trim_start_matches('-').to_lowercase().as_str() {
            "smooth" => importer.smoothing(Smoothing::All),
            "slopes" => importer.smoothing(Smoothing::Stairs),
            "height" => importer.height(length(words, "the height")?),
            "size" => importer.size(length(words, "the size")?),
            "material" => importer.material(words.required("the material")?),
            "blocks" => importer
                .block_table(BlockTable::builtin().extended_from(parse_path(words.required("the table")?))?),
            _ => return Err(unknown("option", option, OPTIONS.into_iter())),
        };
    }
    Ok(importer)
}

fn export(call: &mut Call<'_>) -> Result {
    let (file, region) = (parse_path(call.words.required("FILE")?), call.words.region()?);
    let format = match (ExportFormat::from_path(&file)?, call.words.next()) {
        (ExportFormat::Vox, Some("4")) => ExportFormat::FineVox,
        (format, None | Some("1")) => format,
        _ => return Err(call.words.misuse("only a .vox file takes voxels a block: 1 or 4")),
    };
    call.words.end()?;
    let exporter = Exporter::new(format).progress(call.world.progress().clone());
    Ok(exporter.save(&Blueprint::copy(call.world, region)?, file)?)
}
