//! Copies of a world, for slow work in a job.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use tetravox_chunk::internal::Substitution;
use tetravox_chunk::{Chunk, ChunkPos, Material, Prop};

use super::{World, WorldExt};
use crate::error::{BoxError, WorldError};
use crate::source::{BackgroundReader, Generator, OwnedSource};

/// A fork's generator, which gives the chunks that were not loaded when it was made.
struct FromParent(Arc<BackgroundReader>);

impl Generator for FromParent {
    fn generate(&self, position: ChunkPos) -> Result<Chunk, BoxError> {
        Ok(self.0.chunk(position)?)
    }
}

impl World {
    /// A world with the same blocks and materials, for working out a slow edit on another thread. It shares
    /// their memory and the workers, has none of the data, and never saves. A [`Change`](crate::Change) of the fork can be
    /// [applied](Self::apply) here, once this world has the materials that it uses.
    ///
    /// Chunks that are not in memory are read when the fork needs them, so this world must still be open.
    ///
    /// # Errors
    /// None at present.
    pub fn fork(&self) -> Result<Self, WorldError> {
        let parent = Arc::new(self.background_reader(|_| true));
        let source = OwnedSource::new(Box::new(FromParent(parent.clone())), None);
        let mut fork = Self::assemble(source, self.materials.fork(), self.workers.clone());
        (fork.loaded, fork.parent) = (self.loaded.fork(), Some((parent, self.revision())));
        Ok(fork)
    }

    /// This world's handles for some of a fork's.
    pub(super) fn materials_of_fork(
        &mut self,
        fork: &Self,
        mut used: Vec<Material>,
        props: FxHashSet<Prop>,
    ) -> Result<Substitution, WorldError> {
        used.sort_unstable_by_key(|&material| (material.index(), material));
        used.dedup();
        let definitions = used.iter().map(|&material| fork.materials.definition_behind(material));
        let ours = self.find_or_add(definitions.collect::<Result<_, _>>()?, None)?;
        Ok(Substitution::from_iter(used.into_iter().zip(ours))
            .with_props(self.props_of(fork.materials(), props)?))
    }
}
