//! Damage to a world's file, or to one of its records. It is refused, or can be read and is sound after a repair.
#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use tetravox::prelude::*;
use tetravox::store::{self, Options};
use tetravox::world::Workers;
use tetravox_fuzz::{WORLDS, folder, records, spliced};

const TABLES: [&str; 5] = ["chunks", "columns", "materials", "meta", "data"];

/// For each world and table, the keys and the unpacked records.
type Records = Vec<(Vec<u8>, Vec<u8>)>;
static SOUND: LazyLock<[[Records; 5]; 2]> =
    LazyLock::new(|| WORLDS.map(|world| TABLES.map(|table| records(world, table))));

fn replace_record(path: &Path, table: &str, key: &[u8], sections: &[u8]) -> rusqlite::Result<usize> {
    let frame = zstd::bulk::compress(sections, 1).unwrap();
    let checksum = crc32fast::hash(&[table.as_bytes(), key, &frame].concat());
    let record = [&checksum.to_le_bytes()[..], &frame].concat();
    let update = format!("UPDATE {table} SET record = ? WHERE CAST(key AS BLOB) = ?");
    rusqlite::Connection::open(path)?.execute(&update, (record, key))
}

/// Each input takes one of these ways, since all of them together are slow.
fn use_world(path: &Path, way: u8) {
    let open = || Options::new().workers(Workers::without_threads(Duration::ZERO)).open(path).ok();
    match way % 8 {
        0 => drop(store::info(path)),
        1 => drop(open().map(|(mut world, _)| world.set([0, 0, 0], Block::AIR).and_then(|_| world.save()))),
        2 => assert!(store::repair(path).is_err() || store::check(path).unwrap().damage.is_empty()),
        3 => open().into_iter().for_each(|(world, _)| {
            world.data_keys("").into_iter().flatten().for_each(|key| drop(world.data(&key)))
        }),
        _ => drop(open().map(|(world, _)| world.read_block([0, 0, 0]))),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [target, row, edits @ ..] = input else { return };
    let (world, table) = (usize::from(target >> 3 & 1), usize::from(target % 8));
    let scratch = tempfile::tempdir_in(folder()).unwrap();
    let path = scratch.path().join("world");
    match SOUND[world].get(table) {
        Some(rows) => {
            let (key, sections) = &rows[usize::from(*row) % rows.len()];
            std::fs::write(&path, WORLDS[world]).unwrap();
            assert_eq!(replace_record(&path, TABLES[table], key, &spliced(sections, edits)), Ok(1));
        }
        None => std::fs::write(&path, spliced(WORLDS[world], edits)).unwrap(),
    }
    use_world(&path, target >> 4);
});
