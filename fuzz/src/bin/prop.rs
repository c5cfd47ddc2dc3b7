//! Any bytes as a prop's file.
#![no_main]

use tetravox::formats::load_props;
use tetravox_fuzz::{MATERIALS, folder};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    std::fs::write(folder().join("props/thing.toml"), file).unwrap();
    let mut materials = MATERIALS.clone();
    assert_eq!(load_props(folder(), &mut materials).is_ok(), materials.find_prop("thing").is_some());
});
