//! Reading a folder of materials, from disk or embedded in the program.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::sync::LazyLock;

use tetravox_assets::material_file;
use tetravox_chunk::internal::MaterialsExt;
use tetravox_chunk::{Materials, Texture};

use crate::Image;
use crate::diagnostic::{Diagnostic, LoadError, Warning, line_ends};
use crate::files::{MANIFEST, PROPS_FOLDER, find_manifest, read_manifest, read_texture};
use crate::manifest::{self, ManifestError};

/// How many built-in materials the first release had, with air. They come first in the list.
const FIRST_RELEASE_COUNT: usize = 49;

/// Air and the materials that come with the engine.
pub fn builtin() -> Materials {
    static BUILTIN: LazyLock<Materials> = LazyLock::new(|| {
        let text = String::from_utf8_lossy(material_file(MANIFEST).unwrap_or_default());
        let read =
            |name: &str| material_file(name).map(Texture::from_png).ok_or_else(|| "it is missing".into());
        let loaded = load(Path::new(MANIFEST), &text, read, Materials::new());
        let (mut materials, _) = loaded.expect("the tests load the built-in materials");
        materials.make_provisional(FIRST_RELEASE_COUNT);
        materials
    });
    BUILTIN.clone()
}

/// Adds the materials of a folder's `materials.toml`, or of its only TOML file, replacing those of the same
/// name. `formats::load_props` adds its props.
///
/// # Errors
/// When the file cannot be read or holds a mistake. The list is then left as it was.
pub fn load_folder(folder: impl AsRef<Path>, materials: &mut Materials) -> Result<Vec<Warning>, LoadError> {
    let file = match find_manifest(folder.as_ref()) {
        Ok(file) => file,
        // A folder may hold only props.
        Err(error)
            if error.kind() == io::ErrorKind::NotFound
                && tetravox_files::fs::is_dir(&folder.as_ref().join(PROPS_FOLDER)) =>
        {
            return Ok(Vec::new());
        }
        Err(error) => return Err(LoadError::in_file(folder.as_ref(), error)),
    };
    let text = read_manifest(&file).map_err(|error| LoadError::in_file(&file, error))?;
    let read = |name: &str| {
        let texture = Texture::from_png(read_texture(&file, name).map_err(|error| error.to_string())?);
        Image::decode(&texture).map(|_| texture).map_err(|error| error.to_string())
    };
    let (loaded, warnings) = load(&file, &text, read, materials.clone())?;
    *materials = loaded;
    Ok(warnings)
}

fn load(
    file: &Path,
    text: &str,
    read: impl Fn(&str) -> Result<Texture, String>,
    mut materials: Materials,
) -> Result<(Materials, Vec<Warning>), LoadError> {
    let line_ends = line_ends(text);
    let diagnostic = |error| Diagnostic::new(file, &line_ends, error);
    let load_error = |error| LoadError(diagnostic(error));
    let mut warnings = Vec::new();
    let mut textures: HashMap<String, Texture> = HashMap::new();
    for (name, entry) in manifest::parse(text).map_err(load_error)? {
        let definition = entry.define(&name, |texture| {
            let read_or_warn = |name: &String| {
                read(name).unwrap_or_else(|cause| {
                    let cause = format!("the texture {name} is drawn as a placeholder: {cause}");
                    warnings.push(Warning(diagnostic(ManifestError::at(texture, cause))));
                    Texture::from_png([])
                })
            };
            textures.entry(texture.get_ref().clone()).or_insert_with_key(read_or_warn).clone()
        });
        materials
            .replace(definition.map_err(load_error)?)
            .map_err(|error| load_error(ManifestError::at(&name, error)))?;
    }
    Ok((materials, warnings))
}
