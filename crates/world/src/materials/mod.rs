//! A world's list of materials: adding to it, reclaiming its colours, and keeping old handles usable.

mod list;
mod slots;

pub(crate) use list::{MaterialList, Usage};
