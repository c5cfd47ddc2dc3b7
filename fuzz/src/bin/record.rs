//! Damage to one record of a world, under its compression and checksum.
#![no_main]

use std::sync::LazyLock;

use tetravox::prelude::*;
use tetravox::store;
use tetravox_fuzz::{WORLDS, folder, records, spliced};

static SOUND: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let of_world = |world| ["chunks", "columns", "materials", "meta"].map(|table| records(world, table));
    WORLDS.into_iter().flat_map(of_world).flatten().map(|(_, sections)| sections).collect()
});

static MATERIALS: LazyLock<Materials> = LazyLock::new(|| {
    let path = folder().join("world");
    std::fs::write(&path, WORLDS[1]).unwrap();
    Materials::clone(store::open_read_only(path).unwrap().0.materials())
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [record, edits @ ..] = input else { return };
    let sections = spliced(&SOUND[usize::from(*record) % SOUND.len()], edits);
    store::internal::read_as_every_record(&sections, &MATERIALS);
});
