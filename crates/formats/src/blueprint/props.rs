//! Props from a folder, whose models are files of any format that is imported.

use std::path::Path;

use tetravox_chunk::internal::Substitution;
use tetravox_chunk::{Grid, Materials, PropDef};
use tetravox_materials::LoadError;

use crate::error::Result;
use crate::{FormatError, Importer};

/// Adds a prop for each `.toml`, `.vox` and `.tvb` file in the `props` folder of a folder of materials, replacing
/// those of the same name. Call it after [`load_folder`](tetravox_materials::load_folder).
///
/// # Errors
/// When a file cannot be read or holds a mistake. The list is then left as it was.
pub fn load_props(folder: impl AsRef<Path>, materials: &mut Materials) -> Result<(), LoadError> {
    let read_model =
        |path: &Path, materials: &mut Materials| model(path, materials).map_err(|error| error.to_string());
    tetravox_materials::internal::load_props(folder.as_ref(), materials, &read_model)
}

/// A file's blocks in a list's materials. Those that the list lacks are added.
fn model(path: &Path, materials: &mut Materials) -> Result<Grid> {
    let importer = Importer { default_mesh_size: PropDef::MAX_RESOLUTION.into(), ..Importer::for_models() };
    let blueprint = importer.open(path)?.blueprint;
    if let Some(&inner) = blueprint.used_props().first() {
        let inner = &blueprint.materials.prop_definition(inner).name;
        return Err(FormatError::Invalid(format!(
            "it holds the prop {inner:?}, and a prop can hold only plain blocks"
        )));
    }
    let mut pairs = Vec::new();
    for (own, definition) in blueprint.used_materials() {
        pairs.push((
            own,
            materials.find(&definition.name).map_or_else(|| materials.add(definition.clone()), Ok)?,
        ));
    }
    Ok(Substitution::from_iter(pairs).grid(&blueprint.grid))
}
