//! Damage to the JSON that a world keeps of its entities, its simulation, its player and its places.
#![no_main]

use std::sync::LazyLock;

use tetravox::console::Console;
use tetravox::prelude::*;
use tetravox::simulation::Simulation;
use tetravox::store;
use tetravox_fuzz::{WORLDS, folder, spliced, world};

static SOUND: LazyLock<Vec<(String, Vec<u8>)>> = LazyLock::new(|| {
    let path = folder().join("world");
    std::fs::write(&path, WORLDS[1]).unwrap();
    let (saved, _file) = store::open_read_only(path).unwrap();
    let keys =
        saved.data_keys("tetravox.").unwrap().into_iter().filter(|key| !key.starts_with("tetravox.server."));
    keys.map(|key| (key.clone(), saved.data(&key).unwrap().unwrap())).collect()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [entry, edits @ ..] = input else { return };
    let (key, value) = &SOUND[usize::from(*entry) % SOUND.len()];
    let mut world = world(Flat::new());
    world.set_data(key, spliced(value, edits));
    if let Ok(mut simulation) = Simulation::new(&mut world) {
        world.load(CellPos::new(0, 0, 0).into()).unwrap();
        (0..2).for_each(|_| drop(simulation.tick(&mut world)));
        assert!(simulation.entities().iter_mut().all(|entity| entity.body.position().is_finite()));
    }
    let mut console = Console::new();
    for line in ["marks", "time", "weather", "tp ~ ~1 ~"] {
        drop(console.run(&mut world, line, &mut std::io::sink()));
    }
});
