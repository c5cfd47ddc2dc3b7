//! What the targets in `bin` share. `scripts/fuzz` runs them.

use std::path::Path;
use std::sync::LazyLock;

use tetravox::formats::{Blueprint, Importer};
use tetravox::prelude::*;
use tetravox::store;

/// A world with every kind of record.
pub const WORLD: &[u8] = include_bytes!("../../tests/saves/format-1.tvx");

/// The built-in materials.
pub static MATERIALS: LazyLock<Materials> = LazyLock::new(tetravox::materials::builtin);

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

/// A file is refused, or gives a build that its report counts and that a blueprint keeps.
pub fn import(file: &[u8]) {
    let Ok(found) = Importer::new().size(6).height(6).keep_parts().read(file) else { return };
    let (report, grid) = (&found.report, found.blueprint.grid());
    assert_eq!(report.read, report.placed + report.skipped.values().sum::<u64>());
    assert_eq!(report.placed, grid.blocks().count() as u64);
    let kept = Blueprint::from_bytes(&found.blueprint.to_bytes().unwrap()).unwrap();
    assert!(kept.grid().blocks().map(|(cell, _)| cell).eq(grid.blocks().map(|(cell, _)| cell)));
}

/// A world is refused, or can be read and edited, and is sound after a repair.
pub fn use_world(path: &Path) {
    drop(store::info(path));
    if let Ok((mut world, _file)) = store::open(path) {
        drop(world.read_region(Region::new([-8, -3, -8], [8, 40, 8])));
        world.data_keys("").into_iter().flatten().for_each(|key| drop(world.data(&key)));
        drop(world.set([0, 0, 0], Block::AIR).and_then(|_| world.save()));
    }
    if store::repair(path).is_ok() {
        assert_eq!(store::check(path).unwrap().damage, []);
    }
}
