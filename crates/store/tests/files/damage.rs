use std::fs;

use fastrand::Rng;
use tetravox_chunk::{Block, CellPos, ChunkPos};
use tetravox_store::{FilePart, Options, check, open, repair};
use tetravox_world::{Workers, World};

use crate::place::{Place, at, put};

const ORIGIN: FilePart = FilePart::Chunk(ChunkPos::new(0, 0, 0));

fn damaged_parts(place: &Place) -> Vec<FilePart> {
    check(&place.path).unwrap().damage.into_iter().map(|damage| damage.part).collect()
}

#[test]
fn a_damaged_chunk_is_named_and_kept_while_the_rest_plays() {
    let place = Place::built();
    place.flip_bit("chunks", "true");
    let (mut world, _) = open(&place.path).unwrap();
    let refusal = world.set([1, 1, 1], Block::AIR).unwrap_err().to_string();
    assert!(refusal.contains("chunk 0,0,0") && refusal.contains("checksum"), "{refusal}");
    put(&mut world, [0, 32, 0], "glass");
    world.save().unwrap();
    assert_eq!([[40, 0, 0], [0, 32, 0]].map(|cell| at(&place.read(), cell)), ["lamp", "glass"]);
    assert_eq!(damaged_parts(&place), [ORIGIN]);
}

#[test]
fn repair_keeps_a_copy_and_gives_up_only_what_is_lost() {
    let place = Place::built();
    assert_eq!(repair(&place.path).unwrap().backup, None);
    for backup in ["world.damaged", "world.damaged-2"] {
        put_brick_and_damage_it(&place);
        let before = fs::read(&place.path).unwrap();
        let report = repair(&place.path).unwrap();
        assert!(report.damage[0].is_lost && report.backup.unwrap().ends_with(backup));
        assert!(fs::read(place.beside(backup)).unwrap() == before);
        assert_eq!(damaged_parts(&place), []);
        assert_eq!([0, 40].map(|x| at(&place.read(), [x, 0, 0])), ["air", "lamp"]);
    }
    assert_eq!(place.names(), ["world", "world.damaged", "world.damaged-2"]);
}

fn put_brick_and_damage_it(place: &Place) {
    let (mut world, _) = open(&place.path).unwrap();
    put(&mut world, [0, 0, 0], "brick");
    world.save().unwrap();
    place.flip_bit("chunks", "true");
}

#[test]
fn a_record_under_another_key_is_damage() {
    let place = Place::built();
    place.sql("UPDATE chunks SET record = (SELECT record FROM chunks ORDER BY key DESC)");
    assert!(at(&place.read(), [0, 0, 0]).contains("checksum"));
    assert_eq!(damaged_parts(&place), [ORIGIN]);
}

#[test]
fn a_chunk_that_has_vanished_is_not_regenerated() {
    let place = Place::built();
    place.sql("DELETE FROM chunks WHERE key = (SELECT min(key) FROM chunks)");
    assert!(at(&place.read(), [0, 0, 0]).contains("it was saved"));
    assert_eq!(damaged_parts(&place), [ORIGIN]);
}

#[test]
fn damage_to_the_generator_or_to_a_column_loses_nothing() {
    let place = Place::built();
    place.flip_bit("meta", "key = 'generator'");
    place.flip_bit("columns", "true");
    let look = |world: World| [[0, 0, 0], [0, 64, 0]].map(|cell| at(&world, cell));
    assert_eq!(look(place.read()), ["brick", "air"]);
    let damage = repair(&place.path).unwrap().damage;
    assert!(damage.len() >= 2 && damage.iter().all(|damage| !damage.is_lost), "{damage:?}");
    assert_eq!((look(place.read()), damaged_parts(&place)), (["brick", "air"].map(String::from), vec![]));
}

#[test]
fn damaged_data_is_an_error_and_not_another_value() {
    let place = Place::built();
    let (mut world, _) = open(&place.path).unwrap();
    world.set_data("score", "1000");
    world.save().unwrap();
    place.flip_bit("data", "true");
    assert!(place.read().data("score").is_err());
    assert_eq!(damaged_parts(&place), [FilePart::Data("score".into())]);
}

/// Enough chunks for each table and index to have pages that point to others.
const CHUNKS: i32 = 600;

fn cell(number: i32) -> [i32; 3] {
    [number % 25 * 32, 0, number / 25 * 32]
}

fn material(number: i32) -> &'static str {
    ["brick", "glass", "#102030"][number as usize % 3]
}

/// How many chunks are unavailable. It panics at one that reads as something else.
fn unavailable(world: &World, context: &str) -> usize {
    let found = (0..CHUNKS).map(|number| (at(world, cell(number)), material(number)));
    let wrong = found.filter(|(found, built)| found != built);
    wrong.inspect(|(found, _)| assert!(found.contains("unavailable"), "{context}: {found}")).count()
}

#[test]
fn no_flipped_bit_anywhere_in_the_file_turns_into_other_blocks() {
    let place = Place::built();
    let (mut world, _) = open(&place.path).unwrap();
    for number in 0..CHUNKS {
        let material = world.material(material(number)).unwrap();
        world.fill(CellPos::from(cell(number)).chunk().region(), material).unwrap();
    }
    world.save().unwrap();
    drop(world);

    let (sound, workers) = (fs::read(&place.path).unwrap(), Workers::new(1).unwrap());
    // A page's first bytes steer the search for every row under it, so they get more than their share.
    let in_use = Vec::from_iter((0..sound.len()).filter(|&offset| sound[offset] != 0));
    let (mut random, mut noticed) = (Rng::with_seed(5), 0);
    for flip in 0..150 {
        let anywhere = *random.choice(&in_use).unwrap();
        let offset = if flip % 3 == 0 { anywhere / 8192 * 8192 + random.usize(..16) } else { anywhere };
        let mut bytes = sound.clone();
        bytes[offset] ^= 1 << random.u8(..8);
        fs::write(&place.path, bytes).unwrap();
        let context = format!("flip {flip} at byte {offset}");
        let Ok((world, file)) = Options::new().workers(workers.clone()).open_read_only(&place.path) else {
            continue;
        };
        let missing = unavailable(&world, &context);
        drop((world, file));
        let report = check(&place.path).unwrap();
        assert!(missing == 0 || !report.damage.is_empty(), "{context}");
        if missing > 0 {
            noticed += 1;
            assert_repairs(&place, &context);
        }
    }
    assert!(noticed > 30, "only {noticed} flips met a chunk");
}

/// After a repair, a chunk is as it was built unless it was reported as lost.
fn assert_repairs(place: &Place, context: &str) {
    let report = repair(&place.path).unwrap();
    fs::remove_file(report.backup.unwrap()).unwrap();
    assert_eq!(damaged_parts(place), [], "{context}");
    let world = place.read();
    for number in (0..CHUNKS).filter(|&number| at(&world, cell(number)) != material(number)) {
        let part = FilePart::Chunk(CellPos::from(cell(number)).chunk());
        assert!(
            report.damage.iter().any(|damage| damage.part == part && damage.is_lost),
            "{context}: {part}"
        );
    }
}
