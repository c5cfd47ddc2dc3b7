//! Cells a second from a file into a world, for each format at two sizes, ten times apart.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/formats/kit/mod.rs"]
mod kit;

use std::cell::RefCell;
use std::path::Path;
use std::time::Instant;

use glam::IVec3;
use image::ImageFormat;
use serde_json::json;
use tetravox_formats::{Importer, Progress};
use tetravox_terrain::Void;
use tetravox_world::World;

use self::kit::gltf::Gltf;
use self::kit::vox::Vox;
use self::kit::{anvil, images, meshes, nbt};

const RUNS: usize = 3;
const STATES: [&str; 8] = [
    "air",
    "air",
    "stone",
    "bricks",
    "oak_planks",
    "glass",
    "oak_stairs[facing=east,half=bottom]",
    "stone_slab[type=top,waterlogged=true]",
];

/// A file, and how many cells its box has.
type Input = (Vec<u8>, i32);

/// Each cell is drawn at random, which is the worst case for compression and for chunks.
fn states(size: [i32; 3]) -> Vec<&'static str> {
    let mut random = fastrand::Rng::with_seed(1);
    kit::points(size).map(|_| STATES[random.usize(..STATES.len())]).collect()
}

fn minecraft(size: [i32; 3], container: fn([i32; 3], &[&'static str]) -> fastnbt::Value) -> Input {
    (nbt::file(&container(size, &states(size))), size.iter().product())
}

fn vox(models: i32) -> Input {
    let mut random = fastrand::Rng::with_seed(1);
    let voxel = |IVec3 { x, y, z }| [x as u8, y as u8, z as u8, random.u8(1..)];
    let voxels = Vec::from_iter(kit::points([100; 3]).map(voxel));
    let nodes = Vec::from_iter((0..models).map(|model| 1 + 2 * model));
    let place = |vox: Vox, model: i32| {
        let (node, at) = (1 + 2 * model, format!("{} 0 0", 100 * model));
        vox.model([100; 3], &voxels)
            .transform([node, node + 1, 0], &[], &[&[("_t", &at)]])
            .shape(node + 1, model)
    };
    ((0..models).fold(Vox::default().group(0, &nodes), place).file(), models * 1_000_000)
}

fn legacy(size: [i32; 3]) -> Input {
    const BLOCKS: [(u8, u8); 8] = [(0, 0), (0, 0), (1, 0), (45, 0), (5, 0), (20, 0), (53, 0), (44, 8)];
    let mut random = fastrand::Rng::with_seed(1);
    let blocks = Vec::from_iter(kit::points(size).map(|_| BLOCKS[random.usize(..BLOCKS.len())]));
    (nbt::file(&nbt::legacy(size, &blocks)), size.iter().product())
}

fn region(scale: i32) -> Input {
    let random = RefCell::new(fastrand::Rng::with_seed(1));
    let state = |_| STATES[random.borrow_mut().usize(..STATES.len())];
    (anvil::land([0..2 * scale, 0..16], 0..8, state), 2 * scale * 16 * 8 * 16 * 16 * 16)
}

fn wave(x: u32, z: u32) -> f32 {
    0.49 + 0.46 * (x as f32 / 40.0).sin() * (z as f32 / 50.0).cos()
}

fn heightmaps(scale: i32) -> [(&'static str, Input); 5] {
    let size = [128 * scale as u32, 128];
    let image = |format| images::gray(format, size, |x, z| (255.0 * wave(x, z)) as u8);
    let short = |x, z| (65535.0 * wave(x, z)) as u16;
    let raw = (0..size[0] * size[1]).flat_map(|pixel| short(pixel % size[0], pixel / size[0]).to_le_bytes());
    let files = [
        ("png", images::heightmap(size, short)),
        ("tiff", image(ImageFormat::Tiff)),
        ("bmp", image(ImageFormat::Bmp)),
        ("jpg", image(ImageFormat::Jpeg)),
        ("r16", raw.collect()),
    ];
    files.map(|(ending, file)| (ending, (file, 128 * scale * 128 * 64)))
}

/// A ball with triangles of about a block. As glTF it has a texture of noise.
fn meshes(side: i32) -> [(&'static str, Input); 3] {
    let ball = meshes::ball(side as u32);
    let textured = Gltf::new(&ball)
        .attribute("TEXCOORD_0", &ball, |corner| [corner.x, corner.y])
        .image(&images::picture([256; 2], |x, y| [x as u8, y as u8, (x * y) as u8, 255]))
        .material(json!({ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }));
    let files =
        [("stl", meshes::binary_stl(&ball)), ("obj", meshes::obj(&ball).into()), ("glb", textured.binary())];
    files.map(|(ending, file)| (ending, (file, side.pow(3))))
}

/// The import, and the import with its paste, in seconds.
fn measure(importer: &Importer, path: &Path) -> [f64; 2] {
    let run = |_| {
        let mut world = World::new(Void::new()).unwrap();
        let start = Instant::now();
        let import = importer.open(path).unwrap();
        let read = start.elapsed();
        import.blueprint.paste(&mut world, [5, 5, 5], &Progress::new()).unwrap();
        [read, start.elapsed()].map(|time| time.as_secs_f64())
    };
    (0..RUNS).map(run).min_by(|a, b| a[1].total_cmp(&b[1])).unwrap()
}

fn report(importer: &Importer, inputs: impl IntoIterator<Item = (&'static str, Input)>) {
    // `cargo bench --bench import -- glb` measures only that.
    let wanted = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    for (ending, (file, cells)) in
        inputs.into_iter().filter(|(ending, _)| wanted.as_ref().is_none_or(|wanted| wanted == ending))
    {
        let name = format!("build.{ending}");
        let [read, whole] = measure(importer, &kit::folder_with(&[(&name, &file)]).path().join(&name));
        let line = json!({
            "bench": "import",
            "format": ending,
            "cells": cells,
            "read_seconds": read,
            "seconds": whole,
            "cells_per_second": (f64::from(cells) / whole).round(),
        });
        println!("{line}");
    }
}

fn main() {
    for scale in [1, 10] {
        let size = [100 * scale, 100, 100];
        let sponge = minecraft(size, |size, states| nbt::sponge(3, size, states));
        let blueprint = (kit::import(&sponge.0).blueprint.to_bytes().unwrap(), sponge.1);
        let builds = [
            ("vox", vox(scale)),
            ("schem", sponge),
            ("schematic", legacy(size)),
            ("litematic", minecraft(size, nbt::litematic)),
            ("nbt", minecraft([10 * scale, 100, 100], nbt::structure)),
            ("mca", region(scale)),
            ("tvb", blueprint),
        ];
        report(&Importer::new(), builds.into_iter().chain(heightmaps(scale)));
        let side = (100.0 * f64::from(scale).cbrt()) as i32;
        report(&Importer::new().size(side as u32), meshes(side));
    }
}
