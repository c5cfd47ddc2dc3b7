//! Any bytes as a console script.
#![no_main]

use std::sync::LazyLock;

use tetravox::console::{Console, Script};
use tetravox::prelude::*;
use tetravox::world::Workers;

static WORKERS: LazyLock<Workers> = LazyLock::new(|| Workers::new(1).unwrap());

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let builder = World::builder(Flat::new()).materials(tetravox_fuzz::MATERIALS.clone());
    let (mut world, mut console) = (builder.workers(WORKERS.clone()).build().unwrap(), Console::new());
    for line in Script::new(script).map_while(Result::ok).take(8) {
        drop(console.complete(&world, &line));
        // These would read and write wherever the fuzzer says.
        if !["import", "export"].iter().any(|command| line.to_lowercase().contains(command)) {
            drop(console.run(&mut world, &line, &mut std::io::sink()));
        }
    }
});
