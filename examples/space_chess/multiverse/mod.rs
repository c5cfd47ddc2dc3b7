//! Multiverse chess: time and timelines are two more axes.

mod map;
mod rules;
mod view;

pub(crate) use map::Map;
pub(crate) use rules::Multiverse;
