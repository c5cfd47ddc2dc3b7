//! Where chunks come from when they are not in memory.

use std::collections::BTreeSet;
use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use tetravox_chunk::internal::{ChunkExt, MaterialsExt, Substitution};
use tetravox_chunk::{CellPos, Chunk, ChunkPos, ColumnPos, Materials};
use tetravox_light::internal::SkyScan;

use crate::fork::Parent;
use crate::lighting::Sky;
use crate::{BoxError, Generator, Store, WorldError};

/// A skyline longer than this many chunks is cut off below, so that an empty column takes bounded time.
const LONGEST_SKYLINE: i32 = 256;

pub(crate) struct Source {
    pub generator: Box<dyn Generator>,
    pub store: Option<Box<dyn Store>>,
    /// For a fork, what its generator reads.
    pub parent: Option<Arc<Parent>>,
}

/// The world's own reference. Dropping it waits for the workers to let go of theirs, so that the store is
/// closed by the time its world is gone.
pub(crate) struct OwnedSource(pub Arc<Source>);

impl Deref for OwnedSource {
    type Target = Arc<Source>;

    fn deref(&self) -> &Arc<Source> {
        &self.0
    }
}

impl Drop for OwnedSource {
    fn drop(&mut self) {
        while Arc::strong_count(&self.0) > 1 {
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

/// Runs someone else's code, so that a panic in it is an error and not a dead worker.
pub(crate) fn guarded<T>(whose: &str, call: impl FnOnce() -> Result<T, BoxError>) -> Result<T, BoxError> {
    catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(format!("the {whose} panicked: {}", text.unwrap_or("no message")).into())
    })
}

/// A store or a generator may still hold the handle of a material that has been defined anew. Any other
/// unknown handle is refused: a save could not name it, and the edits in its chunk would be lost.
fn in_current_materials(chunk: &Chunk, materials: &Materials) -> Result<Chunk, WorldError> {
    let unknown = chunk.materials_where(|material| materials.definition(material).is_none());
    let renewed = unknown.into_iter().map(|old| Some((old, materials.current(old)?)));
    Ok(renewed.collect::<Option<Substitution>>().ok_or(WorldError::ForeignMaterial)?.chunk(chunk))
}

impl Source {
    /// The saved chunk, or else the generated one.
    pub(crate) fn chunk(&self, position: ChunkPos, materials: &Materials) -> Result<Chunk, WorldError> {
        if !position.origin().is_in_world() {
            return Ok(Chunk::AIR);
        }
        let saved = self.store.as_ref().map_or(Ok(None), |store| guarded("store", || store.load(position)));
        saved
            .and_then(|saved| {
                saved.map_or_else(|| guarded("generator", || self.generator.generate(position)), Ok)
            })
            .and_then(|chunk| Ok(in_current_materials(&chunk, materials)?))
            .map_err(|cause| WorldError::Unavailable { position, cause: cause.into() })
    }

    /// As [`Store::materials_in_use`].
    pub(crate) fn materials_in_use(&self, superseded: &[ChunkPos]) -> Result<Option<Vec<String>>, BoxError> {
        match (&self.store, &self.parent) {
            (Some(store), _) => guarded("store", || store.materials_in_use(superseded)),
            (None, Some(parent)) => parent.materials_in_use(superseded),
            (None, None) => Ok(Some(Vec::new())),
        }
    }

    /// The heights of a column's saved chunks.
    pub(crate) fn saved_in(&self, column: ColumnPos) -> BTreeSet<i32> {
        let saved = self.store.as_ref().and_then(|store| guarded("store", || store.saved_in(column)).ok());
        saved.into_iter().flatten().collect()
    }

    /// Lets the sky fall through a column. Chunks that `chunk_at` cannot give count as air.
    pub(crate) fn sky(
        &self,
        column: ColumnPos,
        edited: BTreeSet<i32>,
        mut chunk_at: impl FnMut(ChunkPos) -> Option<Chunk>,
    ) -> Sky {
        // A shaft dug through an edited chunk may end on the untouched one below.
        let mut heights = BTreeSet::from_iter(edited.iter().flat_map(|&y| [y, y.saturating_sub(1)]));
        let skyline = guarded("generator", || Ok(self.generator.skyline(column)));
        if let Some(skyline) = skyline.ok().filter(|skyline| !skyline.is_empty()) {
            let [bottom, top] = [*skyline.start(), *skyline.end()].map(|y| CellPos::new(0, y, 0).chunk().y);
            heights.extend(bottom.max(top - LONGEST_SKYLINE)..=top);
        }

        let mut scan = SkyScan::new();
        for y in heights.into_iter().rev() {
            if scan.is_done() {
                break;
            }
            if let Some(chunk) = chunk_at(column.chunk(y)) {
                scan.descend(y, &chunk);
            }
        }
        Sky::new(scan.finish(), edited)
    }
}
