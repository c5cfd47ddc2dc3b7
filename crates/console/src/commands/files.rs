//! Importing and exporting builds.

use std::sync::Arc;

use serde_json::json;
use tetravox_chunk::CellPos;
use tetravox_edit::Action;
use tetravox_formats::{BlockTable, Blueprint, ExportFormat, Exporter, Importer, Smoothing};
use tetravox_world::internal::WorldExt;

use crate::call::{Call, Command};
use crate::error::Result;
use crate::words::{Words, parse_path, unknown};
use crate::{Outcome, Starter};

const OPTIONS: [&str; 10] =
    ["smooth", "slopes", "shell", "height", "heights", "size", "material", "blocks", "prop", "area"];

pub(super) const COMMANDS: &[Command] = &[
    Command {
        name: "import",
        parameters: "FILE [X Y Z] [smooth|slopes|shell|height|heights|size|material|blocks|prop|area]",
        help: "Pastes a file's build at a cell, or without one puts it on the clipboard. \
               All options but the first three take a value, and area takes two corners.",
        run: import,
    },
    Command {
        name: "export",
        parameters: "FILE X Y Z X Y Z [1|4]",
        help: "Writes a region as .glb, .obj, .stl, .schem, .tvb (a blueprint), or .vox at 1 or 4 voxels a block.",
        run: export,
    },
    Command {
        name: "blueprint",
        parameters: "STARTER [X Y Z]",
        help: "Pastes a starter blueprint at a cell, or without one puts it on the clipboard.",
        run: blueprint,
    },
    Command { name: "blueprints", parameters: "", help: "Lists the starter blueprints.", run: blueprints },
];

fn import(call: &mut Call<'_>) -> Result {
    let file = parse_path(call.words.required("FILE")?);
    let has_cell = call.words.is_at_number();
    let at = has_cell.then(|| call.words.cell()).transpose()?;
    let importer = with_options(Importer::new().materials(call.world.materials().clone()), &mut call.words)?;
    if at.is_none() && call.console.defers_imports {
        call.console.deferred_import = Some((importer, file));
        return Ok(());
    }
    let import = importer.progress(call.world.progress().clone()).open(file)?;
    put(call, &import.blueprint, at)?;
    if call.console.is_interactive {
        // The import stands, even if nobody reads all of its report.
        drop(call.answer(import.report));
    } else if !import.report.is_exact() {
        call.console.warning = Some(import.report.to_string());
    }
    Ok(())
}

fn blueprint(call: &mut Call<'_>) -> Result {
    let starter = call.words.required("STARTER")?.parse::<Starter>()?;
    let at = (!call.words.is_empty()).then(|| call.words.cell()).transpose()?;
    put(call, &starter.build()?, at)
}

fn blueprints(call: &mut Call<'_>) -> Result {
    call.words.end()?;
    Starter::all().try_for_each(|starter| {
        call.answer(json!({ "blueprint": starter.name(), "description": starter.description() }))
    })
}

/// Pastes a blueprint at a cell, or puts it on the clipboard.
fn put(call: &mut Call<'_>, blueprint: &Blueprint, at: Option<CellPos>) -> Result {
    let grid = Arc::new(blueprint.bind(call.world)?.grid().clone());
    match at {
        Some(corner) => call.build(Action::Insert { grid, corner }),
        None => call.perform(Action::SetClipboard(grid)).map(|_| call.outcome = Outcome::Imported),
    }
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
            "shell" => importer.shell(),
            "heights" => importer.heights(words.required("the encoding")?.parse()?),
            "prop" => importer.prop(words.required("the prop's name")?),
            "area" => importer.area(words.region()?),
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
    let report = exporter.save_with_report(&Blueprint::copy(call.world, region)?, file)?;
    match report.is_exact() {
        true => {}
        false if call.console.is_interactive => drop(call.answer(report)),
        false => call.console.warning = Some(report.to_string()),
    }
    Ok(())
}
