//! Damage to a world: to the file itself, or under the compression and checksum of one record.
#![no_main]

use std::path::Path;

use tetravox_fuzz::{WORLD, spliced};

const TABLES: [&str; 5] = ["chunks", "columns", "materials", "meta", "data"];

fn damage_record(path: &Path, table: &str, row: u8, input: &[u8]) -> rusqlite::Result<()> {
    let database = rusqlite::Connection::open(path)?;
    let chosen = format!("rowid = 1 + {row} % (SELECT max(rowid) FROM {table})");
    let query = format!("SELECT CAST(key AS BLOB), record FROM {table} WHERE {chosen}");
    let (key, record): (Vec<u8>, Vec<u8>) = database.query_row(&query, [], |row| row.try_into())?;
    let sections = zstd::decode_all(&record[4..]).unwrap();
    let frame = zstd::bulk::compress(&spliced(&sections, input), 1).unwrap();
    let checksum = crc32fast::hash(&[table.as_bytes(), &key, &frame].concat());
    let record = [&checksum.to_le_bytes()[..], &frame].concat();
    database.execute(&format!("UPDATE {table} SET record = ? WHERE {chosen}"), [record]).map(drop)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [target, row, input @ ..] = input else { return };
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world");
    match TABLES.get(usize::from(target % 8)) {
        Some(table) => {
            std::fs::write(&path, WORLD).unwrap();
            damage_record(&path, table, *row, input).unwrap();
        }
        None => std::fs::write(&path, spliced(WORLD, input)).unwrap(),
    }
    tetravox_fuzz::use_world(&path);
});
