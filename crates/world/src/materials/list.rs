//! The list, and what is known of each of its entries.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, MaterialsExt, MaterialsPropExt, PropEntry, Substitution};
use tetravox_chunk::{Block, Chunk, Material, MaterialDef, MaterialError, Materials, Prop};

use super::slots::Slots;
use crate::error::WorldError;

/// Finds the recyclable colours of every block, saved or not. It gives `None` when the store cannot tell, and
/// is called only when the list is full.
pub(crate) type Usage<'a> =
    &'a mut dyn FnMut(&MaterialList) -> Result<Option<FxHashSet<Material>>, WorldError>;

pub(crate) struct MaterialList {
    materials: Arc<Materials>,
    slots: Slots,
    /// The named materials that have been added or defined anew, until the change feed has been told.
    unpublished: Vec<MaterialDef>,
}

impl MaterialList {
    /// `saved` holds the indices of the entries that only the save has defined.
    pub(crate) fn new(materials: Materials, saved: &FxHashSet<usize>) -> Self {
        Self { slots: Slots::new(&materials, saved), materials: Arc::new(materials), unpublished: Vec::new() }
    }

    pub(crate) fn fork(&self) -> Self {
        Self { materials: self.materials.clone(), slots: self.slots.clone(), unpublished: Vec::new() }
    }

    #[inline]
    pub(crate) fn all(&self) -> &Arc<Materials> {
        &self.materials
    }

    pub(crate) fn take_unpublished(&mut self) -> Vec<MaterialDef> {
        std::mem::take(&mut self.unpublished)
    }

    /// Adds a prop whose materials are this list's, in the place of any other of its name.
    pub(crate) fn put_prop(&mut self, entry: PropEntry) -> Result<Prop, MaterialError> {
        Arc::make_mut(&mut self.materials).put_prop(entry)
    }

    /// The prop with a name. One with a text is added on its first use.
    pub(crate) fn resolve_prop(&mut self, name: &str) -> Result<Prop, MaterialError> {
        self.materials
            .find_prop(name)
            .map_or_else(|| Arc::make_mut(&mut self.materials).resolve_prop(name), Ok)
    }

    /// Whether the program may still define this material otherwise.
    pub(crate) fn may_redefine(&self, material: Material) -> bool {
        self.slots.is_only_saved(material) || self.materials.is_provisional(material)
    }

    /// Keeps a colour that is in no block for as long as there are others to recycle.
    pub(crate) fn hold(&mut self, material: Material) {
        if self.slots.is_recyclable(material) {
            self.slots.note_requested(material);
        }
    }

    /// What a handle of this list stands for, even an old one.
    pub(crate) fn definition_behind(&self, material: Material) -> Result<MaterialDef, WorldError> {
        let current = self.materials.current(material).and_then(|current| self.materials.definition(current));
        current.cloned().or_else(|| self.slots.former_color(material)).ok_or(WorldError::ForeignMaterial)
    }

    /// The materials of a chunk that have to go through [`renewals`](Self::renewals) before it is placed.
    pub(crate) fn recyclable_or_old(&self, chunk: &Chunk) -> Vec<Material> {
        chunk.materials_where(|material| {
            self.materials.definition(material).is_none() || self.slots.is_recyclable(material)
        })
    }

    /// Notes that a block is about to be placed. It says `false` if its handles need renewing first.
    #[inline]
    pub(crate) fn note_placed(&mut self, block: Block) -> bool {
        let parts = [block.material(), block.fill()];
        let are_current = parts.iter().all(|&part| self.materials.definition(part).is_some());
        if are_current {
            parts.into_iter().for_each(|part| self.slots.note_placed(part));
        }
        are_current
    }

    /// The present handles of materials that are about to be placed.
    pub(crate) fn renewals(
        &mut self,
        used: &[Material],
        usage: Usage<'_>,
    ) -> Result<Substitution, WorldError> {
        let (mut pairs, mut recycled, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for &material in used {
            if let Some(current) = self.materials.current(material) {
                self.slots.note_placed(current);
                pairs.push((material, current));
            } else {
                colors.push(self.definition_behind(material)?);
                recycled.push(material);
            }
        }
        let renewed = self.find_or_add(colors, used, usage)?;
        renewed.iter().for_each(|&color| self.slots.note_placed(color));
        Ok(pairs.into_iter().chain(recycled.into_iter().zip(renewed)).collect())
    }

    /// The material with each valid definition's name. Those that are missing are added, all or none, and take
    /// the place of none that is `kept`.
    pub(crate) fn find_or_add(
        &mut self,
        definitions: Vec<MaterialDef>,
        kept: &[Material],
        usage: Usage<'_>,
    ) -> Result<Vec<Material>, WorldError> {
        let (mut kept, mut new_names) = (kept.to_vec(), FxHashSet::default());
        for definition in &definitions {
            match self.materials.find(&definition.name) {
                Some(known) => {
                    self.hold(known);
                    kept.push(known);
                }
                None => drop(new_names.insert(&definition.name)),
            }
        }
        if !self.slots.has_room_for(new_names.len())
            && let Some(mut in_use) = usage(self)?
        {
            in_use.extend(kept);
            self.slots.collect(&self.materials, &in_use, new_names.len());
        }
        if !self.slots.has_room_for(new_names.len()) {
            return Err(MaterialError::TooMany.into());
        }
        let add = |definition: MaterialDef| {
            if let Some(known) = self.materials.find(&definition.name) {
                return Ok(known);
            }
            self.unpublished.extend((!definition.is_plain_color()).then(|| definition.clone()));
            Ok(self.slots.add(Arc::make_mut(&mut self.materials), definition)?)
        };
        definitions.into_iter().map(add).collect()
    }

    /// Gives a material another valid definition. The result is its new handle, if its blocks have to be
    /// replaced or lit again.
    pub(crate) fn redefine(
        &mut self,
        old: Material,
        definition: MaterialDef,
    ) -> Result<Option<Material>, WorldError> {
        self.slots.note_requested(old);
        let Some(known) = self.materials.definition(old).filter(|&known| *known != definition) else {
            return Ok(None);
        };
        let has_same_light = known.light == definition.light;
        let new = Arc::make_mut(&mut self.materials).replace(definition.clone())?;
        self.unpublished.push(definition);
        Ok((new != old || !has_same_light).then_some(new))
    }
}
