//! How much one operation may take on.

pub(crate) const MAX_REGION_CELLS: u128 = 512 * 512 * 512;
pub(crate) const MAX_REGION_CHUNKS: u128 = 32_768;
