//! The list of a world's materials.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::internal::MaterialExt;
use crate::props::PropList;
use crate::spelling::suggestion;
use crate::{Material, MaterialDef, Opacity, Prop, nearest_name};

/// Why a material or a prop could not be found or added.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MaterialError {
    /// No material has the name.
    #[error("there is no material {name:?}{} A plain colour is written #rrggbb", if nearest.is_empty() { ".".into() } else { suggestion(nearest) })]
    #[non_exhaustive]
    Unknown {
        /// The name asked for.
        name: String,
        /// The known name that is most like it. It is empty if none is much like it.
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
    #[error("a world holds at most {} materials and plain colours at a time", Material::LIMIT)]
    TooMany,
    /// No prop has the name.
    #[error("there is no prop {name:?}{}", suggestion(nearest))]
    #[non_exhaustive]
    UnknownProp {
        /// The name asked for.
        name: String,
        /// The known name that is most like it. It is empty if none is much like it.
        nearest: String,
    },
    /// A prop's definition breaks a rule, or is damaged.
    #[error("prop {name:?}: {rule}")]
    #[non_exhaustive]
    InvalidProp {
        /// The prop's name.
        name: String,
        /// What is wrong.
        rule: String,
    },
    /// The list has no room for another prop.
    #[error("a world holds at most {} props and different texts on signs", Prop::LIMIT)]
    TooManyProps,
}

/// Named materials, of which the first is always air, and the props that are made of them.
#[derive(Clone, Debug)]
pub struct Materials {
    entries: Vec<(Material, Arc<MaterialDef>)>,
    indices: FxHashMap<String, usize>,
    /// The old handles of materials that were redefined with other flags.
    former_handles: FxHashSet<Material>,
    /// The entries that `add` may overwrite with another definition. It is empty except during a generator's
    /// `bind`.
    overridable: FxHashSet<usize>,
    /// The built-in entries that came after the first release and have not been defined anew. `add` may overwrite
    /// them, since an older program may use their names for its own.
    provisional: FxHashSet<usize>,
    rewrites: u64,
    pub(crate) props: PropList,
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
            former_handles: FxHashSet::default(),
            overridable: FxHashSet::default(),
            provisional: FxHashSet::default(),
            rewrites: 0,
            props: PropList::new(),
        }
    }

    /// Adds a material. Adding the same definition again gives the same handle. In a generator's `bind`, it
    /// takes the place of a definition that came from the world's save. Anywhere, it takes the place of a built-in
    /// material that is newer than the first release.
    ///
    /// # Errors
    /// When the definition is invalid, another has its name, or the list is full.
    pub fn add(&mut self, mut definition: MaterialDef) -> Result<Material, MaterialError> {
        definition.name = definition.name.to_lowercase();
        match self.indices.get(&definition.name) {
            Some(index) if !self.overridable.contains(index) => match &self.entries[*index] {
                (material, known) if **known == definition => Ok(*material),
                _ if self.provisional.contains(index) => self.replace(definition),
                _ => Err(MaterialError::Taken(definition.name)),
            },
            _ => self.replace(definition),
        }
    }

    /// Adds a material, or takes the place of the one with its name. Handles to that one must be asked
    /// for again, so replace materials before making blocks of them.
    ///
    /// # Errors
    /// When the definition is invalid or the list is full.
    pub fn replace(&mut self, definition: MaterialDef) -> Result<Material, MaterialError> {
        let definition = definition.validated()?;
        let Some(old) = self.find(&definition.name) else {
            let index = Some(self.entries.len()).filter(|&index| index < Material::LIMIT);
            return Ok(self.put(index.ok_or(MaterialError::TooMany)?, 0, definition));
        };
        self.overridable.remove(&old.index());
        if self.definition(old) != Some(&definition) {
            self.provisional.remove(&old.index());
        }
        let new = self.put(old.index(), old.generation(), definition);
        if new != old {
            self.former_handles.insert(old);
            self.props.substitute(old, new);
        }
        Ok(new)
    }

    fn put(&mut self, index: usize, generation: usize, definition: MaterialDef) -> Material {
        let material = Material::new(index, generation, &definition);
        self.indices.insert(definition.name.clone(), index);
        let entry = (material, Arc::new(definition));
        match self.entries.get_mut(index) {
            Some(known) => (*known, self.rewrites) = (entry, self.rewrites + 1),
            None => self.entries.push(entry),
        }
        material
    }

    /// Like [`get`](Self::get), without the cost of a suggestion.
    pub fn find(&self, name: &str) -> Option<Material> {
        self.indices.get(&name.to_lowercase()).map(|&index| self.entries[index].0)
    }

    /// The material with a name, in any letter case.
    ///
    /// # Errors
    /// When there is none. The error suggests the nearest name.
    pub fn get(&self, name: &str) -> Result<Material, MaterialError> {
        self.find(name).ok_or_else(|| {
            let names = self.iter().map(|(_, known)| known.name.as_str());
            let nearest = nearest_name(name, names.filter(|known| !known.starts_with('#')));
            MaterialError::Unknown { name: name.to_owned(), nearest: nearest.unwrap_or_default().to_owned() }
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

/// Engine-internal methods of [`Materials`].
#[easy_ext::ext(MaterialsExt)]
#[doc(hidden)]
pub impl Materials {
    /// Reuses an unused material's entry for one with a new name. The list no longer knows the old handle.
    ///
    /// # Errors
    /// When the definition is invalid.
    fn recycle(&mut self, unused: Material, definition: MaterialDef) -> Result<Material, MaterialError> {
        let definition = definition.validated()?;
        self.indices.remove(&self.entries[unused.index()].1.name);
        Ok(self.put(unused.index(), unused.generation() + 1, definition))
    }

    /// Runs `bind`, letting [`add`](Materials::add) overwrite the entries at some indices. The entries that it adds,
    /// changed or not, are removed from the set.
    fn with_overridable<T>(
        &mut self,
        indices: &mut FxHashSet<usize>,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.overridable = std::mem::take(indices);
        let outcome = bind(self);
        *indices = std::mem::take(&mut self.overridable);
        outcome
    }

    /// Lets [`add`](Materials::add) overwrite, once, each entry from an index on.
    fn make_provisional(&mut self, first: usize) {
        self.provisional.extend(first..self.entries.len());
    }

    /// Whether [`add`](Materials::add) may still overwrite this entry.
    fn is_provisional(&self, material: Material) -> bool {
        self.provisional.contains(&material.index())
    }

    /// How often an entry has been replaced or recycled. While it stays the same, the list has only grown.
    fn rewrites(&self) -> u64 {
        self.rewrites
    }

    /// The handle that a material has now, even if it has been [replaced](Materials::replace) since.
    fn current(&self, material: Material) -> Option<Material> {
        let (current, _) = self.at(material.index())?;
        (current == material || self.former_handles.contains(&material)).then_some(current)
    }
}

/// Engine-internal methods of [`MaterialDef`].
#[easy_ext::ext(MaterialDefExt)]
#[doc(hidden)]
pub impl MaterialDef
where
    Self: Sized,
{
    /// The definition as a list keeps it, with its name in lower case.
    ///
    /// # Errors
    /// When it breaks a rule.
    fn validated(mut self) -> Result<Self, MaterialError> {
        self.name = self.name.to_lowercase();
        match self.broken_rule() {
            Some(rule) => Err(MaterialError::Invalid { name: self.name, rule }),
            None => Ok(self),
        }
    }
}

impl Default for Materials {
    fn default() -> Self {
        Self::new()
    }
}
