use std::fs;

use tetravox::formats::{
    BlockTable, Blueprint, ExportFormat, Exporter, FormatError, Import, ImportReport, Importer, Library,
    LibraryEntry, Progress, Smoothing,
};
use tetravox::glam::UVec3;
use tetravox::prelude::*;
use tetravox::world::Change;

use super::yard;
use crate::fingerprint::of_grid;
use crate::folder::Folder;

fn hut() -> Blueprint {
    let materials = tetravox::materials::builtin();
    let brick = materials.get("brick").unwrap();
    let shape = |cell: CellPos| if cell.y == 2 { Shape::SLOPE } else { Shape::CUBE };
    Blueprint::new(Grid::from_fn([4, 3, 2], |cell| Block::new(shape(cell), brick)), materials).unwrap()
}

fn print(blueprint: &Blueprint) -> String {
    of_grid(blueprint.grid(), blueprint.materials())
}

#[test]
fn a_blueprint_loses_nothing_between_bytes_and_worlds() -> Result<(), FormatError> {
    let (mut hut, (mut world, _)) = (hut(), yard());
    hut.add_part("roof", Region::new([0, 2, 0], [3, 2, 1]), [2.0, 2.0, 1.0])?;
    let read = Blueprint::from_bytes(&hut.to_bytes()?)?;
    assert_eq!((print(&read), read.part("roof").unwrap().offset()), (print(&hut), IVec3::new(0, 2, 0)));
    let change: Change = read.paste(&mut world, [-2, 0, 5], &Progress::new())?;
    let region = Region::new([-2, 0, 5], [1, 2, 6]);
    assert_eq!(print(&Blueprint::copy(&world, region)?), print(&hut));
    world.apply(&change.reversed())?;
    assert_eq!(world.blocks(region)?.count(), 0);
    Ok(())
}

#[test]
fn every_format_is_written_under_its_ending() -> Result<(), FormatError> {
    let folder = Folder::new();
    let formats: [(ExportFormat, &str, &[u8]); 5] = [
        (ExportFormat::Glb, "glb", b"glTF"),
        (ExportFormat::Obj, "obj", b""),
        (ExportFormat::Stl, "stl", b""),
        (ExportFormat::Vox, "vox", b"VOX "),
        (ExportFormat::Blueprint, "tvb", b"\x89TVB"),
    ];
    for (format, ending, signature) in formats {
        let path = folder.path(&format!("hut.{ending}"));
        assert_eq!((ExportFormat::from_path(&path)?, format.extension()), (format, ending));
        Exporter::new(format).save(&hut(), &path)?;
        let bytes = fs::read(path).unwrap();
        assert!(bytes.len() > signature.len() && bytes.starts_with(signature), "{ending}");
    }
    assert!(folder.path("hut.mtl").exists() && ExportFormat::ALL.contains(&ExportFormat::FineVox));
    Ok(())
}

/// Which blocks they give is not promised.
#[test]
fn foreign_files_give_something_of_about_their_size() -> Result<(), FormatError> {
    let folder = Folder::new();
    for (format, name) in
        [(ExportFormat::Vox, "a.vox"), (ExportFormat::Obj, "a.obj"), (ExportFormat::Stl, "a.stl")]
    {
        Exporter::new(format).save(&hut(), folder.path(name))?;
    }
    let table = BlockTable::builtin().extended_from(folder.path("blocks.toml"))?.extended("[shapes]")?;
    let importers = [
        ("a.vox", Importer::new().smoothing(Smoothing::All).keep_parts()),
        ("a.obj", Importer::new().size(8)),
        ("a.stl", Importer::new().height(6).material("sand").materials(tetravox::materials::builtin())),
        ("materials/grey.png", Importer::new().height(8)),
        ("steps.schem", Importer::new().smoothing(Smoothing::Stairs).block_table(table)),
    ];
    for (name, importer) in importers {
        let Import { blueprint, report, .. } = importer.open(folder.path(name))?;
        let ImportReport { read, placed, skipped, size, .. } = report;
        assert!(placed > 0 && read == placed + skipped.values().sum::<u64>(), "{name}");
        assert!(
            blueprint.grid().blocks().count() > 0 && size.iter().all(|side| (1..=12).contains(side)),
            "{name}"
        );
    }
    assert!(matches!(Importer::new().read(&[0, 1, 2, 3]), Err(FormatError::Unknown)));
    assert!(matches!(Importer::new().open(folder.path("missing")), Err(FormatError::Io { .. })));
    Ok(())
}

#[test]
fn progress_is_watched_and_cancelled_through_a_clone() -> Result<(), FormatError> {
    let folder = Folder::new();
    let progress: tetravox::formats::Progress = Progress::default();
    let (stage, fraction): (&'static str, f32) = (progress.stage(), progress.fraction());
    assert_eq!((stage, fraction), ("", 0.0));
    let exporter = Exporter::new(ExportFormat::Stl).progress(progress.clone());
    exporter.save(&hut(), folder.path("a.stl"))?;
    assert!(!progress.stage().is_empty() && (0.0..=1.0).contains(&progress.fraction()));

    progress.cancel();
    assert!(matches!(exporter.save(&hut(), folder.path("b.stl")), Err(FormatError::Cancelled)));
    assert!(!folder.path("b.stl").exists());
    assert!(matches!(hut().paste(&mut yard().0, [0; 3], &progress), Err(FormatError::Cancelled)));
    assert!(matches!(
        Importer::new().progress(progress).open(folder.path("a.stl")),
        Err(FormatError::Cancelled)
    ));
    Ok(())
}

#[test]
fn a_library_keeps_blueprints_by_name() -> Result<(), FormatError> {
    let folder = Folder::new();
    let library = Library::new(folder.path("library"));
    library.save("hut", &hut())?;
    let entries: Vec<LibraryEntry> = library.entries()?;
    assert_eq!((entries.len(), &*entries[0].name, entries[0].size), (1, "hut", UVec3::new(4, 3, 2)));
    assert_eq!(print(&library.load("hut")?), print(&hut()));
    library.remove("hut")?;
    assert!(library.entries()?.is_empty());
    Ok(())
}
