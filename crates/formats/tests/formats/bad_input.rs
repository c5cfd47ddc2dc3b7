use fastnbt::{ByteArray, nbt};
use tetravox_formats::{FormatError, Importer, Progress};

use crate::kit::images::heightmap;
use crate::kit::meshes::{ball, binary_stl, cuboid, obj};
use crate::kit::nbt::{file, gzip, plain, region, sponge, structure, with};
use crate::kit::vox::{Vox, integers};
use crate::kit::{anvil, assert_refused};
use crate::mutation::specimens;

fn voxel() -> Vox {
    Vox::default().model([1; 3], &[[0, 0, 0, 1]])
}

#[test]
fn a_truncated_file_is_refused_wherever_it_is_cut() {
    // An OBJ file has no end to miss.
    for (name, file) in specimens().into_iter().filter(|(name, _)| *name != "obj") {
        // A cut through what follows the last pixel or block loses nothing.
        let whole = Importer::new().size(4).read(&file).unwrap().blueprint;
        for length in 0..file.len() {
            if let Ok(found) = Importer::new().size(4).read(&file[..length]) {
                assert_eq!(found.blueprint.grid(), whole.grid(), "{name} cut to {length}");
            }
        }
        if name != "region" {
            assert_refused(&file[..file.len() * 2 / 3], "damaged");
        }
    }
}

#[test]
fn scene_graphs_that_loop_explode_or_dangle_are_refused() {
    assert_refused(&voxel().transform([0, 1, -1], &[], &[&[]]).group(1, &[0]).file(), "cycle");
    assert_refused(&voxel().transform([0, 5, -1], &[], &[&[]]).file(), "lacks node 5");
    assert_refused(&voxel().shape(0, 3).file(), "lacks model 3");
    assert_refused(
        &voxel().transform([0, 1, -1], &[], &[&[("_r", "0")]]).shape(1, 0).file(),
        "not a rotation",
    );
    let chain =
        |length, fan| (0..length).fold(voxel().shape(length, 0), |vox, id| vox.group(id, &vec![id + 1; fan]));
    assert_refused(&chain(60, 2).file(), "nodes or tags");
    assert_refused(&chain(50_000, 1).file(), "levels of nesting");

    let heavy = Vox::default().model([1; 3], &vec![[0, 0, 0, 1]; 100_000]).group(0, &[1; 2000]).shape(1, 0);
    assert_refused(&heavy.file(), "cells");
    let far = voxel().group(0, &[1, 2]).transform([1, 2, 0], &[], &[&[("_t", "2147483647 0 0")]]).shape(2, 0);
    assert_refused(&far.file(), "along a side");
}

#[test]
fn sizes_that_lie_are_refused() {
    assert_refused(&Vox::default().model([1 << 30; 3], &[]).file(), "claims a size");
    assert_refused(&Vox::default().model([2; 3], &[[0, 2, 0, 1]]).file(), "outside its model");
    assert_refused(
        &voxel().chunk(b"SIZE", &[integers(&[1; 3])]).chunk(b"XYZI", &[integers(&[i32::MAX])]).file(),
        "too short",
    );
    for size in [[1, 1, 1], [3, 1, 1], [500; 3]] {
        assert_refused(&file(&sponge(3, size, &["stone"; 2])), "do not match");
    }
    assert_refused(&file(&sponge(2, [65_535; 3], &["stone"])), "limit is 134217728 cells");
    let regions = |size| file(&nbt!({ "Regions": { "a": region([0; 3], size, &["stone"]) } }));
    assert_refused(&regions([400; 3]), "longs");
    assert_refused(&regions([i32::MIN; 3]), "cells");
    assert_refused(
        &file(&with(structure([2, 1, 1], &["stone"; 2]), "size", nbt!([1, 1, 1]))),
        "outside its size",
    );
    assert_refused(
        &file(&with(sponge(2, [1; 3], &["stone"]), "BlockData", nbt!(ByteArray::new(vec![9])))),
        "entry 9",
    );

    let mut stl = binary_stl(&ball(4));
    stl[80..84].fill(0xff);
    assert_refused(&stl, "claims 4294967295 triangles");
    assert_refused(b"v 0 0 0\nf 1 1 2\n", "line 2: a face refers to vertex \"2\"");
    assert_refused(b"v 0 nan 0\n", "line 1: \"nan\" is not a coordinate");
}

#[test]
fn large_settings_and_images_are_refused_before_the_work() {
    let mut image = heightmap([1, 1], |_, _| 0);
    assert!(matches!(Importer::new().height(u32::MAX).read(&image), Err(FormatError::TooLarge { .. })));
    image[16..24].copy_from_slice(&[0, 1, 0, 0, 0, 1, 0, 0]);
    let checksum = crc32fast::hash(&image[12..29]);
    image[29..33].copy_from_slice(&checksum.to_be_bytes());
    assert_refused(&image, "bytes of pixels");
    let cube = obj(&cuboid([0.0; 3], [1.0; 3]));
    assert!(matches!(Importer::new().size(513).read(cube.as_bytes()), Err(FormatError::TooLarge { .. })));
}

#[test]
fn bombs_and_deep_nesting_are_refused() {
    let tag = |kind: u8, payload: &[u8]| gzip(&[&[10, 0, 0, kind, 0, 1, b'a'], payload].concat());
    assert_refused(&tag(12, &i32::MAX.to_be_bytes()), "bytes after decompression");
    assert_refused(&tag(9, &[&[10, 0, 64, 0, 0], &vec![0; 1 << 22][..]].concat()), "nodes or tags");
    assert_refused(&tag(9, &[9, 0, 0, 0, 1].repeat(100_000)), "levels of nesting");
    let ignored = [b"\x0a\0\0\x0a\0\x08Metadata".as_slice(), &[10, 0, 0].repeat(100_000)].concat();
    assert_refused(&ignored, "levels of nesting");
    assert_refused(&anvil::region([([0, 0], anvil::Stored::Zlib, vec![10; 70 << 20])]), "bytes in a chunk");
    let crowd = format!(r#"{{"asset":{{"version":"2.0"}},"nodes":[{}{{}}]}}"#, "{},".repeat(3_000_000));
    assert_refused(crowd.as_bytes(), "too large");
}

#[test]
fn related_formats_are_named() {
    let mut newer = crate::blueprints::showpiece().to_bytes().unwrap();
    newer[8] = 3;
    for (file, name) in [
        (voxel().chunk(b"TDCZ", &[vec![0; 20]]).file(), "Teardown"),
        (b"MTSM\0\x04".into(), "Luanti"),
        (b"Kaydara FBX Binary  \0".into(), "FBX"),
        (b"; FBX 7.4.0 project file\n".into(), "FBX"),
        (b"\x0a\0\0\0\x20\x0b\0\0\x0a\0\0\x08".into(), "Bedrock"),
        (br#"{"asset":{"version":"1.0"},"meshes":{}}"#.into(), "glTF 1.0"),
        (
            br#"{"asset":{"version":"2.0"},"extensionsRequired":["KHR_draco_mesh_compression"]}"#.into(),
            "Draco",
        ),
        (b"\x0a\0\0\x03\x0e\0format_version\x01\0\0\0".into(), "Bedrock .mcstructure"),
        (file(&sponge(4, [1; 3], &["stone"])), "version 4"),
        (plain(&nbt!({ "Data": { "LevelName": "home" } })), "level.dat"),
        (gzip(&voxel().file()), "gzip archive"),
        (b"\x01\x01\0\0\0\0\0\0".into(), "Qubicle"),
        (b"RIFF\0\0\0\0WEBP".into(), "WebP"),
        (b"ply\nformat ascii 1.0\n".into(), "PLY"),
        (newer, "blueprint of version 3"),
    ] {
        assert_refused(&file, name);
        assert_refused(&file, "not supported");
    }
    assert_refused(b"Dear diary", "no known format");
    assert_refused(&[0; 4000], "no known format");
}

#[test]
fn every_reader_shows_progress_and_can_be_cancelled() {
    for (name, file) in specimens() {
        let progress = Progress::new();
        let importer = Importer::new().size(6).progress(progress.clone());
        importer.read(&file).unwrap();
        assert!(!progress.stage().is_empty() && progress.fraction() == 1.0, "{name}");
        progress.cancel();
        assert!(matches!(importer.read(&file), Err(FormatError::Cancelled)), "{name}");
    }
}
