use std::collections::BTreeSet;
use std::fs;
use std::io::Cursor;
use std::path::Path;

use png::Transformations;

use crate::{PACKAGE, paint_all};

/// Pixels are compared, because another version of the encoder may pack them into other bytes.
fn pixels(file: &[u8]) -> Vec<u8> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn the_committed_textures_are_what_the_painter_paints() {
    let folder = Path::new(PACKAGE).join("materials");
    let names = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut unpainted = BTreeSet::from_iter(names.filter(|name| name.ends_with(".png")));
    for (name, picture) in paint_all() {
        let file = unpainted.take(&format!("{name}.png")).expect(name);
        assert!(
            pixels(&fs::read(folder.join(&file)).unwrap()) == picture.pixels.as_flattened(),
            "{file} is out of date: run `cargo run -p tetravox-assets --example paint`"
        );
    }
    assert_eq!(unpainted, BTreeSet::new());
}
