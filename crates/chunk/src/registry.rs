//! The list of a world's materials.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Material, MaterialDef, Opacity, nearest_name};

/// Why a material could not be found or added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MaterialError {
    /// No material has the name.
    #[error("there is no material {name:?}: did you mean {nearest}? A plain colour is written #rrggbb")]
    #[non_exhaustive]
    Unknown {
        /// The name asked for.
        name: String,
        /// The known name that is most like it.
        nearest: String,
    },
    /// A different material has the name already.
    #[error("a different material is already called {0:?}: choose another name")]
    Taken(String),
    /// A definition breaks a rule.
    #[error("material {name:?}: {rule}")]
    #[non_exhaustive]
    Invalid {
        /// The material's name.
        name: String,
        /// The rule that it breaks.
        rule: &'static str,
    },
    /// The list is full.
    #[error("a world holds at most {} materials and plain colours", Material::LIMIT)]
    TooMany,
}

/// Named materials. The first is always air.
#[derive(Clone, Debug)]
pub struct Materials {
    entries: Vec<(Material, Arc<MaterialDef>)>,
    indices: FxHashMap<String, usize>,
}

impl Materials {
    /// A list that holds only air.
    pub fn new() -> Self {
        let air = MaterialDef {
            color: [0; 4],
            opacity: Opacity::Translucent,
            ..MaterialDef::colored("air", [0; 3])
        };
        Self {
            indices: FxHashMap::from_iter([(air.name.clone(), 0)]),
            entries: vec![(Material::AIR, Arc::new(air))],
        }
    }

    /// Adds a material. Adding the same definition again gives the same handle.
    ///
    /// # Errors
    /// When the definition is invalid, another has its name, or the list is full.
    pub fn add(&mut self, mut definition: MaterialDef) -> Result<Material, MaterialError> {
        definition.name = definition.name.to_lowercase();
        match self.indices.get(&definition.name).map(|&index| &self.entries[index]) {
            Some((material, known)) if **known == definition => Ok(*material),
            Some(_) => Err(MaterialError::Taken(definition.name)),
            None => self.replace(definition),
        }
    }

    /// Adds a material, or takes the place of the one with its name. Handles to that one must be asked
    /// for again, so replace materials before making blocks of them.
    ///
    /// # Errors
    /// When the definition is invalid or the list is full.
    pub fn replace(&mut self, mut definition: MaterialDef) -> Result<Material, MaterialError> {
        definition.name = definition.name.to_lowercase();
        if let Some(rule) = definition.fault() {
            return Err(MaterialError::Invalid { name: definition.name, rule });
        }
        let index = self.indices.get(&definition.name).copied().unwrap_or(self.entries.len());
        if index == Material::LIMIT {
            return Err(MaterialError::TooMany);
        }
        let material = Material::new(index, &definition);
        self.indices.insert(definition.name.clone(), index);
        let entry = (material, Arc::new(definition));
        match self.entries.get_mut(index) {
            Some(known) => *known = entry,
            None => self.entries.push(entry),
        }
        Ok(material)
    }

    /// The material with a name, in any letter case.
    ///
    /// # Errors
    /// When there is none. The error suggests the nearest name.
    pub fn get(&self, name: &str) -> Result<Material, MaterialError> {
        self.indices.get(&name.to_lowercase()).map(|&index| self.entries[index].0).ok_or_else(|| {
            let names = self.iter().map(|(_, known)| known.name.as_str());
            let nearest = nearest_name(name, names.filter(|known| !known.starts_with('#')));
            MaterialError::Unknown { name: name.to_owned(), nearest: nearest.unwrap_or("air").to_owned() }
        })
    }

    /// Like [`get`](Self::get), but adds a `#rrggbb` colour on its first use.
    ///
    /// # Errors
    /// When the name is unknown, or the list is full.
    pub fn resolve(&mut self, name: &str) -> Result<Material, MaterialError> {
        match MaterialDef::from_color_name(name) {
            Some(color) => self.add(color),
            None => self.get(name),
        }
    }

    /// The definition behind a handle, or `None` for a handle from another list.
    #[inline]
    pub fn definition(&self, material: Material) -> Option<&MaterialDef> {
        self.entries.get(material.index()).filter(|(known, _)| *known == material).map(|(_, known)| &**known)
    }

    /// The material with an [index](Material::index).
    pub fn at(&self, index: usize) -> Option<(Material, &MaterialDef)> {
        self.entries.get(index).map(|(material, definition)| (*material, &**definition))
    }

    /// A material's name, or `?` for a handle from another list.
    pub fn name(&self, material: Material) -> &str {
        self.definition(material).map_or("?", |definition| &definition.name)
    }

    /// Every material in the order of its [index](Material::index), air first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Material, &MaterialDef)> {
        self.entries.iter().map(|(material, definition)| (*material, &**definition))
    }
}

impl Default for Materials {
    fn default() -> Self {
        Self::new()
    }
}
