//! Any bytes as a console script.
#![no_main]

use tetravox::console::{Console, Script};
use tetravox::prelude::*;
use tetravox_fuzz::{without_large_work, world};

libfuzzer_sys::fuzz_target!(|script: &[u8]| {
    let mut console = Console::new();
    without_large_work(&mut world(Flat::new()), |world| {
        for line in Script::new(script).map_while(Result::ok).take(3) {
            drop(console.complete(world, &line));
            // These would read and write wherever the fuzzer says.
            if !["import", "export"].iter().any(|command| line.to_lowercase().contains(command)) {
                drop(console.run(world, &line, &mut std::io::sink()));
            }
        }
    });
});
