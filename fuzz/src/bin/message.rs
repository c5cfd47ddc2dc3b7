//! Any bytes as a change or an action.
#![no_main]

use std::time::Duration;

use tetravox::edit::{Action, Editor};
use tetravox::prelude::*;
use tetravox::world::{Progress, Workers};

libfuzzer_sys::fuzz_target!(|message: &[u8]| {
    let builder = World::builder(Void::new()).materials(tetravox_fuzz::MATERIALS.clone());
    let mut world = builder.workers(Workers::without_threads(Duration::ZERO)).build().unwrap();
    // Large work ends at once, and small work is done.
    let cancelled = Progress::new();
    cancelled.cancel();
    world.with_progress(&cancelled, |world| {
        if let Ok(change) = world.decode_change(message) {
            let again = world.encode_change(&change).and_then(|bytes| world.decode_change(&bytes)).unwrap();
            assert_eq!(again.cell_count(), change.cell_count());
            drop(world.apply(&change));
        }
        if let Ok(action) = Action::decode(world, message) {
            drop(Editor::new().perform(world, &action));
        }
    });
});
