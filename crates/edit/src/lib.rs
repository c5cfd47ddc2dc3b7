//! Tools for building in a world, and the history that undoes them.

mod history;

pub use history::History;
