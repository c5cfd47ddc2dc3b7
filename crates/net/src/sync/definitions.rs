//! Telling another world of materials and props.

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::codec::{MessageKind, encode_prop};
use tetravox_chunk::internal::{MaterialsPropExt, PropEntry, PropSource};
use tetravox_chunk::{MaterialDef, Materials, PropDef};
use tetravox_materials::builtin;
use tetravox_world::World;
use tetravox_world::internal::{WorldExt, WorldReplicaExt};

use super::codec;
use crate::error::Result;
use crate::protocol::Definition;

fn of_material(definition: &MaterialDef) -> Definition {
    if definition.is_plain_color() {
        return Definition::Color(definition.name.clone());
    }
    let bytes = codec::encode(MessageKind::Material, definition, &Materials::new());
    Definition::Material(bytes.expect("a material names no other").into())
}

fn of_prop(entry: &PropEntry, materials: &Materials) -> Definition {
    let name = entry.definition.name.clone();
    match entry.source {
        PropSource::Builtin | PropSource::Lettered => Definition::KnownProp(name),
        PropSource::Custom | PropSource::Missing => {
            Definition::Prop(name, encode_prop(&entry.definition, materials).into())
        }
    }
}

pub(crate) fn material_in(bytes: &[u8]) -> Result<MaterialDef> {
    codec::decode(MessageKind::Material, bytes, &Materials::new())
}

/// Its name, and whether it is a prop's.
pub(crate) fn name_of(definition: &Definition) -> Result<(String, bool)> {
    Ok(match definition {
        Definition::Color(name) => (name.clone(), false),
        Definition::Material(bytes) => (material_in(bytes)?.name.to_lowercase(), false),
        Definition::KnownProp(name) | Definition::Prop(name, _) => (name.to_lowercase(), true),
    })
}

/// That of the prop with a name, in full even if it is built in.
pub(crate) fn of_prop_named(name: &str, materials: &Materials) -> Option<Definition> {
    let definition = materials.prop_definition(materials.find_prop(name)?);
    Some(Definition::Prop(definition.name.clone(), encode_prop(definition, materials).into()))
}

/// What a list has gained or changed since an earlier state of it, in an order in which it can be added.
pub(crate) fn since(old: &Materials, new: &Materials) -> Vec<Definition> {
    let is_new = |definition: &&MaterialDef| {
        old.find(&definition.name).and_then(|known| old.definition(known)) != Some(definition)
    };
    let materials = new.iter().map(|(_, definition)| definition).filter(is_new).map(of_material);
    let props = new.added_props().filter(|&(prop, entry)| !std::ptr::eq(old.prop_entry(prop), entry));
    materials.chain(props.map(|(_, entry)| of_prop(entry, new))).collect()
}

/// Adds one, in the place of any other of its name.
///
/// # Errors
/// When it is malformed or invalid, or there is no room.
pub fn apply(world: &mut World, definition: &Definition) -> Result {
    match definition {
        Definition::Color(name) => drop(world.material(name)?),
        Definition::Material(bytes) => world.define_material(material_in(bytes)?)?,
        Definition::KnownProp(name) => world.adopt_prop(name)?,
        Definition::Prop(name, bytes) => {
            let mut definition: PropDef = world.decode(MessageKind::Prop, bytes)?;
            definition.name.clone_from(name);
            world.add_prop(definition)?;
        }
    }
    Ok(())
}

/// The custom materials and props that another world has been told of. All others need only their names.
#[derive(Clone, Default)]
pub(crate) struct SentDefinitions {
    materials: FxHashSet<String>,
    props: FxHashSet<String>,
}

impl SentDefinitions {
    /// Notes one that the other world has.
    pub(crate) fn note(&mut self, definition: &Definition) {
        match definition {
            Definition::Material(bytes) => self.materials.extend(material_in(bytes).map(|known| known.name)),
            Definition::Prop(name, _) => drop(self.props.insert(name.clone())),
            Definition::Color(_) | Definition::KnownProp(_) => {}
        }
    }

    /// Has these told again, since they have been defined anew.
    pub(crate) fn forget(&mut self, materials: &[&str], props: &[&str]) {
        materials.iter().for_each(|name| _ = self.materials.remove(*name));
        props.iter().for_each(|name| _ = self.props.remove(*name));
    }

    /// What must be told before these names are used. From now on it counts as told.
    pub(crate) fn lacking(
        &mut self,
        materials: &[&str],
        props: &[&str],
        list: &Materials,
    ) -> Vec<Definition> {
        let base = |name: &&str| Some(list.prop_entry(list.find_prop(name.split(':').next()?)?));
        let is_custom = |entry: &&PropEntry| entry.source == PropSource::Custom;
        let props = props.iter().filter_map(base).filter(is_custom);
        let props = Vec::from_iter(props.filter(|entry| self.props.insert(entry.definition.name.clone())));

        let named = materials.iter().filter_map(|name| list.find(name));
        let used = named.chain(props.iter().flat_map(|entry| entry.materials()));
        let used =
            used.filter_map(|material| list.definition(material)).filter(|used| !used.is_plain_color());
        let untold = used.filter(|used| self.materials.insert(used.name.clone()));
        let is_custom = |used: &&MaterialDef| {
            let builtin = builtin();
            builtin.find(&used.name).and_then(|stock| builtin.definition(stock)) != Some(used)
        };
        let materials = untold.filter(is_custom).map(of_material);
        materials.chain(props.iter().map(|entry| of_prop(entry, list))).collect()
    }
}
