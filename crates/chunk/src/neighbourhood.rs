use glam::IVec3;

use crate::{Block, CellPos, Chunk, neighbours};

/// A chunk and the 26 around it: all that its mesh and its light depend on.
#[derive(Clone, Debug)]
pub struct Neighbourhood {
    chunks: [Chunk; 27],
}

#[inline]
fn slot(step: IVec3) -> usize {
    (step + 1).dot(IVec3::new(1, 9, 3)) as usize
}

impl Neighbourhood {
    /// Asks for the chunk at each step from the middle one, and gives up at the first error.
    ///
    /// # Errors
    /// The first that `chunk_at` returns.
    pub fn try_from_fn<E>(mut chunk_at: impl FnMut(IVec3) -> Result<Chunk, E>) -> Result<Self, E> {
        let mut chunks = [const { Chunk::AIR }; 27];
        for step in neighbours().chain([IVec3::ZERO]) {
            chunks[slot(step)] = chunk_at(step)?;
        }
        Ok(Self { chunks })
    }

    /// Asks for the chunk at each step from the middle one.
    pub fn from_fn(mut chunk_at: impl FnMut(IVec3) -> Chunk) -> Self {
        let Ok(all) = Self::try_from_fn::<std::convert::Infallible>(|step| Ok(chunk_at(step)));
        all
    }

    /// The chunk in the middle.
    #[inline]
    pub fn center(&self) -> &Chunk {
        self.chunk(IVec3::ZERO)
    }

    /// The chunk at a step from the middle one.
    ///
    /// # Panics
    /// It may, when the step is longer than 1 along an axis.
    #[inline]
    pub fn chunk(&self, step: IVec3) -> &Chunk {
        &self.chunks[slot(step)]
    }

    /// The block in a cell counted from the middle chunk's lowest one.
    ///
    /// # Panics
    /// It may, when a coordinate is outside −32 to 63.
    #[inline]
    pub fn block(&self, cell: IVec3) -> Block {
        let cell = CellPos::from(cell);
        self.chunk(cell.chunk().to_ivec3()).get(cell.local())
    }
}
