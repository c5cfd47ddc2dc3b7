//! The built-in materials, textures, props, blueprints and showcase of Tetravox, embedded in the program.
//!
//! This package holds only data; `tetravox-materials` reads the materials. The textures are painted by the
//! `paint` example.

/// The console script that builds the sandbox's hamlet in a level clearing.
pub const HAMLET: &str = include_str!("../showcase/hamlet.txt");

/// The name of each built-in prop, and the text of its TOML file.
pub static PROP_FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/prop_files.rs"));

/// The name of each starter blueprint, and the console script that builds it.
pub static BLUEPRINT_SCRIPTS: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/blueprint_scripts.rs"));

static MATERIAL_FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/material_files.rs"));

/// The bytes of `materials.toml`, or of a PNG file that it names.
///
/// ```
/// use tetravox_assets::material_file;
///
/// assert!(material_file("brick.png").unwrap().starts_with(b"\x89PNG"));
/// assert_eq!(material_file("cheese.png"), None);
/// ```
#[must_use]
pub fn material_file(name: &str) -> Option<&'static [u8]> {
    MATERIAL_FILES.iter().find(|(file, _)| *file == name).map(|(_, bytes)| *bytes)
}
