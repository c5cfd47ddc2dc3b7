//! Reading a world from a job.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};
use tetravox_chunk::internal::ChunkExt;
use tetravox_chunk::{Chunk, ChunkPos, ColumnPos, Materials};

use super::calls::Source;
use super::generator::{Scenery, Surface};
use crate::error::{BoxError, WorldError};

/// A world's generator and store, with the unsaved chunks of some columns on top. Its calls may be slow.
pub struct BackgroundReader {
    source: Arc<Source>,
    materials: Arc<Materials>,
    unsaved: FxHashMap<ChunkPos, Chunk>,
    /// For a fork, the world that it reads through its generator.
    parent: Option<Arc<Self>>,
}

impl BackgroundReader {
    pub(crate) fn new<'a>(
        source: &Arc<Source>,
        materials: &Arc<Materials>,
        unsaved: impl Iterator<Item = (ChunkPos, &'a Chunk)>,
        parent: Option<Arc<Self>>,
    ) -> Self {
        let unsaved = unsaved.map(|(position, chunk)| (position, chunk.clone())).collect();
        Self { source: source.clone(), materials: materials.clone(), unsaved, parent }
    }

    /// The world's materials and props, as they were when the reader was made.
    pub fn materials(&self) -> &Materials {
        &self.materials
    }

    /// A chunk with its edits. It may be packed.
    pub fn chunk(&self, position: ChunkPos) -> Result<Chunk, WorldError> {
        self.unsaved.get(&position).cloned().map_or_else(|| self.source.chunk(position, &self.materials), Ok)
    }

    /// A chunk without its edits.
    pub fn generated(&self, position: ChunkPos) -> Option<Chunk> {
        match &self.parent {
            Some(parent) => parent.generated(position),
            None => self.source.ask_generator(|generator| generator.generate(position)).ok(),
        }
    }

    /// As [`Generator::overview`](crate::Generator::overview), with a point for each that was asked for.
    pub fn overview(&self, corner: IVec2, spacing: i32, side: i32) -> Option<Vec<Surface>> {
        let surfaces = self.source.ask_generator(|generator| Ok(generator.overview(corner, spacing, side)));
        surfaces.ok()?.filter(|surfaces| surfaces.len() == side.pow(2) as usize)
    }

    /// As [`Generator::scenery`](crate::Generator::scenery).
    pub fn scenery(&self, corner: IVec2, spacing: i32, side: i32) -> Vec<Scenery> {
        self.source
            .ask_generator(|generator| Ok(generator.scenery(corner, spacing, side)))
            .unwrap_or_default()
    }

    /// The edited chunks in a square of columns, a column at a time. The reader must be for that square.
    pub fn edited_within(&self, first: ColumnPos, side: i32) -> Vec<ChunkPos> {
        let mut edited =
            self.source.ask_store(|store| store.saved_within(first, side)).ok().flatten().unwrap_or_default();
        edited.extend(self.unsaved.keys());
        edited.sort_unstable_by_key(|position| (position.column(), position.y));
        edited.dedup();
        edited
    }

    /// The heights of a column's edited chunks. The reader must be for that column.
    pub fn edited_in(&self, column: ColumnPos) -> impl Iterator<Item = i32> {
        let saved = self.source.ask_store(|store| store.saved_in(column)).ok().flatten().unwrap_or_default();
        saved.into_iter().chain(self.unsaved.keys().map(|position| position.y))
    }

    pub(crate) fn skyline(&self, column: ColumnPos) -> Option<RangeInclusive<i32>> {
        self.source
            .ask_generator(|generator| Ok(generator.skyline(column)))
            .ok()
            .filter(|skyline| !skyline.is_empty())
    }

    /// As [`Store::materials_in_use`](crate::Store::materials_in_use), for unsaved chunks too.
    pub(crate) fn materials_in_use(&self, superseded: &[ChunkPos]) -> Result<Option<Vec<String>>, BoxError> {
        let hidden = FxHashSet::from_iter(superseded);
        let unsaved = self.unsaved.iter().filter(|(position, _)| !hidden.contains(position));
        let used = FxHashSet::from_iter(unsaved.flat_map(|(_, chunk)| chunk.materials_where(|_| true)));
        let names = used.into_iter().map(|material| self.materials.name(material).to_owned());
        let superseded = Vec::from_iter(superseded.iter().chain(self.unsaved.keys()).copied());
        let beneath = match &self.parent {
            Some(parent) => parent.materials_in_use(&superseded)?,
            None => self
                .source
                .ask_store(|store| store.materials_in_use(&superseded))?
                .unwrap_or(Some(Vec::new())),
        };
        Ok(beneath.map(|beneath| names.chain(beneath).collect()))
    }
}
