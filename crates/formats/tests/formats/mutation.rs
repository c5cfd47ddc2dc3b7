//! Seeded damage to a file of each format: the outcome is an error or a sound build, never a panic.

use std::io::Read;

use fastrand::Rng;
use tetravox_formats::{BlockTable, Importer};

use crate::kit::images::heightmap;
use crate::kit::meshes::{ball, binary_stl, obj, text_stl};
use crate::kit::nbt::{file, gzip, litematic, plain, sponge, structure};
use crate::kit::vox::chest;

const STATES: [&str; 4] = ["air", "oak_stairs[facing=east,waterlogged=true]", "snow[layers=3]", "poppy"];
const ROUNDS: u64 = 1500;

pub(crate) fn specimens() -> Vec<(&'static str, Vec<u8>)> {
    vec![
        ("vox", chest().file()),
        ("sponge 2", plain(&sponge(2, [2, 1, 2], &STATES))),
        ("sponge 3", plain(&sponge(3, [2, 1, 2], &STATES))),
        ("gzipped sponge", file(&sponge(3, [2, 1, 2], &STATES))),
        ("litematic", plain(&litematic([2, -1, 2], &STATES))),
        ("structure", plain(&structure([2, 1, 2], &STATES))),
        ("png", heightmap([5, 4], |x, z| (x * z * 4000) as u16)),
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
        let start = random.usize(..file.len());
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
        _ => mutated(file, random),
    }
}

#[test]
fn no_damage_makes_a_reader_panic_or_miscount() {
    let importer = Importer::new().size(4).height(4).keep_parts();
    for (name, file) in specimens() {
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
