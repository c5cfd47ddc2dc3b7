//! Any bytes as a file that only its name gives away: an OBJ's materials, their texture, or a RAW heightmap.
#![no_main]

use std::fs::write;

use tetravox_fuzz::{check_import, folder};

const MESH: &str = "mtllib a.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 1\nvt 0 0\nvt 1 .5\nf 1/1 2/2 3/2\n";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let [kind, file @ ..] = input else { return };
    let (files, opened): (&[(&str, &[u8])], _) = match kind % 3 {
        0 => (&[("a.obj", MESH.as_bytes()), ("a.mtl", file), ("a.tga", b"")], "a.obj"),
        1 => (&[("a.obj", MESH.as_bytes()), ("a.mtl", b"newmtl a\nmap_Kd a.tga"), ("a.tga", file)], "a.obj"),
        _ => (&[("a.raw", file)], "a.raw"),
    };
    files.iter().for_each(|(name, bytes)| write(folder().join(name), bytes).unwrap());
    check_import(input, |importer| importer.open(folder().join(opened)));
});
