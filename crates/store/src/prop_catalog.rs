//! Which props a file has, and which a save must add to it.

use rusqlite::Connection;
use rustc_hash::FxHashMap;
use tetravox_chunk::Materials;
use tetravox_chunk::internal::codec::{decode_prop, encode_prop};
use tetravox_chunk::internal::{MaterialsPropExt, PropSource};
use tetravox_materials::builtin_props;
use tetravox_world::WorldError;

use crate::disk::tables;
use crate::error::{Fault, Result, tolerate};
use crate::format::chunk::Used;
use crate::format::key::Table;
use crate::format::prop;

/// A prop's name, and its encoded definition. That is empty if the name is enough.
pub(crate) type SavedProp = (String, Vec<u8>);

#[derive(Clone, Default)]
pub(crate) struct PropCatalog(FxHashMap<String, Vec<u8>>);

/// The props of a file in the order of their names. A definition that cannot be unpacked is empty.
pub(crate) fn saved_props(connection: &Connection) -> Result<Vec<SavedProp>> {
    let mut saved = Vec::new();
    drop(tolerate(tables::scan_rows(connection, Table::Meta, |row| {
        let definition = || row.unpack().and_then(|sections| prop::definition(&sections)).unwrap_or_default();
        saved.extend(prop::name_in(&row.key).map(|name| (name, definition())));
        Ok(())
    }))?);
    saved.sort_unstable();
    Ok(saved)
}

impl PropCatalog {
    /// Adds a file's props to a list that has its materials. A custom one that is in the list already wins. One
    /// whose definition cannot be used becomes a placeholder, and its record is left as it is.
    pub(crate) fn bind(connection: &Connection, materials: &mut Materials) -> Result<Self> {
        let saved = saved_props(connection)?;
        let full = |error| Fault::World(WorldError::Material(error));
        for (name, bytes) in saved.iter().filter(|(_, bytes)| !bytes.is_empty()) {
            let given = materials.find_prop(name).map(|prop| materials.prop_entry(prop).source);
            if given != Some(PropSource::Custom)
                && let Ok(entry) = decode_prop(name, bytes, materials)
            {
                materials.put_prop(entry).map_err(full)?;
            }
        }
        for (name, _) in &saved {
            materials.prop_or_placeholder(name, builtin_props).map_err(full)?;
        }
        Ok(Self(saved.into_iter().collect()))
    }

    /// The records that the file lacks: every custom prop, and the names of the others once in use. The materials
    /// of the former are added to `used`.
    pub(crate) fn additions(&self, materials: &Materials, used: &mut Used) -> Vec<SavedProp> {
        let mut additions = Vec::new();
        for (prop, entry) in materials.added_props() {
            let (name, saved) = (&entry.definition.name, self.0.get(&entry.definition.name));
            if entry.source == PropSource::Custom {
                let bytes = encode_prop(&entry.definition, materials);
                if saved != Some(&bytes) {
                    used.materials.extend(entry.materials());
                    additions.push((name.clone(), bytes));
                }
            } else if saved.is_none() && used.props.contains(&prop) {
                additions.push((name.clone(), Vec::new()));
            }
        }
        additions
    }

    pub(crate) fn note_saved(&mut self, added: &[SavedProp]) {
        self.0.extend(added.iter().cloned());
    }
}
