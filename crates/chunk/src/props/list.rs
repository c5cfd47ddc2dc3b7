//! The props of a list of materials.

use std::sync::{Arc, LazyLock};

use glam::UVec3;
use rustc_hash::FxHashMap;
use tetravox_shape::{Face, Section};

use super::definition::split_name;
use super::entry::{PropEntry, PropSource};
use super::handle::Prop;
use super::{coverage, ridges};
use crate::internal::{MaterialExt, Substitution};
use crate::{
    Block, CellPos, Grid, Material, MaterialError, Materials, Mount, PlacedProp, PropDef, Region,
    nearest_name,
};

/// Clones share their entries, and with them the variants that have been made.
#[derive(Clone, Debug)]
pub(crate) struct PropList {
    /// `None` is one of the ridges, which are not made until they are asked for.
    entries: Vec<Option<Arc<PropEntry>>>,
    indices: FxHashMap<String, Prop>,
    rewrites: u64,
}

impl PropList {
    pub(crate) fn new() -> Self {
        let indices = (0..).zip(ridges::PIECES).map(|(index, (name, _))| (name.to_owned(), Prop(index)));
        Self { entries: vec![None; ridges::PIECES.len()], indices: indices.collect(), rewrites: 0 }
    }

    /// Follows a material that has got a new handle.
    pub(crate) fn substitute(&mut self, old: Material, new: Material) {
        let substitution = Substitution::from_iter([(old, new)]);
        for entry in self.entries.iter_mut().flatten().filter(|entry| entry.materials().contains(&old)) {
            *entry = Arc::new(entry.substituted(&substitution));
            self.rewrites += 1;
        }
    }
}

/// A name as a list keeps it: in lower case, but for its text.
fn normalized(name: &str) -> String {
    match split_name(name) {
        (base, None | Some("")) => base.to_lowercase(),
        (base, Some(text)) => format!("{}:{text}", base.to_lowercase()),
    }
}

fn invalid(name: &str, rule: impl Into<String>) -> MaterialError {
    MaterialError::InvalidProp { name: name.chars().take(128).collect(), rule: rule.into() }
}

/// A cage of twelve bars, which hides little and is like nothing that anyone builds.
fn placeholder(name: &str, material: Material) -> PropDef {
    let is_bar = |cell: CellPos| cell.to_array().into_iter().filter(|along| along % 7 == 0).count() >= 2;
    let grid = Grid::from_fn([8; 3], |cell| if is_bar(cell) { material.into() } else { Block::AIR });
    PropDef { mount: Mount::Free, ..PropDef::new(name, 8, grid) }
}

impl Materials {
    /// Adds a prop, or takes the place of the one with its name. Blocks of that one then show this one.
    ///
    /// # Errors
    /// When the definition is invalid, or the list is full.
    pub fn add_prop(&mut self, definition: PropDef) -> Result<Prop, MaterialError> {
        let entry = self.checked_prop(definition)?;
        self.put_prop(entry)
    }

    /// The prop with a name. One that is not in this list is copied from another, with the materials that this
    /// one lacks. A name such as `sign:Welcome` gives a prop with a text.
    ///
    /// # Errors
    /// When neither list has it, it cannot show that text, or there is no room.
    pub fn copy_prop(&mut self, name: &str, from: &Self) -> Result<Prop, MaterialError> {
        let base = split_name(name).0;
        if self.find_prop(base).is_none() {
            let entry = from.prop_entry(from.find_prop(base).ok_or_else(|| self.unknown_prop(base, from))?);
            let mut pairs = Vec::new();
            for (material, definition) in entry.materials().into_iter().filter_map(|own| from.at(own.index()))
            {
                let own = self.find(&definition.name).map_or_else(|| self.add(definition.clone()), Ok)?;
                pairs.push((material, own));
            }
            self.put_prop(entry.substituted(&Substitution::from_iter(pairs)))?;
        }
        self.resolve_prop(name)
    }

    /// The prop with a name, in any letter case, if it is in the list.
    pub fn find_prop(&self, name: &str) -> Option<Prop> {
        self.props.indices.get(&normalized(name)).copied()
    }

    /// The definition behind a handle. A handle from another list may give a placeholder.
    pub fn prop_definition(&self, prop: Prop) -> &PropDef {
        &self.prop_entry(prop).definition
    }

    /// Every prop, in the order of its [index](Prop::index).
    pub fn props(&self) -> impl ExactSizeIterator<Item = (Prop, &PropDef)> {
        (0..self.props.entries.len() as u16).map(Prop).map(|prop| (prop, self.prop_definition(prop)))
    }

    /// A prop's first cell, in its own material and with air around it.
    pub fn prop_block(&self, prop: impl Into<PlacedProp>) -> Block {
        let placed = prop.into();
        let own = self.prop_definition(placed.prop()).material;
        // The ridges are in every list, so they have no material of their own.
        let any = || self.find("roof_tiles").or(self.at(1).map(|(first, _)| first)).unwrap_or_default();
        Block::from_prop(placed, if own.index() == 0 { any() } else { own }, Material::AIR)
    }

    /// All the cells of the prop that has this block in this cell, each with its block. For a block without a
    /// prop, that is just itself.
    pub fn prop_cells(&self, cell: impl Into<CellPos>, block: Block) -> Vec<(CellPos, Block)> {
        let cell = cell.into();
        let Some(placed) = block.prop() else { return vec![(cell, block)] };
        let size = self.prop_definition(placed.prop()).size(placed.state());
        if placed.part().cmpge(size).any() {
            return vec![(cell, block)];
        }
        let in_cell = |part: UVec3| {
            (
                cell + placed.step_to(part),
                Block::from_prop(placed.at_part(part), block.material(), block.fill()),
            )
        };
        let parts = Region::new([0; 3], size.as_ivec3() - 1).cells();
        parts.map(|part| in_cell(part.to_ivec3().as_uvec3())).collect()
    }

    /// The blocks that a prop's block is made of, at full size and in its state. `None` for a block without a
    /// prop.
    pub fn expand_prop(&self, block: Block) -> Option<Grid> {
        let placed = block.prop()?;
        let grid = &self.prop_definition(placed.prop()).state(placed.state()).grid;
        Some(Substitution::from_iter([(Material::STAND_IN, block.material())]).grid(grid))
    }
}

/// Engine-internal methods of [`Materials`] for props.
#[easy_ext::ext(MaterialsPropExt)]
#[doc(hidden)]
pub impl Materials {
    /// The entry behind a handle, or a placeholder.
    #[inline]
    fn prop_entry(&self, prop: Prop) -> &PropEntry {
        static FOREIGN: LazyLock<PropEntry> = LazyLock::new(|| {
            let definition = PropDef { takes_material: true, ..placeholder("?", Material::STAND_IN) };
            PropEntry::new(definition, PropSource::Missing)
        });
        match self.props.entries.get(prop.index()) {
            Some(Some(entry)) => entry,
            Some(None) => ridges::entry(prop),
            None => &FOREIGN,
        }
    }

    /// How many props there are.
    fn prop_count(&self) -> usize {
        self.props.entries.len()
    }

    /// Whether a handle could be this list's.
    fn has_prop(&self, prop: Prop) -> bool {
        prop.index() < self.props.entries.len()
    }

    /// The props but for the ridges that every list has, so that these are not made.
    fn added_props(&self) -> impl Iterator<Item = (Prop, &PropEntry)> {
        (0..).zip(&self.props.entries).filter_map(|(index, entry)| Some((Prop(index), entry.as_deref()?)))
    }

    /// A prop's name, or `?` for a handle from another list.
    fn prop_name(&self, prop: Prop) -> &str {
        &self.prop_definition(prop).name
    }

    /// How often a prop has been defined anew.
    fn prop_rewrites(&self) -> u64 {
        self.props.rewrites
    }

    /// A custom definition as the list would keep it.
    ///
    /// # Errors
    /// When it breaks a rule.
    fn checked_prop(&self, mut definition: PropDef) -> Result<PropEntry, MaterialError> {
        definition.name = definition.name.to_lowercase();
        definition.check(self).map_err(|rule| invalid(&definition.name, rule))?;
        Ok(PropEntry::new(definition, PropSource::Custom))
    }

    /// Adds an entry whose materials are this list's, in the place of any other of its name.
    ///
    /// # Errors
    /// When the list is full.
    fn put_prop(&mut self, entry: PropEntry) -> Result<Prop, MaterialError> {
        let (list, entry) = (&mut self.props, Arc::new(entry));
        let Some(&prop) = list.indices.get(&entry.definition.name) else {
            let index = Some(list.entries.len()).filter(|&index| index < Prop::LIMIT);
            let prop = Prop(index.ok_or(MaterialError::TooManyProps)? as u16);
            list.indices.insert(entry.definition.name.clone(), prop);
            list.entries.push(Some(entry));
            return Ok(prop);
        };
        let lettered = list.entries.iter_mut().flatten();
        for other in lettered.filter(|other| other.definition.base_name() == entry.definition.name) {
            let name = other.definition.name.clone();
            *other =
                Arc::new(PropEntry::new(PropDef { name, ..entry.definition.clone() }, PropSource::Lettered));
        }
        list.entries[prop.index()] = Some(entry);
        list.rewrites += 1;
        Ok(prop)
    }

    /// Like [`find_prop`](Materials::find_prop), but adds a prop with a text on its first use.
    ///
    /// # Errors
    /// When the name is unknown, the prop cannot show the text, or the list is full.
    fn resolve_prop(&mut self, name: &str) -> Result<Prop, MaterialError> {
        if let Some(prop) = self.find_prop(name) {
            return Ok(prop);
        }
        let (base, text) = split_name(name);
        let blank = self.prop_definition(self.find_prop(base).ok_or_else(|| self.unknown_prop(base, self))?);
        let mut letters = text.unwrap_or_default().chars();
        if blank.lettering.is_none() {
            Err(invalid(base, "it has no room for a text"))
        } else if letters.clone().nth(PropDef::MAX_TEXT_LENGTH).is_some() {
            Err(invalid(
                base,
                format!("its text may be at most {} characters long", PropDef::MAX_TEXT_LENGTH),
            ))
        } else if letters.any(|letter| letter.is_control() && letter != '\n') {
            Err(invalid(base, "its text may hold no control characters but line breaks"))
        } else {
            self.put_prop(PropEntry::new(
                PropDef { name: normalized(name), ..blank.clone() },
                PropSource::Lettered,
            ))
        }
    }

    /// The prop that a file names: this list's, a built-in one, or else a placeholder that keeps the name.
    ///
    /// # Errors
    /// When the list is full.
    fn prop_or_placeholder(&mut self, name: &str, builtin: fn() -> Materials) -> Result<Prop, MaterialError> {
        let base = split_name(name).0;
        if self.find_prop(base).is_none() && self.copy_prop(base, &builtin()).is_err() {
            let definition = placeholder(&normalized(base), self.resolve("#ff00ff")?);
            self.put_prop(PropEntry::new(definition, PropSource::Missing))?;
        }
        if let Some(prop) = self.find_prop(name) {
            return Ok(prop);
        }
        // The text is kept even if the prop cannot show it at present.
        let blank = self.resolve_prop(base).map(|blank| self.prop_definition(blank).clone())?;
        self.put_prop(PropEntry::new(PropDef { name: normalized(name), ..blank }, PropSource::Lettered))
    }

    /// The error for a definition that breaks a rule.
    fn invalid_prop(&self, name: &str, rule: String) -> MaterialError {
        invalid(name, rule)
    }

    /// The error for a name that neither this list nor another has.
    fn unknown_prop(&self, name: &str, other: &Materials) -> MaterialError {
        let names = self.props().chain(other.props()).map(|(_, known)| known.base_name());
        let nearest = nearest_name(name, names).unwrap_or_default().to_owned();
        MaterialError::UnknownProp { name: name.chars().take(128).collect(), nearest }
    }

    /// The part of a cell face that stops light: what the block's opaque parts cover, or its prop does.
    #[inline]
    fn light_section(&self, block: Block, face: Face) -> Section {
        let Some(placed) = block.prop().filter(|_| !block.fill().is_opaque()) else {
            return block.opaque_section(face);
        };
        let sections = self.prop_entry(placed.prop()).sections(placed, block.material());
        sections.map_or(Section::EMPTY, |sections| coverage::section_after(sections, placed.symmetry(), face))
    }

    /// Whether a block may have a [`light_section`](Self::light_section) on some face. Most props have none.
    #[inline]
    fn may_stop_light(&self, block: Block) -> bool {
        let of_prop = |placed: PlacedProp| self.prop_entry(placed.prop()).sections(placed, block.material());
        block.fill().is_opaque()
            || block.prop().map_or(block.material().is_opaque(), |placed| of_prop(placed).is_some())
    }

    /// The light that a prop gives in its state.
    #[inline]
    fn prop_light(&self, placed: PlacedProp) -> [u8; 3] {
        self.prop_definition(placed.prop()).state(placed.state()).light
    }

    /// The light that a block's materials and its prop give.
    fn light_of(&self, block: Block) -> [u8; 3] {
        let of_material = |material| self.definition(material).map_or([0; 3], |definition| definition.light);
        let of_prop = |placed: PlacedProp| self.prop_light(placed);
        let lights =
            [of_material(block.material()), of_material(block.fill()), block.prop().map_or([0; 3], of_prop)];
        [0, 1, 2].map(|channel| lights.iter().fold(0, |most, light| light[channel].max(most)))
    }
}
