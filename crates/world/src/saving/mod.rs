//! What the store does not have yet, and handing it over.

mod data_cache;
mod saver;
mod unsaved;

pub(crate) use saver::Saver;
