//! The input of lighting and meshing.

use tetravox_chunk::{ChunkPos, ColumnPos, Neighbourhood};

use crate::sky::SkyMap;

/// Everything that a chunk's light and mesh depend on. It is a snapshot, cheap to send to a worker.
#[derive(Clone, Debug)]
pub struct Surroundings {
    position: ChunkPos,
    chunks: Neighbourhood,
    sky: Vec<SkyMap>,
}

impl Surroundings {
    /// Joins the chunks around a position with the sky of their nine columns.
    ///
    /// # Errors
    /// The first that `sky_of` returns.
    pub fn new<E>(
        position: ChunkPos,
        chunks: Neighbourhood,
        sky_of: impl FnMut(ColumnPos) -> Result<SkyMap, E>,
    ) -> Result<Self, E> {
        let columns = (0..9).map(|slot| ColumnPos::new(position.x + slot % 3 - 1, position.z + slot / 3 - 1));
        Ok(Self { position, chunks, sky: columns.map(sky_of).collect::<Result<_, E>>()? })
    }

    /// Where the middle chunk is.
    pub fn position(&self) -> ChunkPos {
        self.position
    }

    /// The 27 chunks.
    pub fn chunks(&self) -> &Neighbourhood {
        &self.chunks
    }

    pub(crate) fn sky(&self, step_x: i32, step_z: i32) -> &SkyMap {
        &self.sky[(step_x + 1 + 3 * (step_z + 1)) as usize]
    }
}
