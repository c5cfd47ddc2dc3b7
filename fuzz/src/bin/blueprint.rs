//! Damage under the compression and checksum of a blueprint of either version.
#![no_main]

use std::io::Write;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::write::GzEncoder;
use tetravox_fuzz::{check_import, gunzipped, spliced};

const FILES: [&[u8]; 2] = [
    include_bytes!("../../../crates/formats/tests/formats/version1.tvb"),
    include_bytes!("../../../tests/saves/props-1.tvb"),
];

/// Each file's head with its thumbnail, and its unpacked body.
static SOUND: LazyLock<[(&[u8], Vec<u8>); 2]> = LazyLock::new(|| {
    FILES.map(|file| {
        let thumbnail_bytes = u32::from_le_bytes(file[24..].as_chunks().0[0]) as usize;
        let (head, packed) = file.split_at(28 + thumbnail_bytes);
        (head, gunzipped(packed))
    })
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [version, edits @ ..] = input else { return };
    let (head, body) = &SOUND[usize::from(version % 2)];
    let mut packer = GzEncoder::new(head.to_vec(), Compression::none());
    packer.write_all(&spliced(body, edits)).unwrap();
    let mut file = packer.finish().unwrap();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    check_import(input, |importer| importer.read(&file));
});
