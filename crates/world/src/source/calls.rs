//! Calling a game's generator and store, so that a panic in them is an error and none outlasts their world.

use std::ops::Deref;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, PoisonError, RwLock};

use tetravox_chunk::internal::{ChunkExt, MaterialsExt, Substitution};
use tetravox_chunk::{Chunk, ChunkPos, Materials};

use super::generator::Generator;
use super::store::Store;
use crate::error::{BoxError, WorldError, check_props};
use crate::jobs::panic_message;

pub(crate) struct Source {
    generator: Box<dyn Generator>,
    /// Every call holds this for reading, so closing waits for those that are under way.
    state: RwLock<State>,
}

enum State {
    Open(Option<Box<dyn Store>>),
    Closed,
}

/// The world's own reference. Dropping it closes the store, though jobs and forks may still have theirs.
pub(crate) struct OwnedSource(Arc<Source>);

impl OwnedSource {
    pub(crate) fn new(generator: Box<dyn Generator>, store: Option<Box<dyn Store>>) -> Self {
        Self(Arc::new(Source { generator, state: RwLock::new(State::Open(store)) }))
    }
}

impl Deref for OwnedSource {
    type Target = Arc<Source>;

    fn deref(&self) -> &Arc<Source> {
        &self.0
    }
}

impl Drop for OwnedSource {
    fn drop(&mut self) {
        *self.0.state.write().unwrap_or_else(PoisonError::into_inner) = State::Closed;
    }
}

impl Source {
    pub(crate) fn generator(&self) -> &dyn Generator {
        &*self.generator
    }

    pub(crate) fn ask_generator<T>(
        &self,
        call: impl FnOnce(&dyn Generator) -> Result<T, BoxError>,
    ) -> Result<T, BoxError> {
        self.guarded("generator", |_| call(&*self.generator))
    }

    /// `None` when the world has no store.
    pub(crate) fn ask_store<T>(
        &self,
        call: impl FnOnce(&dyn Store) -> Result<T, BoxError>,
    ) -> Result<Option<T>, BoxError> {
        self.guarded("store", |store| store.map(call).transpose())
    }

    /// Whether there is a store, and it is meant to be saved to.
    pub(crate) fn is_writable(&self) -> bool {
        matches!(self.ask_store(|store| Ok(store.is_writable())), Ok(Some(true)))
    }

    /// The saved chunk, or else the generated one.
    pub(crate) fn chunk(&self, position: ChunkPos, materials: &Materials) -> Result<Chunk, WorldError> {
        if !position.origin().is_in_world() {
            return Ok(Chunk::AIR);
        }
        let generate = || self.ask_generator(|generator| generator.generate(position));
        self.ask_store(|store| store.load(position))
            .and_then(|saved| saved.flatten().map_or_else(generate, Ok))
            .and_then(|chunk| Ok(in_current_materials(&chunk, materials)?))
            .map_err(|cause| WorldError::Unavailable { position, cause: cause.into() })
    }

    fn guarded<T>(
        &self,
        whose: &str,
        call: impl FnOnce(Option<&dyn Store>) -> Result<T, BoxError>,
    ) -> Result<T, BoxError> {
        let State::Open(store) = &*self.state.read().unwrap_or_else(PoisonError::into_inner) else {
            return Err("its world has been closed".into());
        };
        catch_unwind(AssertUnwindSafe(|| call(store.as_deref())))
            .unwrap_or_else(|panic| Err(format!("the {whose} panicked: {}", panic_message(&*panic)).into()))
    }
}

/// A store or a generator may still hold the handle of a material that has been defined anew. Any other
/// unknown handle is refused: a save could not name it, and the edits in its chunk would be lost.
fn in_current_materials(chunk: &Chunk, materials: &Materials) -> Result<Chunk, WorldError> {
    check_props(chunk.props(), materials)?;
    let unknown = chunk.materials_where(|material| materials.definition(material).is_none());
    let renewed = unknown.into_iter().map(|old| Some((old, materials.current(old)?)));
    Ok(renewed.collect::<Option<Substitution>>().ok_or(WorldError::ForeignMaterial)?.chunk(chunk))
}
