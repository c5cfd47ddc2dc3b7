//! Props from files: the built-in ones, and those in the `props` folder of a folder of materials.

mod file;
mod script;

use std::path::Path;
use std::sync::LazyLock;

use tetravox_assets::PROP_FILES;
use tetravox_chunk::internal::{MaterialsPropExt, PropEntry, PropSource};
use tetravox_chunk::{Grid, Materials};
use tetravox_files::fs;

use crate::diagnostic::LoadError;
use crate::files::{PROPS_FOLDER, read_manifest};
use crate::{builtin, manifest::ManifestError};

/// Reads a model's file, and gives its blocks in a list's materials, or why it cannot.
pub type ModelReader<'a> = &'a dyn Fn(&Path, &mut Materials) -> Result<Grid, String>;

/// The [built-in materials](builtin), with the props that come with the engine. A world copies each of them when it
/// is first asked for it, and a generator does with [`Materials::copy_prop`].
pub fn builtin_props() -> Materials {
    static BUILTIN: LazyLock<Materials> = LazyLock::new(|| {
        let mut materials = builtin();
        for &(name, text) in PROP_FILES {
            let entry = file::define(name, text, &mut materials, &|_, _| Err("it is not built in".into()));
            let entry = entry.map_err(|error| LoadError::in_text(Path::new(name), text, error));
            let entry = entry.unwrap_or_else(|error| panic!("the tests load the built-in props: {error}"));
            materials.put_prop(PropEntry::new(entry.definition, PropSource::Builtin)).expect("they are few");
        }
        materials
    });
    BUILTIN.clone()
}

/// Adds a prop for each TOML file in a material folder's `props`, and for each model there that none of them names.
///
/// # Errors
/// When a file cannot be read or holds a mistake. The list is then left as it was.
pub fn load_props(
    folder: &Path,
    materials: &mut Materials,
    read_model: ModelReader<'_>,
) -> Result<(), LoadError> {
    let folder =
        if fs::is_file(folder) { folder.with_file_name(PROPS_FOLDER) } else { folder.join(PROPS_FOLDER) };
    if !fs::is_dir(&folder) {
        return Ok(());
    }
    let mut files = fs::list(&folder).map_err(|error| LoadError::in_file(&folder, error))?;
    // Hidden files are not the author's: macOS adds one for each file that it copies.
    files.retain(|file| !stem(file).starts_with('.'));
    files.sort();
    let has_ending =
        |file: &Path, ending| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending));

    let (mut loaded, named) = (materials.clone(), std::cell::RefCell::new(Vec::new()));
    let mut add = |file: &Path, text: &str| {
        let read = |name: &str, materials: &mut Materials| {
            let model = folder.join(name.replace('\\', "/"));
            read_model(&model, materials).inspect(|_| named.borrow_mut().push(model))
        };
        let entry = file::define(&stem(file), text, &mut loaded, &read);
        let added = entry.and_then(|entry| loaded.put_prop(entry).map_err(ManifestError::anywhere));
        added.map(drop).map_err(|error| LoadError::in_text(file, text, error))
    };
    for file in files.iter().filter(|file| has_ending(file, "toml")) {
        add(file, &read_manifest(file).map_err(|error| LoadError::in_file(file, error))?)?;
    }
    for file in files.iter().filter(|file| has_ending(file, "vox") || has_ending(file, "tvb")) {
        if !named.borrow().contains(file) {
            let name = toml::Value::from(file.file_name().unwrap_or_default().to_string_lossy().into_owned());
            add(file, &format!("model = {name}")).map_err(LoadError::without_line)?;
        }
    }
    *materials = loaded;
    Ok(())
}

/// A file's name without its ending, and with the spaces that a prop's name may not have as `_`.
fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().to_string_lossy().replace(' ', "_")
}
