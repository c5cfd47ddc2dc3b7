//! Copies of a world, for slow work on another thread.

use std::sync::{Arc, Weak};

use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::{ChunkExt, Substitution};
use tetravox_chunk::{Chunk, ChunkPos, Grid, Material, Materials};

use crate::materials::Roots;
use crate::source::Source;
use crate::unsaved::Revision;
use crate::{BoxError, Change, Generator, World, WorldError};

/// Where a fork finds the chunks that were not loaded when it was made.
pub(crate) struct Parent {
    unsaved: FxHashMap<ChunkPos, Chunk>,
    materials: Arc<Materials>,
    revision: Revision,
    /// Weak, so that a fork never keeps its world's store open.
    source: Weak<Source>,
}

impl Parent {
    fn source(&self) -> Result<Arc<Source>, BoxError> {
        Ok(self.source.upgrade().ok_or("its world has been closed")?)
    }

    /// As [`Store::materials_in_use`](crate::Store::materials_in_use).
    pub(crate) fn materials_in_use(&self, superseded: &[ChunkPos]) -> Result<Option<Vec<String>>, BoxError> {
        let changed = FxHashSet::from_iter(superseded.iter().copied());
        let inherited = self.unsaved.iter().filter(|(position, _)| !changed.contains(position));
        let used = FxHashSet::from_iter(inherited.flat_map(|(_, chunk)| chunk.materials_where(|_| true)));
        let names = used.into_iter().map(|material| self.materials.name(material).to_owned());
        let superseded = Vec::from_iter(superseded.iter().chain(self.unsaved.keys()).copied());
        Ok(self.source()?.materials_in_use(&superseded)?.map(|saved| names.chain(saved).collect()))
    }
}

/// A fork's generator.
struct FromParent(Arc<Parent>);

impl Generator for FromParent {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        match self.0.unsaved.get(&position) {
            Some(chunk) => Ok(chunk.clone()),
            None => Ok(self.0.source()?.chunk(position, &self.0.materials)?),
        }
    }
}

impl World {
    /// A world with the same blocks and materials, for working out a slow edit on another thread. It shares
    /// their memory, has workers of its own, and never saves. A [`Change`] of the fork can be
    /// [applied](Self::apply) here, once this world has the materials that it uses.
    ///
    /// Chunks that are not in memory are read when the fork needs them, so this world must still be open.
    ///
    /// # Errors
    /// When no thread can be started.
    pub fn fork(&self) -> Result<Self, WorldError> {
        let parent = Arc::new(Parent {
            unsaved: self.unsaved.chunks().map(|(position, chunk)| (position, chunk.clone())).collect(),
            materials: self.materials.clone(),
            revision: self.unsaved.latest(),
            source: Arc::downgrade(&self.source),
        });
        let mut builder =
            Self::builder(FromParent(parent.clone())).materials(Materials::clone(&self.materials));
        builder.source.parent = Some(parent);
        let mut fork = builder.build()?;
        fork.slots.clone_from(&self.slots);
        fork.chunks.clone_from(&self.chunks);
        Ok(fork)
    }

    /// [Applies](Self::apply) the one change that a fork of this world has made, with its materials matched by
    /// name, and gives it back in this world's handles. What the fork has loaded is not loaded again.
    ///
    /// # Errors
    /// When a chunk is unavailable, or there is no room for the materials.
    #[doc(hidden)]
    pub fn apply_from_fork(&mut self, fork: &Self, change: &Change) -> Result<Change, WorldError> {
        let change = change.substituted(&self.matching_materials(fork, change.materials())?);
        let forked_at = fork.source.parent.as_ref().map(|parent| parent.revision);
        for (position, before) in change.whole_chunks_before() {
            let is_current =
                forked_at.is_some_and(|revision| !self.unsaved.has_changed_since(position, revision));
            if is_current && !self.chunks.contains_key(&position) {
                self.admit(position, before.clone());
            }
        }
        self.apply(&change).map(|()| change)
    }

    /// A grid of a fork's blocks in this world's handles.
    ///
    /// # Errors
    /// When there is no room for the materials.
    #[doc(hidden)]
    pub fn grid_from_fork(&mut self, fork: &Self, grid: &Grid) -> Result<Grid, WorldError> {
        let used = grid.chunks().flat_map(|(_, chunk)| chunk.materials_where(|_| true));
        Ok(self.matching_materials(fork, used.collect())?.grid(grid))
    }

    fn matching_materials(
        &mut self,
        fork: &Self,
        mut used: Vec<Material>,
    ) -> Result<Substitution, WorldError> {
        used.sort_unstable_by_key(|&material| (material.index(), material));
        used.dedup();
        let definitions = used.iter().map(|&material| fork.definition_behind(material));
        let definitions = definitions.collect::<Option<_>>().ok_or(WorldError::ForeignMaterial)?;
        let ours = self.find_or_add(definitions, Roots::default())?;
        Ok(used.into_iter().zip(ours).collect())
    }
}
