//! The size of the arrays that cover one column of chunks.

use tetravox_chunk::CHUNK_SIZE;

/// The number of cells along a column's side.
pub(crate) const SIDE: usize = CHUNK_SIZE as usize;

/// A value at each corner of a column's cells, indexed by z and then x.
pub(crate) type Corners<T> = [[T; SIDE + 1]; SIDE + 1];
