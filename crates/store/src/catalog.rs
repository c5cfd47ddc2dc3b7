//! Which materials and props a file has, and which a save must add to it.

use rusqlite::Connection;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::{ChunkPos, Material, MaterialDef, Materials, Texture};
use tetravox_materials::builtin;
use tetravox_world::WorldError;

use crate::disk::tables;
use crate::error::{Failure, Fault, Result, tolerate};
use crate::format::chunk::{SavedChunk, Used};
use crate::format::key::{Key, Table};
use crate::format::record::{Row, Sections};
use crate::format::{material, prop};
use crate::prop_catalog::{PropCatalog, SavedProp};

/// If a file would leave fewer free entries than this in the list of materials, its unused colours are left
/// out. That keeps room for the generator's materials and for those of a newer game.
const HEADROOM: usize = 1024;

#[derive(Clone, Default)]
pub(crate) struct Catalog {
    /// The definition of each material in the file, by name.
    materials: FxHashMap<String, MaterialDef>,
    props: PropCatalog,
}

/// The definitions that a save adds to a file.
#[derive(Default)]
pub(crate) struct Additions {
    materials: Vec<MaterialDef>,
    props: Vec<SavedProp>,
}

/// Each name in a file, with its definition if it has one that can be read.
pub(crate) fn saved_materials(connection: &Connection) -> Result<Vec<(String, Option<MaterialDef>)>> {
    let mut saved = Vec::new();
    // If the table is damaged, keep the rows read so far: only chunks that need the rest are unavailable.
    drop(tolerate(tables::scan_rows(connection, Table::Materials, |row| {
        let name = row.key.to_name();
        let definition = row.unpack().and_then(|sections| material::decode(&name, &sections));
        saved.push((name, definition.ok().flatten()));
        Ok(())
    }))?);
    Ok(saved)
}

/// The names of the materials that saved chunks use, leaving out the chunks in `except`. `None` when there may
/// be chunks that cannot be searched.
pub(crate) fn names_in_use(
    connection: &Connection,
    except: &[ChunkPos],
) -> Result<Option<FxHashSet<String>>> {
    let (except, mut names) = (FxHashSet::from_iter(except.iter().copied()), FxHashSet::default());
    let scan = tables::scan_rows(connection, Table::Chunks, |row| {
        if row.key.to_chunk().is_none_or(|position| !except.contains(&position)) {
            let used = row.unpack().and_then(|sections| SavedChunk::names_of(&sections));
            // A chunk whose record is damaged can never be loaded again.
            names.extend(tolerate(used)?.into_iter().flatten());
        }
        Ok(())
    });
    match scan {
        Err(Failure::Fault(Fault::Damaged(_) | Fault::NewerRecord(_))) => Ok(None),
        scan => scan.map(|()| Some(names)),
    }
}

fn definition_in<'a>(materials: &'a Materials, name: &str) -> Option<&'a MaterialDef> {
    materials.definition(materials.find(name)?)
}

impl Catalog {
    /// Adds a file's materials to a list. A definition that is already in the list wins, unless it is just the
    /// built-in one.
    pub(crate) fn bind(connection: &Connection, materials: &mut Materials) -> Result<Self> {
        let (given, builtin, mut catalog) = (materials.clone(), builtin(), Self::default());
        let listed = saved_materials(connection)?;
        let is_crowded = materials.iter().len() + listed.len() + HEADROOM > Material::LIMIT;
        let in_use = if is_crowded { names_in_use(connection, &[])? } else { None };
        for (name, saved) in listed {
            let stock = definition_in(&builtin, &name);
            let definition = saved
                .or_else(|| stock.cloned())
                .or_else(|| MaterialDef::from_color_name(&name))
                .unwrap_or_else(|| MaterialDef::textured(&name, Texture::from_png([])));
            let is_unused =
                definition.is_plain_color() && in_use.as_ref().is_some_and(|used| !used.contains(&name));
            if !is_unused && definition_in(&given, &name).is_none_or(|given| Some(given) == stock) {
                // A name that damage has made invalid is one that no chunk uses.
                if let Err(full @ tetravox_chunk::MaterialError::TooMany) =
                    materials.replace(definition.clone())
                {
                    return Err(Fault::World(WorldError::Material(full)).into());
                }
            }
            catalog.materials.insert(name, definition);
        }
        catalog.props = PropCatalog::bind(connection, materials)?;
        Ok(catalog)
    }

    /// The records that the file lacks: every custom material and prop, and the names of the others once in use.
    pub(crate) fn additions(&self, materials: &Materials, mut used: Used) -> Result<(Additions, Vec<Row>)> {
        let mut additions =
            Additions { props: self.props.additions(materials, &mut used), ..Additions::default() };
        let mut rows =
            additions.props.iter().map(|(name, bytes)| prop::row(name, bytes)).collect::<Result<Vec<_>>>()?;
        let builtin = builtin();
        for (handle, definition) in materials.iter().filter(|(handle, _)| !handle.is_air()) {
            let name = &definition.name;
            let is_stock =
                || definition.is_plain_color() || definition_in(&builtin, name) == Some(definition);
            let sections = match self.materials.get(name) {
                Some(saved) if saved == definition => continue,
                _ if !is_stock() => material::encode(definition),
                _ if used.materials.contains(&handle) => Sections::default(),
                _ => continue,
            };
            rows.push(sections.pack(Key::named(Table::Materials, name))?);
            additions.materials.push(definition.clone());
        }
        Ok((additions, rows))
    }

    /// The records of the colours that have left the world's list, which they do only when no block uses them.
    pub(crate) fn dropped_colors(&self, materials: &Materials) -> impl Iterator<Item = Key> {
        let colors = self.materials.iter().filter(|(_, definition)| definition.is_plain_color());
        colors
            .filter(|(name, _)| materials.find(name).is_none())
            .map(|(name, _)| Key::named(Table::Materials, name))
    }

    pub(crate) fn note_saved(&mut self, added: &Additions, removed: &[Key]) {
        self.props.note_saved(&added.props);
        self.materials
            .extend(added.materials.iter().map(|definition| (definition.name.clone(), definition.clone())));
        removed
            .iter()
            .filter(|key| key.table == Table::Materials)
            .for_each(|key| _ = self.materials.remove(&key.to_name()));
    }
}
