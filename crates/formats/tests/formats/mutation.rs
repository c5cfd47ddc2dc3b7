//! Seeded damage to a file of each format: the outcome is an error or a sound build, never a panic.

use std::io::Read;

use fastrand::Rng;
use glam::IVec3;
use image::ImageFormat;
use tetravox_formats::{BlockTable, Importer};

use crate::kit::anvil::{self, Stored};
use crate::kit::images::{gray, heightmap, survey};
use crate::kit::meshes::{ball, binary_stl, obj, text_stl};
use crate::kit::nbt::{file, gzip, legacy, litematic, plain, sponge, structure};
use crate::kit::vox::chest;
use crate::kit::{folder_with, gltf};

const STATES: [&str; 4] = ["air", "oak_stairs[facing=east,waterlogged=true]", "snow[layers=3]", "barrier"];
const ROUNDS: u64 = 1500;

fn sparse_chunk(cell: IVec3) -> &'static str {
    if cell.max_element() < 2 { STATES[cell.element_sum() as usize] } else { "air" }
}

pub(crate) fn specimens() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("vox", chest().file()),
        ("sponge 2", plain(&sponge(2, [2, 1, 2], &STATES))),
        ("sponge 3", plain(&sponge(3, [2, 1, 2], &STATES))),
        ("gzipped sponge", file(&sponge(3, [2, 1, 2], &STATES))),
        ("litematic", plain(&litematic([2, -1, 2], &STATES))),
        ("structure", plain(&structure([2, 1, 2], &STATES))),
        ("png", heightmap([5, 4], |x, z| (x * z * 4000) as u16)),
        ("bmp", gray(ImageFormat::Bmp, [5, 4], |x, z| (x * z * 20) as u8)),
        ("tiff", gray(ImageFormat::Tiff, [5, 4], |x, z| (x * z * 20) as u8)),
        ("survey", survey([5, 4], |x, z| (x * z) as f32)),
        ("jpeg", gray(ImageFormat::Jpeg, [5, 4], |x, z| (x * z * 20) as u8)),
        ("legacy", plain(&legacy([2, 2, 1], &[(53, 1), (64, 0), (26, 8), (64, 9)]))),
        (
            "region",
            anvil::region([([0, 0], Stored::Plain, plain(&anvil::chunk([0, 0], 0..1, sparse_chunk)))]),
        ),
        ("glb", gltf::showpiece().binary()),
        ("gltf", gltf::showpiece().embedded()),
        ("obj", obj(&ball(2)).into()),
        ("text stl", text_stl(&ball(2)).into()),
        ("binary stl", binary_stl(&ball(2))),
        ("blueprint", crate::blueprints::showpiece().to_bytes().unwrap()),
    ]
}

fn mutated(file: &[u8], random: &mut Rng) -> Vec<u8> {
    const EXTREMES: [[u8; 4]; 5] = [[0; 4], [255; 4], [127, 255, 255, 255], [255, 255, 255, 127], *b"9e30"];
    let mut file = file.to_vec();
    for _ in 0..random.usize(1..4) {
        let Some(start) = random.choice(0..file.len()) else { break };
        let end = file.len().min(start + random.usize(1..12));
        match random.u8(..6) {
            0 | 1 => file[start] ^= 1 << random.u8(..8),
            2 => file[start] = random.u8(..),
            3 => file[start..]
                .iter_mut()
                .zip(random.choice(EXTREMES).unwrap())
                .for_each(|(old, new)| *old = new),
            4 => drop(file.drain(start..end)),
            _ => drop(file.splice(start..start, file[start..end].to_vec())),
        }
    }
    file
}

/// Damage goes under the checksums, which would otherwise be all that is tested.
fn damaged(name: &str, file: &[u8], random: &mut Rng) -> Vec<u8> {
    match name {
        "blueprint" if random.u8(..8) > 0 => {
            let start = 28 + u32::from_le_bytes(file[24..].as_chunks().0[0]) as usize;
            let mut body = Vec::new();
            flate2::read::GzDecoder::new(&file[start..]).read_to_end(&mut body).unwrap();
            let file = [&file[..start], &gzip(&mutated(&body, random))].concat();
            [&file[..], &crc32fast::hash(&file).to_le_bytes()].concat()
        }
        "png" if random.bool() => {
            let header = mutated(&file[16..29], random);
            let chunk = [b"IHDR", &header[..]].concat();
            [&file[..12], &chunk, &crc32fast::hash(&chunk).to_be_bytes(), &file[33..]].concat()
        }
        // Most of a region is its empty table, and then the indices of its cells.
        "region" if random.bool() => {
            [&file[..8192], &mutated(&file[8192..8192 + 200], random), &file[8192 + 200..]].concat()
        }
        "region" => [&file[..file.len() - 400], &mutated(&file[file.len() - 400..], random)].concat(),
        // A digit for a digit leaves the JSON sound, and changes what it says.
        "gltf" if random.u8(..4) > 0 => {
            let mut file = file.to_vec();
            let digits = Vec::from_iter(
                (0..file.len())
                    .filter(|&at| file[at].is_ascii_digit() && !file[at - 1].is_ascii_alphabetic()),
            );
            (0..random.usize(1..4))
                .for_each(|_| file[digits[random.usize(..digits.len())]] = random.u8(b'0'..=b'9'));
            file
        }
        _ => mutated(file, random),
    }
}

#[test]
fn no_damage_makes_a_reader_panic_or_miscount() {
    let importer = Importer::new().size(4).height(4).keep_parts();
    // `scripts/fuzz` starts from these.
    let kept = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("specimens");
    std::fs::create_dir_all(&kept).unwrap();
    for (name, file) in specimens() {
        std::fs::write(kept.join(name), &file).unwrap();
        let mut refused = 0;
        for seed in 0..ROUNDS {
            let file = damaged(name, &file, &mut Rng::with_seed(seed));
            let outcome = std::panic::catch_unwind(|| importer.read(&file).ok());
            let Some(found) = outcome.unwrap_or_else(|_| panic!("{name}, seed {seed}")) else {
                refused += 1;
                continue;
            };
            let report = found.report;
            assert_eq!(
                report.read,
                report.placed + report.skipped.values().sum::<u64>(),
                "{name}, seed {seed}"
            );
            assert_eq!(report.placed, found.blueprint.grid().blocks().count() as u64, "{name}, seed {seed}");
        }
        assert!((1..ROUNDS).contains(&refused), "{name}: {refused} refused");
    }
}

#[test]
fn no_damage_to_a_raw_map_or_to_a_file_that_a_mesh_names_makes_a_panic() {
    let mesh = b"mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0 1 0 0\nv 0 1 1\nv 1 1 0\nvt 0 0\nvt 1 .5\nf 1/1 2/2 3/2 4/1\n";
    let library = b"newmtl a\nKd 1 .5 0\nKe 1 1 1\nd .5\nmap_Kd -s 2 2 1 -clamp on a.tga\nmap_d -o 1 a.tga\n";
    let (texture, raw) = (gray(ImageFormat::Tga, [4, 4], |x, y| (x * y * 28) as u8), Vec::from_iter(0..144));
    let mut warned = 0;
    for seed in 0..ROUNDS / 5 {
        let random = &mut Rng::with_seed(seed);
        let [library, texture, raw] = [&library[..], &texture, &raw].map(|file| mutated(file, random));
        let folder =
            folder_with(&[("a.obj", mesh), ("a.mtl", &library), ("a.tga", &texture), ("a.raw", &raw)]);
        let importer = Importer::new().size(4).height(4);
        warned += u64::from(!importer.open(folder.path().join("a.obj")).unwrap().report.warnings.is_empty());
        assert!(
            importer.open(folder.path().join("a.raw")).map_or(true, |map| map.report.placed > 0),
            "seed {seed}"
        );
    }
    assert!((1..ROUNDS / 5).contains(&warned));
}

#[test]
fn no_damage_makes_the_block_table_panic() {
    let text = b"[materials]\nglow_ff8000_9 = ['*o*[a=b]', 'oak_*']\nglass_10203040 = ['snow']\n\
                 [shapes]\n'x1+2f/y4/z4' = ['p*']";
    let build = file(&sponge(2, [2, 1, 2], &STATES));
    let survives = |seed: &u64| {
        let table = BlockTable::builtin()
            .extended(&String::from_utf8_lossy(&mutated(text, &mut Rng::with_seed(*seed))));
        table.and_then(|table| Importer::new().block_table(table).read(&build)).is_ok()
    };
    assert!((1..ROUNDS as usize).contains(&(0..ROUNDS).filter(survives).count()));
}
