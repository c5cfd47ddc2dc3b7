use std::error::Error;
use std::sync::Arc;

use tetravox_chunk::{CellPos, ChunkPos, MaterialError, Region};

use crate::World;

/// Any error, as generators and stores return it.
pub type BoxError = Box<dyn Error + Send + Sync>;

/// Why a world could not do something. Nothing has changed when one is returned.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// A coordinate is past [`CellPos::LIMIT`].
    #[error("{0} is outside the world: coordinates go from -{limit} to {limit}", limit = CellPos::LIMIT)]
    OutsideWorld(CellPos),
    /// A region is past [`World::MAX_REGION_CELLS`] or [`World::MAX_REGION_CHUNKS`].
    #[error(
        "the region {0} is too large: it may hold {cells} cells (512³) and touch {chunks} chunks, so work in parts",
        cells = World::MAX_REGION_CELLS,
        chunks = World::MAX_REGION_CHUNKS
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
}

impl WorldError {
    pub(crate) fn store(cause: BoxError) -> Self {
        Self::Store(cause.into())
    }
}
