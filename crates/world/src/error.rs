use std::error::Error;
use std::sync::Arc;

use tetravox_chunk::internal::MaterialsPropExt;
use tetravox_chunk::{CellPos, ChunkPos, MaterialError, Materials, Prop, Region};

use crate::limits::{MAX_REGION_CELLS, MAX_REGION_CHUNKS};

/// Any error, as generators and stores return it.
pub type BoxError = Box<dyn Error + Send + Sync>;

/// Why a world could not do something. Nothing has changed when one is returned.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A coordinate is past [`CellPos::LIMIT`].
    #[error("{0} is outside the world: coordinates go from -{limit} to {limit}", limit = CellPos::LIMIT)]
    OutsideWorld(CellPos),
    /// A region is past [`MAX_REGION_CELLS`](crate::World::MAX_REGION_CELLS) or
    /// [`MAX_REGION_CHUNKS`](crate::World::MAX_REGION_CHUNKS).
    #[error(
        "the region {0} is too large: it may hold {cells} cells (512³) and touch {chunks} chunks, so work in parts",
        cells = MAX_REGION_CELLS,
        chunks = MAX_REGION_CHUNKS
    )]
    RegionTooLarge(Region),
    /// The answer depends on a chunk that is not in memory.
    #[error("chunk {0} is not loaded: add a viewer there, or load its region first")]
    NotLoaded(ChunkPos),
    /// The generator or the store could not give a chunk.
    #[error("chunk {position} (cells {}) is unavailable: {cause}", position.region())]
    #[non_exhaustive]
    Unavailable {
        /// The chunk.
        position: ChunkPos,
        /// What the generator or the store said.
        cause: Arc<dyn Error + Send + Sync>,
    },
    /// A material is unknown or invalid.
    #[error(transparent)]
    Material(#[from] MaterialError),
    /// A block holds a material of another world.
    #[error("the block's material belongs to another world: ask this world for it by name")]
    ForeignMaterial,
    /// The store could not be read or written.
    #[error("{0}")]
    Store(Arc<dyn Error + Send + Sync>),
    /// The world was built without a store.
    #[error("this world has no store to save to")]
    NoStore,
    /// [`Progress::cancel`](crate::Progress::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// The system would not start a thread.
    #[error("could not start a worker thread: {0}")]
    Thread(String),
    /// A cell no longer holds the block that a change has found there.
    #[error("{0} has been changed meanwhile")]
    Conflict(CellPos),
    /// Bytes are not the change or the action that they were given for.
    #[error("the message cannot be read: {0}")]
    Malformed(String),
    /// A [`Job`](crate::Job) panicked with this message.
    #[error("a background job panicked: {0}")]
    JobPanicked(String),
    /// A block holds a prop of another world.
    #[error("the block's prop belongs to another world: ask this world for it by name")]
    ForeignProp,
}

impl WorldError {
    pub(crate) fn store(cause: BoxError) -> Self {
        Self::Store(cause.into())
    }
}

pub(crate) fn check_region(region: Region) -> Result<(), WorldError> {
    if let Some(corner) = [region.min(), region.max()].into_iter().find(|corner| !corner.is_in_world()) {
        return Err(WorldError::OutsideWorld(corner));
    }
    if region.volume() > MAX_REGION_CELLS || region.chunk_count() > MAX_REGION_CHUNKS {
        return Err(WorldError::RegionTooLarge(region));
    }
    Ok(())
}

/// A save could not name a prop that is not in the list.
#[inline]
pub(crate) fn check_props(
    props: impl IntoIterator<Item = Prop>,
    materials: &Materials,
) -> Result<(), WorldError> {
    props.into_iter().all(|prop| materials.has_prop(prop)).then_some(()).ok_or(WorldError::ForeignProp)
}
