use std::sync::Arc;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::Materials;
use tetravox_chunk::internal::MaterialsExt;

use crate::slots::Slots;
use crate::source::{OwnedSource, Source, guarded};
use crate::streaming::Streaming;
use crate::{Generator, Store, Workers, World, WorldError};

/// The choices that are made once for a [`World`].
#[must_use]
pub struct WorldBuilder {
    pub(crate) source: Source,
    materials: Option<Materials>,
    workers: Option<Workers>,
}

impl World {
    /// A world with the built-in materials that is kept only in memory.
    ///
    /// # Errors
    /// When the generator asks for a material that does not exist.
    pub fn new(generator: impl Generator) -> Result<Self, WorldError> {
        Self::builder(generator).build()
    }

    /// Starts a world that has other materials, a store, or workers of its own choice.
    pub fn builder(generator: impl Generator) -> WorldBuilder {
        WorldBuilder {
            source: Source { generator: Box::new(generator), store: None, parent: None },
            materials: None,
            workers: None,
        }
    }
}

impl WorldBuilder {
    /// Uses these materials instead of the built-in ones.
    pub fn materials(self, materials: Materials) -> Self {
        Self { materials: Some(materials), ..self }
    }

    /// Reads changed chunks from a store, and saves to it.
    pub fn store(mut self, store: impl Store) -> Self {
        self.source.store = Some(Box::new(store));
        self
    }

    /// Uses these threads instead of starting some.
    pub fn workers(self, workers: Workers) -> Self {
        Self { workers: Some(workers), ..self }
    }

    /// Makes the world. No chunk is loaded yet.
    ///
    /// # Errors
    /// When the store or the generator cannot bind its materials, or no thread can be started.
    pub fn build(mut self) -> Result<World, WorldError> {
        let mut materials = self.materials.unwrap_or_else(tetravox_materials::builtin);
        let mut saved = FxHashSet::default();
        if let Some(store) = &mut self.source.store {
            let given = materials.clone();
            store.bind(&mut materials).map_err(WorldError::store)?;
            let from_store = materials.iter().filter(|&entry| given.at(entry.0.index()) != Some(entry));
            saved.extend(from_store.map(|(material, _)| material.index()));
        }
        materials.with_yielding(&mut saved, |materials| self.source.generator.bind(materials))?;
        Ok(World {
            slots: Slots::new(&materials, &saved),
            materials: Arc::new(materials),
            has_overview: guarded("generator", || Ok(self.source.generator.overview(IVec2::ZERO, 2, 1)))
                .is_ok_and(|found| found.is_some()),
            source: OwnedSource(Arc::new(self.source)),
            workers: self.workers.map_or_else(|| Workers::new(0), Ok)?,
            chunks: FxHashMap::default(),
            failed: FxHashMap::default(),
            unsaved: Default::default(),
            lighting: Default::default(),
            streaming: Streaming::new(),
            saving: Default::default(),
            subscribers: Default::default(),
            progress: Default::default(),
        })
    }
}
