//! Any bytes as another tool's file.
#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| tetravox_fuzz::check_import(file, |importer| importer.read(file)));
