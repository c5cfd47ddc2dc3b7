//! Adding to a world's materials, and keeping handles to them valid.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::{ChunkExt, MaterialDefExt, MaterialsPropExt, Substitution};
use tetravox_chunk::{Block, Chunk, Material, MaterialDef, MaterialError, Materials, PlacedProp};

use super::World;
use super::edit::PendingChunks;
use crate::changes::Change;
use crate::error::{WorldError, check_props};
use crate::materials::{MaterialList, Usage};
use crate::source::BackgroundReader;

impl World {
    /// The world's materials. A clone of the `Arc` is a snapshot of the list.
    ///
    /// The list only grows until it is full. From then on, a new material takes the place of a plain colour
    /// that no block uses.
    pub fn materials(&self) -> &Arc<Materials> {
        self.materials.all()
    }

    /// The material with a name, or the plain colour `#rrggbb`.
    ///
    /// A colour that has given up its place in a full list gets a new one when its old handle is put in a
    /// block, or [renewed](Self::renew_material).
    ///
    /// # Errors
    /// When the name is unknown, or blocks use so many materials that there is no room for another colour.
    pub fn material(&mut self, name: &str) -> Result<Material, WorldError> {
        self.material_in_edit(name, None)
    }

    /// Adds a material. Adding the same definition again gives the same handle.
    ///
    /// It takes the place of a definition that came from the save, so an updated game can change its
    /// materials. It also takes the place of a built-in material that is newer than the first release. Blocks of
    /// the old one become blocks of the new one.
    ///
    /// # Errors
    /// When the definition is invalid, this program has given the name to another, or there is no room.
    pub fn add_material(&mut self, definition: MaterialDef) -> Result<Material, WorldError> {
        if self.materials().definition(Material::AIR) == Some(&definition) {
            return Ok(Material::AIR);
        }
        let definition = definition.validated()?;
        let is_taken = |known| {
            !self.materials.may_redefine(known) && self.materials().definition(known) != Some(&definition)
        };
        if self.materials().find(&definition.name).is_some_and(is_taken) {
            return Err(MaterialError::Taken(definition.name).into());
        }
        self.define(definition)
    }

    /// The current handle of a material. It differs from the given one only for a plain colour whose place in a full
    /// list was reused, or a saved material that has been redefined. Edits renew their blocks by themselves, so this
    /// is only needed for a handle that is kept for long to be named or drawn, as on a hotbar.
    ///
    /// # Errors
    /// When the material is another world's, or there is no room for the colour.
    pub fn renew_material(&mut self, material: Material) -> Result<Material, WorldError> {
        let renewed = self.renewals(&[material], None)?.material(material);
        self.materials.hold(renewed);
        Ok(renewed)
    }

    /// Like [`material`](Self::material). `pending` holds the chunks of an open edit, whose colours are in use too.
    pub(super) fn material_in_edit(
        &mut self,
        name: &str,
        pending: Option<&PendingChunks>,
    ) -> Result<Material, WorldError> {
        match MaterialDef::from_color_name(name) {
            Some(color) => Ok(self.find_or_add(vec![color], pending)?[0]),
            None => Ok(self.materials().get(name)?),
        }
    }

    /// A block that is about to be placed, with its handles renewed.
    #[inline]
    pub(super) fn renew_block(
        &mut self,
        block: Block,
        pending: Option<&PendingChunks>,
    ) -> Result<Block, WorldError> {
        check_props(block.prop().map(PlacedProp::prop), self.materials())?;
        if self.materials.note_placed(block) {
            return Ok(block);
        }
        Ok(self.renewals(&[block.material(), block.fill()], pending)?.block(block))
    }

    pub(super) fn renewals(
        &mut self,
        used: &[Material],
        pending: Option<&PendingChunks>,
    ) -> Result<Substitution, WorldError> {
        self.change_list(pending, |list, usage| list.renewals(used, usage))
    }

    pub(super) fn find_or_add(
        &mut self,
        definitions: Vec<MaterialDef>,
        pending: Option<&PendingChunks>,
    ) -> Result<Vec<Material>, WorldError> {
        self.change_list(pending, |list, usage| list.find_or_add(definitions, &[], usage))
    }

    /// Adds a valid definition, in the place of any other of its name.
    pub(super) fn define(&mut self, definition: MaterialDef) -> Result<Material, WorldError> {
        let Some(old) = self.materials().find(&definition.name) else {
            return Ok(self.find_or_add(vec![definition], None)?[0]);
        };
        let Some(new) = self.change_list(None, |list, _| list.redefine(old, definition))? else {
            return Ok(old);
        };
        // Saves hold names, so no chunk has to be saved again. They have to be lit and meshed again.
        let substitution = Substitution::from_iter([(old, new)]);
        self.saver.unsaved.substitute(&substitution);
        let props = self.materials().added_props().filter(|(_, entry)| entry.materials().contains(&new));
        let props = FxHashSet::from_iter(props.map(|(prop, _)| prop));
        self.refresh_chunks(&substitution, |chunk| {
            !chunk.materials_where(|material| material == old).is_empty()
                || chunk.props().iter().any(|prop| props.contains(prop))
        });
        Ok(new)
    }

    /// Has the loaded chunks that use a changed definition lit and meshed again.
    pub(super) fn refresh_chunks(
        &mut self,
        substitution: &Substitution,
        is_affected: impl Fn(&Chunk) -> bool,
    ) {
        self.loader.plan(self.viewers.columns(), |_| false);
        let affected = self.chunks().filter(|(_, chunk)| is_affected(chunk));
        for (position, chunk) in
            Vec::from_iter(affected.map(|(position, chunk)| (position, substitution.chunk(chunk))))
        {
            self.lighting.note_edit(position.region());
            self.loaded.replace(position.region(), chunk, &self.viewers);
        }
    }

    /// Lets the list find out which colours are in use, and tells the feed of what it has defined.
    fn change_list<T>(
        &mut self,
        pending: Option<&PendingChunks>,
        work: impl FnOnce(&mut MaterialList, Usage<'_>) -> T,
    ) -> T {
        let Self { materials, saver, loaded, source, parent, .. } = self;
        let outcome = work(materials, &mut |list| {
            // A save that is under way would change which chunks the store has the latest of.
            saver.finish_autosave();
            let parent = parent.as_ref().map(|(parent, _)| parent.clone());
            let reader = BackgroundReader::new(source, list.all(), saver.unsaved.chunks(), parent);
            let Some(names) = reader.materials_in_use(&[]).map_err(WorldError::store)? else {
                return Ok(None);
            };
            let mut in_use = FxHashSet::from_iter(names.iter().filter_map(|name| list.all().find(name)));
            let drafted = pending.into_iter().flat_map(PendingChunks::values).map(|(chunk, _)| chunk);
            let chunks = loaded.iter().map(|(_, chunk)| chunk).chain(drafted);
            in_use.extend(chunks.flat_map(|chunk| list.recyclable_or_old(chunk)));
            in_use.extend(list.all().added_props().flat_map(|(_, entry)| entry.materials()));
            Ok(Some(in_use))
        });
        self.journal.record(Change { definitions: self.materials.take_unpublished(), ..Change::default() });
        outcome
    }
}
