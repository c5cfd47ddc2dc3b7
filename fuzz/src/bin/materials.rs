//! Any bytes as a folder's manifest, as a prop's file, as a texture, and as a table of Minecraft's blocks.
#![no_main]

use tetravox::chunk::Texture;
use tetravox::formats::{BlockTable, load_props};
use tetravox::materials::{Image, builtin, load_folder};
use tetravox::prelude::*;
use tetravox::scene::Looks;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    drop(Image::decode(&Texture::from_png(file)));
    drop(BlockTable::builtin().extended(&String::from_utf8_lossy(file)));

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("materials.toml"), file).unwrap();
    let mut materials = Materials::new();
    match load_folder(&folder, &mut materials) {
        Ok(_) => drop(Looks::new(&materials)),
        Err(_) => assert_eq!(materials.iter().len(), Materials::new().iter().len()),
    }

    std::fs::create_dir(folder.path().join("props")).unwrap();
    std::fs::write(folder.path().join("props/thing.toml"), file).unwrap();
    let mut materials = builtin();
    assert_eq!(load_props(&folder, &mut materials).is_ok(), materials.find_prop("thing").is_some());
});
