//! A world's props.

use glam::DVec3;
use rustc_hash::FxHashSet;
use tetravox_chunk::internal::codec::encode_prop;
use tetravox_chunk::internal::{ChunkExt, MaterialsPropExt, PropEntry, PropSource, SitedProp, Substitution};
use tetravox_chunk::{Block, CellPos, Materials, Prop, PropDef};
use tetravox_materials::builtin_props;

use super::World;
use crate::changes::Change;
use crate::error::WorldError;

impl World {
    /// The prop with a name: one of this world's, or a built-in one. A name such as `sign:Welcome` gives a prop
    /// with a text. [`Materials::prop_block`] makes a block of it.
    ///
    /// # Errors
    /// When the name is unknown, the prop cannot show that text, or there is no room.
    pub fn prop(&mut self, name: &str) -> Result<Prop, WorldError> {
        let base = name.split(':').next().unwrap_or_default();
        if self.materials().find_prop(base).is_none() {
            let builtin = builtin_props();
            let prop =
                builtin.find_prop(base).ok_or_else(|| self.materials().unknown_prop(base, &builtin))?;
            self.copy_entry(&builtin, prop)?;
        }
        Ok(self.materials.resolve_prop(name)?)
    }

    /// Adds a prop that is made of this world's materials. It takes the place of any other of its name, and every
    /// copy of that one then shows this one. It is saved with the world.
    ///
    /// # Errors
    /// When the definition is invalid, or there is no room.
    pub fn add_prop(&mut self, definition: PropDef) -> Result<Prop, WorldError> {
        let entry = self.materials().checked_prop(definition)?;
        self.define_prop(entry)
    }

    /// The bounding box of the prop in a loaded cell, as its lowest and highest corner. It includes the prop's other
    /// cells.
    pub fn prop_bounds(&self, cell: impl Into<CellPos>) -> Option<[DVec3; 2]> {
        let cell = cell.into();
        let bounds = |(cell, block): (CellPos, Block)| {
            let sited =
                SitedProp::new(self.materials(), block, |step| self.block(cell + step).unwrap_or_default())?;
            Some(sited.bounds()?.map(|point| cell.corner() + point))
        };
        let parts = self.materials().prop_cells(cell, self.block(cell)?).into_iter().filter_map(bounds);
        parts.reduce(|[low, high], [from, to]| [low.min(from), high.max(to)])
    }

    /// This world's handles for some props of another list. Those whose names it lacks are copied.
    pub(super) fn props_of(
        &mut self,
        other: &Materials,
        used: FxHashSet<Prop>,
    ) -> Result<Vec<(Prop, Prop)>, WorldError> {
        let mut used = Vec::from_iter(used);
        used.sort_unstable();
        let mut own = |prop: Prop| {
            let definition = other.prop_definition(prop);
            if self.materials().find_prop(definition.base_name()).is_none() {
                self.copy_entry(
                    other,
                    other.find_prop(definition.base_name()).ok_or(WorldError::ForeignProp)?,
                )?;
            }
            let known = self.materials.resolve_prop(&definition.name);
            Ok((prop, known.or_else(|_| self.copy_entry(other, prop))?))
        };
        used.into_iter().map(&mut own).collect()
    }

    /// Copies a prop of another list, with the materials that this world lacks.
    fn copy_entry(&mut self, other: &Materials, prop: Prop) -> Result<Prop, WorldError> {
        let entry = other.prop_entry(prop);
        let (theirs, definitions): (Vec<_>, Vec<_>) = entry
            .materials()
            .into_iter()
            .filter_map(|material| Some((material, other.definition(material)?.clone())))
            .unzip();
        let ours = self.find_or_add(definitions, None)?;
        self.define_prop(entry.substituted(&theirs.into_iter().zip(ours).collect()))
    }

    fn define_prop(&mut self, entry: PropEntry) -> Result<Prop, WorldError> {
        let (name, source) = (entry.definition.name.clone(), entry.source);
        let old = self.materials().find_prop(&name);
        if let Some(old) = old
            && self.materials().prop_definition(old) == &entry.definition
        {
            return Ok(old);
        }
        let prop = self.materials.put_prop(entry)?;
        if old.is_some() {
            let forms =
                self.materials().added_props().filter(|(_, entry)| entry.definition.base_name() == name);
            let forms = FxHashSet::from_iter(forms.map(|(prop, _)| prop));
            self.refresh_chunks(&Substitution::default(), |chunk| {
                chunk.props().iter().any(|prop| forms.contains(prop))
            });
        }
        // The name of any other is enough for a save and for another world.
        if source == PropSource::Custom {
            let bytes = encode_prop(self.materials().prop_definition(prop), self.materials());
            let change = self.journal.record(Change { props: vec![(name, bytes)], ..Change::default() });
            self.saver.unsaved.note_prop(change.revision());
        }
        Ok(prop)
    }
}
