//! What the targets in `bin` share. `scripts/fuzz` runs them.

use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use tempfile::TempDir;
use tetravox::formats::{Blueprint, FormatError, Import, Importer};
use tetravox::prelude::*;
use tetravox::world::{Progress, Workers};

/// A world of each release, with every kind of record.
pub const WORLDS: [&[u8]; 2] = [
    include_bytes!("../../tests/saves/format-1.tvx"),
    include_bytes!("../../tests/release2/files/world.tvx"),
];

/// The built-in materials.
pub static MATERIALS: LazyLock<Materials> = LazyLock::new(tetravox::materials::builtin);

/// One folder for a whole run, with a folder `props` in it.
pub fn folder() -> &'static Path {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        std::fs::create_dir(folder.path().join("props")).unwrap();
        folder
    });
    FOLDER.path()
}

/// A world that does all of its work on the caller's thread.
pub fn world(generator: impl Generator) -> World {
    let builder = World::builder(generator).materials(MATERIALS.clone());
    builder.workers(Workers::without_threads(Duration::ZERO)).build().unwrap()
}

/// Has large work end at once, while small work is done.
pub fn without_large_work(world: &mut World, work: impl FnOnce(&mut World)) {
    let cancelled = Progress::new();
    cancelled.cancel();
    world.with_progress(&cancelled, work);
}

/// The unpacked records of a table, from a world's bytes, each with its key.
pub fn records(world: &[u8], table: &str) -> Vec<(Vec<u8>, Vec<u8>)> {
    let path = folder().join("sound");
    std::fs::write(&path, world).unwrap();
    let database = rusqlite::Connection::open(path).unwrap();
    let mut query = database.prepare(&format!("SELECT CAST(key AS BLOB), record FROM {table}")).unwrap();
    let rows = query.query_map([], |row| <(Vec<u8>, Vec<u8>)>::try_from(row)).unwrap().map(Result::unwrap);
    rows.map(|(key, record)| (key, zstd::decode_all(&record[4..]).unwrap())).collect()
}

/// What a gzip stream holds, without any bytes that follow it.
pub fn gunzipped(packed: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut plain).unwrap();
    plain
}

/// Edits sound bytes by pieces of the input: each a place, how many bytes go, how many come, and those bytes.
/// This gets the fuzzer under checksums and compression.
pub fn spliced(sound: &[u8], mut input: &[u8]) -> Vec<u8> {
    let mut bytes = sound.to_vec();
    while let [low, high, going, coming, rest @ ..] = input {
        let start = usize::from(u16::from_le_bytes([*low, *high])) % (bytes.len() + 1);
        let end = bytes.len().min(start + usize::from(going % 16));
        let new;
        (new, input) = rest.split_at(rest.len().min(usize::from(coming % 16)));
        bytes.splice(start..end, new.iter().copied());
    }
    bytes
}

/// An input is refused, or gives a build that its report counts and that a blueprint keeps.
pub fn check_import(input: &[u8], read: impl FnOnce(&Importer) -> Result<Import, FormatError>) {
    static IMPORTER: LazyLock<Importer> = LazyLock::new(|| Importer::new().size(4).height(4).keep_parts());
    let Ok(found) = read(&IMPORTER) else { return };
    let (report, grid) = (&found.report, found.blueprint.grid());
    assert_eq!(report.read, report.placed + report.skipped.values().sum::<u64>());
    assert_eq!(report.placed, grid.chunks().map(|(_, chunk)| chunk.count() as u64).sum::<u64>());
    // Only now and then, since a blueprint's thumbnail takes longer than all the rest.
    if crc32fast::hash(input).is_multiple_of(256) {
        let kept = Blueprint::from_bytes(&found.blueprint.to_bytes().unwrap()).unwrap();
        assert!(kept.grid().blocks().map(|(cell, _)| cell).eq(grid.blocks().map(|(cell, _)| cell)));
    }
}
