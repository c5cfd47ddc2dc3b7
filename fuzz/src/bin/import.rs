//! Any bytes as another tool's file.
#![no_main]

use tetravox::formats::Importer;

libfuzzer_sys::fuzz_target!(|file: &[u8]| tetravox_fuzz::import(Importer::new(), file));
