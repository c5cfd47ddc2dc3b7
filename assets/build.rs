//! Lists the files to embed, so that a new texture needs no change to the library.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=materials");

    let mut names = Vec::new();
    for entry in fs::read_dir("materials")? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && (name.ends_with(".png") || name.ends_with(".toml")) {
            names.push(name);
        }
    }
    names.sort();

    let rows: String = names
        .iter()
        .map(|name| {
            let path = format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/materials/", {name:?})"#);
            format!("({name:?}, include_bytes!({path})),\n")
        })
        .collect();
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for build scripts");
    fs::write(Path::new(&out).join("material_files.rs"), format!("&[\n{rows}]"))
}
