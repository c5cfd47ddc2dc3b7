//! Writers of the formats that are read, and what the tests share.

pub(crate) mod anvil;
pub(crate) mod gltf;
pub(crate) mod images;
pub(crate) mod meshes;
pub(crate) mod nbt;
pub(crate) mod vox;

use glam::IVec3;
use tempfile::TempDir;
use tetravox_chunk::{Block, CellPos, Grid, Materials};
use tetravox_formats::{Blueprint, ExportFormat, Exporter, Import, Importer};
use tetravox_shape::{Shape, Solid};

#[track_caller]
pub(crate) fn import(file: &[u8]) -> Import {
    Importer::new().read(file).unwrap()
}

#[track_caller]
pub(crate) fn assert_refused(file: &[u8], words: &str) {
    let message = Importer::new().read(file).map(|import| import.report).unwrap_err().to_string();
    assert!(message.contains(words), "wanted {words:?} in: {message}");
}

/// A folder with these files in it. Their names may have folders.
pub(crate) fn folder_with(files: &[(&str, &[u8])]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

/// Imports the first of some files.
#[track_caller]
pub(crate) fn open(importer: Importer, files: &[(&str, &[u8])]) -> Import {
    importer.open(folder_with(files).path().join(files[0].0)).unwrap()
}

/// Each warning must hold its words, in order.
#[track_caller]
pub(crate) fn assert_warnings(import: &Import, words: &[&str]) {
    let warnings = &import.report.warnings;
    let all_fit = warnings.iter().zip(words).all(|(warning, words)| warning.contains(words));
    assert!(all_fit && warnings.len() == words.len(), "wanted {words:?} in {warnings:#?}");
}

pub(crate) fn prop_at(blueprint: &Blueprint, cell: impl Into<CellPos>) -> &str {
    let placed = blueprint.grid().get(cell).prop();
    placed.map_or("", |placed| &blueprint.materials().prop_definition(placed.prop()).name)
}

pub(crate) fn export(blueprint: &Blueprint, format: ExportFormat) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("build");
    Exporter::new(format).save(blueprint, &path).unwrap();
    std::fs::read(path).unwrap()
}

pub(crate) fn material_at(blueprint: &Blueprint, cell: impl Into<CellPos>) -> &str {
    blueprint.materials().name(blueprint.grid().get(cell).material())
}

/// Each block with its materials' names, which compare across lists.
pub(crate) fn spelled(grid: &Grid, materials: &Materials) -> Vec<([i32; 3], Solid, String, String)> {
    let name = |material| materials.name(material).to_owned();
    let spell = |(cell, block): (CellPos, Block)| {
        (cell.to_array(), block.solid(), name(block.material()), name(block.fill()))
    };
    let mut blocks = Vec::from_iter(grid.blocks().map(spell));
    blocks.sort();
    blocks
}

/// The volume of everything solid, in blocks.
pub(crate) fn solid_volume(grid: &Grid) -> f64 {
    let volume = |(_, block): (_, Block)| block.solid_where(|material| material.is_solid()).volume();
    grid.blocks().map(|block| f64::from(volume(block))).sum::<f64>() / 384.0
}

/// Blocks of built-in materials.
pub(crate) fn build(size: [u32; 3], blocks: &[([i32; 3], &str, Shape)]) -> Blueprint {
    let (mut grid, mut materials) = (Grid::new(size), tetravox_materials::builtin());
    for &(cell, material, shape) in blocks {
        grid.set(cell, Block::new(shape, materials.resolve(material).unwrap())).unwrap();
    }
    Blueprint::new(grid, materials).unwrap()
}

/// Any shapes in solid, clear and liquid materials, with some cubes and air among them.
pub(crate) fn jumble(seed: u64, size: [u32; 3]) -> Blueprint {
    let (mut random, materials) = (fastrand::Rng::with_seed(seed), tetravox_materials::builtin());
    let pick =
        |random: &mut fastrand::Rng, names: &[&str]| materials.get(random.choice(names).unwrap()).unwrap();
    let mut grid = Grid::new(size);
    for cell in grid.region().cells() {
        let shape = if random.u8(..8) == 0 {
            Solid::CUBE
        } else {
            Solid::from_id(random.u16(..)).unwrap_or(Solid::HIP)
        };
        let material = pick(&mut random, &["stone", "grass", "glass", "leaves", "lamp", "water"]);
        grid.set(
            cell,
            Block::from_solid(shape, material, pick(&mut random, &["air", "air", "air", "water", "brick"])),
        );
    }
    Blueprint::new(grid, materials).unwrap()
}

pub(crate) fn points(size: [i32; 3]) -> impl Iterator<Item = IVec3> {
    tetravox_chunk::Region::new([0; 3], IVec3::from(size) - 1).cells().map(CellPos::to_ivec3)
}
