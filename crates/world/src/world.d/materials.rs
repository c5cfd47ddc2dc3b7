//! Adding to a world's materials, and keeping handles to them valid.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, MaterialDefExt, MaterialsExt, Substitution};
use tetravox_chunk::{Block, Chunk, Material, MaterialDef, MaterialError, Materials};

use crate::edit::PendingChunks;
use crate::{World, WorldError};

/// What uses materials beside the world's own chunks, and must keep them through a collection.
#[derive(Clone, Copy, Default)]
pub(crate) struct Roots<'a> {
    pub materials: &'a [Material],
    pub pending: Option<&'a PendingChunks>,
}

impl World {
    /// The world's materials. A clone of the `Arc` is a snapshot of the list.
    ///
    /// The list only grows until it is full. From then on, a new material takes the place of a plain colour
    /// that no block uses.
    pub fn materials(&self) -> &Arc<Materials> {
        &self.materials
    }

    /// The material with a name, or the plain colour `#rrggbb`.
    ///
    /// A colour that has given up its place in a full list gets a new one when its old handle is put in a
    /// block, or [renewed](Self::renew_material).
    ///
    /// # Errors
    /// When the name is unknown, or blocks use so many materials that there is no room for another colour.
    pub fn material(&mut self, name: &str) -> Result<Material, WorldError> {
        self.material_beside(name, Roots::default())
    }

    /// Adds a material. Adding the same definition again gives the same handle.
    ///
    /// It takes the place of a definition that came from the save, so an updated game can change its
    /// materials. Blocks of the old one become blocks of the new one.
    ///
    /// # Errors
    /// When the definition is invalid, this program has given the name to another, or there is no room.
    pub fn add_material(&mut self, definition: MaterialDef) -> Result<Material, WorldError> {
        if self.materials.definition(Material::AIR) == Some(&definition) {
            return Ok(Material::AIR);
        }
        let definition = definition.validated()?;
        match self.materials.find(&definition.name) {
            Some(saved) if self.slots.is_only_saved(saved) => self.redefine(saved, definition),
            Some(known) if self.materials.definition(known) != Some(&definition) => {
                Err(MaterialError::Taken(definition.name).into())
            }
            _ => Ok(self.find_or_add(vec![definition], Roots::default())?[0]),
        }
    }

    /// The handle that a material has now. It is another only for a plain colour that has given up its
    /// place, or a saved material that has been defined anew. Edits renew their blocks by themselves; this
    /// is for a handle that is kept for long to be named or drawn, as on a hotbar.
    ///
    /// # Errors
    /// When the material is another world's, or there is no room for the colour.
    pub fn renew_material(&mut self, material: Material) -> Result<Material, WorldError> {
        let renewed = self.renewals(&[material], None)?.material(material);
        if self.slots.is_recyclable(renewed) {
            self.slots.note_requested(renewed);
        }
        Ok(renewed)
    }

    /// The material with each definition's name. Those that the world lacks are added: all of them, or none.
    ///
    /// # Errors
    /// When a definition is invalid, or there is no room.
    #[doc(hidden)]
    pub fn find_or_add_materials(
        &mut self,
        definitions: Vec<MaterialDef>,
    ) -> Result<Vec<Material>, WorldError> {
        let valid = definitions.into_iter().map(MaterialDef::validated).collect::<Result<_, _>>()?;
        self.find_or_add(valid, Roots::default())
    }

    pub(crate) fn material_beside(&mut self, name: &str, roots: Roots<'_>) -> Result<Material, WorldError> {
        match MaterialDef::from_color_name(name) {
            Some(color) => Ok(self.find_or_add(vec![color], roots)?[0]),
            None => Ok(self.materials.get(name)?),
        }
    }

    /// What a handle of this world stands for, even an old one.
    pub(crate) fn definition_behind(&self, material: Material) -> Option<MaterialDef> {
        let current = self.materials.current(material).and_then(|current| self.materials.definition(current));
        current.cloned().or_else(|| self.slots.former_color(material))
    }

    /// The materials of a chunk that have to go through [`renewals`](Self::renewals) before it is placed.
    pub(crate) fn unsettled_materials(&self, chunk: &Chunk) -> Vec<Material> {
        chunk.materials_where(|material| {
            self.materials.definition(material).is_none() || self.slots.is_recyclable(material)
        })
    }

    /// A block that is about to be placed, with its handles renewed.
    #[inline]
    pub(crate) fn renew_block(&mut self, block: Block, pending: Option<&PendingChunks>) -> Result<Block, WorldError> {
        let parts = [block.material(), block.fill()];
        if parts.iter().any(|&part| self.materials.definition(part).is_none()) {
            return Ok(self.renewals(&parts, pending)?.block(block));
        }
        parts.into_iter().for_each(|part| self.slots.note_placed(part));
        Ok(block)
    }

    /// The present handles of materials that are about to be placed.
    pub(crate) fn renewals(
        &mut self,
        used: &[Material],
        pending: Option<&PendingChunks>,
    ) -> Result<Substitution, WorldError> {
        let (mut pairs, mut recycled, mut colors) = (Vec::new(), Vec::new(), Vec::new());
        for &material in used {
            if let Some(current) = self.materials.current(material) {
                self.slots.note_placed(current);
                pairs.push((material, current));
            } else {
                colors.push(self.slots.former_color(material).ok_or(WorldError::ForeignMaterial)?);
                recycled.push(material);
            }
        }
        let renewed = self.find_or_add(colors, Roots { materials: used, pending })?;
        renewed.iter().for_each(|&color| self.slots.note_placed(color));
        Ok(pairs.into_iter().chain(recycled.into_iter().zip(renewed)).collect())
    }

    /// Takes valid definitions.
    pub(crate) fn find_or_add(
        &mut self,
        definitions: Vec<MaterialDef>,
        roots: Roots<'_>,
    ) -> Result<Vec<Material>, WorldError> {
        let (mut kept, mut new_names) = (roots.materials.to_vec(), FxHashSet::default());
        for definition in &definitions {
            match self.materials.find(&definition.name) {
                Some(color) if self.slots.is_recyclable(color) => {
                    self.slots.note_requested(color);
                    kept.push(color);
                }
                Some(_) => {}
                None => drop(new_names.insert(&definition.name)),
            }
        }
        self.make_room(new_names.len(), Roots { materials: &kept, ..roots })?;
        let add = |definition: MaterialDef| match self.materials.find(&definition.name) {
            Some(known) => Ok(known),
            None => Ok(self.slots.add(Arc::make_mut(&mut self.materials), definition)?),
        };
        definitions.into_iter().map(add).collect()
    }

    fn make_room(&mut self, count: usize, roots: Roots<'_>) -> Result<(), WorldError> {
        if !self.slots.has_room_for(count)
            && let Some(in_use) = self.colors_in_use(roots)?
        {
            self.slots.collect(&self.materials, &in_use, count);
        }
        self.slots.has_room_for(count).then_some(()).ok_or(MaterialError::TooMany.into())
    }

    /// The recyclable colours of every block, saved or not. `None` when the store cannot tell.
    fn colors_in_use(&mut self, roots: Roots<'_>) -> Result<Option<FxHashSet<Material>>, WorldError> {
        // A save that is under way would change which chunks the store has the latest of.
        self.finish_background_save();
        let superseded = Vec::from_iter(self.unsaved.chunks().map(|(position, _)| position));
        let Some(saved) = self.source.materials_in_use(&superseded).map_err(WorldError::store)? else {
            return Ok(None);
        };
        let mut in_use = FxHashSet::from_iter(saved.iter().filter_map(|name| self.materials.find(name)));
        in_use.extend(roots.materials);
        let loaded = self.chunks.iter().filter(|&(&position, _)| self.unsaved.chunk(position).is_none());
        let pending = roots.pending.into_iter().flat_map(PendingChunks::values).map(|(chunk, _)| chunk);
        let chunks = loaded.map(|(_, chunk)| chunk).chain(self.unsaved.chunks().map(|(_, chunk)| chunk));
        in_use.extend(chunks.chain(pending).flat_map(|chunk| self.unsettled_materials(chunk)));
        Ok(Some(in_use))
    }

    fn redefine(&mut self, old: Material, definition: MaterialDef) -> Result<Material, WorldError> {
        self.slots.note_requested(old);
        let Some(saved) = self.materials.definition(old).filter(|&saved| *saved != definition) else {
            return Ok(old);
        };
        let has_same_light = saved.light == definition.light;
        let new = Arc::make_mut(&mut self.materials).replace(definition)?;
        if new == old && has_same_light {
            return Ok(new);
        }
        // Saves hold names, so no chunk has to be saved again. They have to be lit and meshed again.
        let substitution = Substitution::from_iter([(old, new)]);
        self.unsaved.substitute(&substitution);
        self.streaming.outdate_all();
        let holds_old = |chunk: &Chunk| !chunk.materials_where(|material| material == old).is_empty();
        let affected = self.chunks.iter().filter(|(_, chunk)| holds_old(chunk));
        for (position, chunk) in
            Vec::from_iter(affected.map(|(&position, chunk)| (position, substitution.chunk(chunk))))
        {
            self.show(position, chunk, position.region());
        }
        Ok(new)
    }
}
