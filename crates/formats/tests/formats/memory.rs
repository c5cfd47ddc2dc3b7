//! Large files are read and pasted within 300 MB.
#![cfg(target_os = "linux")]

use std::process::Command;

use image::ImageFormat;
use tetravox_formats::{Importer, Progress};
use tetravox_terrain::Void;
use tetravox_world::World;

use crate::kit::anvil::{self, Stored};
use crate::kit::gltf::showpiece;
use crate::kit::nbt::{file, legacy, plain};
use crate::kit::{folder_with, images};

const MOST_KILOBYTES: u64 = 300_000_000 / 1024;
const FILE_VARIABLE: &str = "TETRAVOX_CAPPED_IMPORT";

/// Runs the calling test again in a process of its own, under the cap. That one imports the file.
#[track_caller]
fn assert_fits(name: &str, write: impl FnOnce() -> Vec<u8>, importer: Importer, size: [u32; 3]) {
    if let Some(path) = std::env::var_os(FILE_VARIABLE) {
        let found = importer.open(path).unwrap();
        found.blueprint.paste(&mut World::new(Void::new()).unwrap(), [3, 0, 5], &Progress::new()).unwrap();
        return assert_eq!(found.report.size, size);
    }
    let folder = folder_with(&[(name, &write())]);
    let mut capped = Command::new("sh");
    capped.args(["-c", &format!(r#"ulimit -d {MOST_KILOBYTES}; exec "$0" --exact "$1""#)]);
    capped.arg(std::env::current_exe().unwrap()).arg(std::thread::current().name().unwrap());
    let output = capped.env(FILE_VARIABLE, folder.path().join(name)).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("ok. 1 passed"), "{output:?}");
}

#[test]
fn a_whole_region() {
    let write = || {
        let ores = |cell: glam::IVec3| {
            ["coal_ore", "dirt", "gravel", "water"]
                .get((cell.dot([5, 11, 17].into()) & 63) as usize)
                .unwrap_or(&"stone")
        };
        let chunk = plain(&anvil::chunk([0, 0], -4..5, ores));
        anvil::region((0..1024).map(|slot| ([slot % 32, slot / 32], Stored::Zlib, chunk.clone())))
    };
    assert_fits("r.0.0.mca", write, Importer::new(), [512, 144, 512]);
}

#[test]
fn a_heightmap_of_36_million_pixels() {
    let write = || images::gray(ImageFormat::Png, [6000; 2], |x, _| (x / 24) as u8);
    assert_fits("a.png", write, Importer::new().size(256).height(8), [256, 8, 256]);
}

#[test]
fn a_textured_mesh_of_17_million_cells() {
    assert_fits("a.glb", || showpiece().binary(), Importer::new().size(256), [256; 3]);
}

#[test]
fn an_old_schematic_of_17_million_cells() {
    assert_fits("a.schematic", || file(&legacy([256; 3], &vec![(1, 0); 1 << 24])), Importer::new(), [256; 3]);
}
