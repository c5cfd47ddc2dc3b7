//! Any bytes as a change or an action.
#![no_main]

use tetravox::edit::{Action, Editor};
use tetravox::prelude::*;
use tetravox_fuzz::{without_large_work, world};

libfuzzer_sys::fuzz_target!(|message: &[u8]| {
    without_large_work(&mut world(Void::new()), |world| {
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
