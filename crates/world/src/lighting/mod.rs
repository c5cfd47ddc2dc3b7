//! What light depends on beyond the nearest chunks: how far down the sky reaches in each column.

mod cache;
mod sky;

pub(crate) use cache::Lighting;
pub(crate) use sky::Sky;
