//! Any bytes as a folder's manifest, as a texture, and as a table of Minecraft's blocks.
#![no_main]

use tetravox::chunk::Texture;
use tetravox::formats::BlockTable;
use tetravox::materials::{Image, load_folder};
use tetravox::prelude::*;
use tetravox_fuzz::folder;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    drop(Image::decode(&Texture::from_png(file)));
    drop(BlockTable::builtin().extended(&String::from_utf8_lossy(file)));

    std::fs::write(folder().join("materials.toml"), file).unwrap();
    let mut materials = Materials::new();
    let before = materials.iter().len();
    assert!(load_folder(folder(), &mut materials).is_ok() || materials.iter().len() == before);
});
