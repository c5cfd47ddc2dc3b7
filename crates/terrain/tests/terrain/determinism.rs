use tetravox_chunk::{CellPos, Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_terrain::{Dice, Hills, Preset};
use tetravox_world::Generator;

use crate::sample::{Sample, bound};

/// FNV-1a over shape IDs and material names, which are what a save holds.
fn hash(chunks: impl Iterator<Item = Chunk>, materials: &Materials) -> u64 {
    let add = |hash: u64, value: u64| (hash ^ value).wrapping_mul(0x100_0000_01b3);
    let names: Vec<u64> =
        materials.iter().map(|(_, known)| known.name.bytes().map(u64::from).fold(0, add)).collect();
    chunks.fold(0xcbf2_9ce4_8422_2325, |hash, chunk| {
        let parts = chunk.blocks().map(|block| {
            [block.shape().id().into(), names[block.material().index()], names[block.fill().index()]]
        });
        parts.flatten().fold(hash, add)
    })
}

/// A failure means that saved worlds would change: give the new land a new version.
#[test]
fn each_version_gives_the_same_blocks_for_ever() {
    let edge = CellPos::LIMIT / 32;
    let known = [
        (Hills::new(1), ColumnPos::new(-4, -5), 8),
        (Hills::new(1).cubes(), ColumnPos::new(-2, -4), 3),
        (Hills::new(u64::MAX), ColumnPos::new(edge - 2, -edge), 3),
    ];
    let hashes = known.map(|(hills, first, side)| {
        let sample = Sample::new(hills, first, side);
        format!(
            "{:016x}",
            hash(sample.region.chunks().map(|at| sample.chunks[&at].clone()), &sample.materials)
        )
    });
    assert_eq!(hashes, ["b4a205dda8e3c5d8", "c8c089fd3ebe9a52", "c6cd1d7cfc3a9bef"]);
}

/// Single columns far apart, so that every kind of land is among them, and the other presets.
#[test]
fn every_preset_and_kind_of_land_gives_the_same_blocks_for_ever() {
    let hash_of = |preset: Preset, spacing: i32| {
        let (generator, materials) = bound(preset.generator(0));
        let columns =
            (0..144).map(|index| ColumnPos::new((index % 12 - 6) * spacing, (index / 12 - 6) * spacing));
        let positions = columns.flat_map(|column| (-3..=7).map(move |y| column.chunk(y)));
        let chunks = positions.map(|position| generator.generate(position).unwrap());
        format!("{:016x}", hash(chunks.filter(|chunk| *chunk != Chunk::AIR), &materials))
    };
    assert_eq!(
        [hash_of(Preset::Hills, 13), hash_of(Preset::Gallery, 1), hash_of(Preset::Flat, 99)],
        ["de85db52e5660c0f", "ed25d6a8664994dd", "7da6cd8948d66325"]
    );
}

#[test]
fn order_and_threads_do_not_matter() {
    // More columns than the generator keeps, so that some are made twice.
    Sample::new(Hills::new(5), ColumnPos::new(-5, -8), 11).assert_made_again_in_any_order(Hills::new(5));
}

#[test]
fn the_land_does_not_repeat_and_every_bit_of_the_seed_counts() {
    let profile = |hills: &Hills, from: f64| -> Vec<u64> {
        (0..8).map(|step| hills.height_at(from + f64::from(step) * 97.0, 5000.0).to_bits()).collect()
    };
    let hills = Hills::new(0);
    let places = (8..30).flat_map(|bit| [1.0, -1.0].map(|sign| profile(&hills, sign * f64::from(1 << bit))));
    let seeds = (0..64).step_by(7).map(|bit| profile(&Hills::new(1 << bit), 256.0));
    let mut seen = std::collections::HashSet::new();
    assert!(places.chain(seeds).all(|profile| seen.insert(profile)));
}

#[test]
fn places_outside_the_world_are_harmless() {
    let (hills, _) = bound(Hills::new(9));
    for far in [i32::MIN, i32::MAX] {
        assert_eq!(hills.generate(ChunkPos::new(far, 0, far)).unwrap(), Chunk::AIR);
        assert!(hills.generate(ChunkPos::new(0, far, 0)).unwrap().as_uniform().is_some());
        assert!(!hills.skyline(ColumnPos::new(far, far)).is_empty());
    }
    for far in [f64::NAN, f64::INFINITY, -1e300] {
        assert!(hills.height_at(far, far).is_finite());
        assert_eq!(Dice::new(1).noise(9.0, 3).at([0.5, far].into()), 0.0);
    }
}
