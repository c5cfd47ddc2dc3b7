//! Which materials a file has, and which a save must add to it.

use std::collections::BTreeSet;

use rusqlite::Connection;
use rustc_hash::FxHashMap;
use tetravox_chunk::{Material, MaterialDef, Materials, Texture};
use tetravox_materials::builtin;
use tetravox_world::WorldError;

use crate::disk::tables;
use crate::error::{Fault, Result, tolerate};
use crate::format::key::{Key, Table};
use crate::format::material;
use crate::format::record::{Row, Sections};

/// What each name in the file stands for.
#[derive(Clone, Default)]
pub(crate) struct Catalog(FxHashMap<String, MaterialDef>);

/// Each name in a file, with its definition if it has one that can be read.
pub(crate) fn saved_materials(connection: &Connection) -> Result<Vec<(String, Option<MaterialDef>)>> {
    let mut saved = Vec::new();
    // Chunks whose materials lie past damage are unavailable, and the others play.
    drop(tolerate(tables::scan_rows(connection, Table::Materials, |row| {
        let name = row.key.to_name();
        let definition = row.unpack().and_then(|sections| material::decode(&name, &sections));
        saved.push((name, definition.ok().flatten()));
        Ok(())
    }))?);
    Ok(saved)
}

fn definition_in<'a>(materials: &'a Materials, name: &str) -> Option<&'a MaterialDef> {
    materials.iter().map(|(_, definition)| definition).find(|definition| definition.name == name)
}

impl Catalog {
    /// Adds a file's materials to a list. What the list already has stays, unless it is only the built-in
    /// definition.
    pub(crate) fn bind(connection: &Connection, materials: &mut Materials) -> Result<Self> {
        let (given, builtin, mut catalog) = (materials.clone(), builtin(), Self::default());
        for (name, saved) in saved_materials(connection)? {
            let stock = definition_in(&builtin, &name);
            let definition = saved
                .or_else(|| stock.cloned())
                .or_else(|| MaterialDef::from_color_name(&name))
                .unwrap_or_else(|| MaterialDef::textured(&name, Texture::from_png([])));
            if definition_in(&given, &name).is_none_or(|given| Some(given) == stock) {
                // A name that damage has made invalid is one that no chunk uses.
                if let Err(full @ tetravox_chunk::MaterialError::TooMany) =
                    materials.replace(definition.clone())
                {
                    return Err(Fault::World(WorldError::Material(full)).into());
                }
            }
            catalog.0.insert(name, definition);
        }
        Ok(catalog)
    }

    /// The records that the file lacks: every custom material, and the names of the others once in use.
    pub(crate) fn additions<'a>(
        &self,
        materials: &'a Materials,
        used: &BTreeSet<Material>,
    ) -> Result<Vec<(&'a MaterialDef, Row)>> {
        let (builtin, mut additions) = (builtin(), Vec::new());
        for (handle, definition) in materials.iter().filter(|(handle, _)| !handle.is_air()) {
            let name = &definition.name;
            let is_stock = || name.starts_with('#') || definition_in(&builtin, name) == Some(definition);
            let sections = match self.0.get(name) {
                Some(saved) if saved == definition => continue,
                _ if !is_stock() => material::encode(definition),
                _ if used.contains(&handle) => Sections::default(),
                _ => continue,
            };
            additions.push((definition, sections.pack(Key::named(Table::Materials, name))?));
        }
        Ok(additions)
    }

    pub(crate) fn note_saved(&mut self, definition: &MaterialDef) {
        self.0.insert(definition.name.clone(), definition.clone());
    }
}
