//! Damage under a blueprint's compression and checksum.
#![no_main]

use std::io::{Read, Write};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

const SOUND: &[u8] = include_bytes!("../../../crates/formats/tests/formats/version1.tvb");

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let thumbnail_bytes = u32::from_le_bytes(SOUND[24..].as_chunks().0[0]) as usize;
    let (head, packed) = SOUND.split_at(28 + thumbnail_bytes);
    let mut body = Vec::new();
    GzDecoder::new(packed).read_to_end(&mut body).unwrap();

    let mut packer = GzEncoder::new(head.to_vec(), Compression::none());
    packer.write_all(&tetravox_fuzz::spliced(&body, input)).unwrap();
    let mut file = packer.finish().unwrap();
    file.extend(crc32fast::hash(&file).to_le_bytes());
    tetravox_fuzz::import(&file);
});
