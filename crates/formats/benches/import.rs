//! Cells a second from a file's bytes into a world, for each format at two sizes, ten times apart.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/formats/kit/mod.rs"]
mod kit;

use std::time::Instant;

use glam::IVec3;
use serde_json::json;
use tetravox_formats::{Importer, Progress};
use tetravox_terrain::Void;
use tetravox_world::World;

use self::kit::vox::Vox;
use self::kit::{images, meshes, nbt};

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

fn heightmap(scale: i32) -> Input {
    let sample =
        |x: u32, z: u32| (32_000.0 + 30_000.0 * (x as f32 / 40.0).sin() * (z as f32 / 50.0).cos()) as u16;
    (images::heightmap([128 * scale as u32, 128], sample), 128 * scale * 128 * 64)
}

/// The import, and the import with its paste, in seconds.
fn measure(importer: &Importer, file: &[u8]) -> [f64; 2] {
    let run = |_| {
        let mut world = World::new(Void::new()).unwrap();
        let start = Instant::now();
        let import = importer.read(file).unwrap();
        let read = start.elapsed();
        import.blueprint.paste(&mut world, [5, 5, 5], &Progress::new()).unwrap();
        [read, start.elapsed()].map(|time| time.as_secs_f64())
    };
    (0..RUNS).map(run).min_by(|a, b| a[1].total_cmp(&b[1])).unwrap()
}

fn main() {
    for scale in [1, 10] {
        let size = [100 * scale, 100, 100];
        let side = (100.0 * f64::from(scale).cbrt()) as i32;
        let sponge = minecraft(size, |size, states| nbt::sponge(3, size, states));
        let blueprint = (kit::import(&sponge.0).blueprint.to_bytes().unwrap(), sponge.1);
        let inputs = [
            ("vox", vox(scale)),
            ("schem", sponge),
            ("litematic", minecraft(size, nbt::litematic)),
            ("structure", minecraft([10 * scale, 100, 100], nbt::structure)),
            ("heightmap", heightmap(scale)),
            ("stl", (meshes::binary_stl(&meshes::ball(side as u32)), side.pow(3))),
            ("blueprint", blueprint),
        ];
        for (format, (file, cells)) in inputs {
            let [read, whole] = measure(&Importer::new().size(side as u32), &file);
            let line = json!({
                "bench": "import",
                "format": format,
                "cells": cells,
                "read_seconds": read,
                "seconds": whole,
                "cells_per_second": (f64::from(cells) / whole).round(),
            });
            println!("{line}");
        }
    }
}
