//! Lists the files to embed, so that a new texture, prop or blueprint needs no change to the library.

#![allow(clippy::disallowed_methods, reason = "a build script does not run in the browser")]

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    list("materials", "material_files.rs", |name, path| format!("({name:?}, include_bytes!({path})),\n"))?;
    list("props", "prop_files.rs", |name, path| {
        format!("({:?}, include_str!({path})),\n", name.trim_end_matches(".toml"))
    })?;
    list("blueprints", "blueprint_scripts.rs", |name, path| {
        format!("({:?}, include_str!({path})),\n", name.trim_end_matches(".txt"))
    })
}

/// Writes a slice with a row for each file of a folder, made from its name and an expression for its path.
fn list(folder: &str, output: &str, row: fn(&str, &str) -> String) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        if !name.starts_with('.') && [".png", ".toml", ".txt"].iter().any(|end| name.ends_with(end)) {
            names.push(name);
        }
    }
    names.sort();
    let path = |name: &String| format!(r#"concat!(env!("CARGO_MANIFEST_DIR"), "/{folder}/", {name:?})"#);
    let rows: String = names.iter().map(|name| row(name, &path(name))).collect();
    let out = env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR for build scripts");
    fs::write(Path::new(&out).join(output), format!("&[\n{rows}]"))
}
