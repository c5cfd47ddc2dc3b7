//! The levels of detail beyond the loaded chunks: chunked LOD over an octree of [nodes](crate::Node).
//!
//! A node gives way to its eight children only when it is near and they are all ready, and is kept meanwhile,
//! so there is never a hole. Each is meshed as a closed solid, whose sides hide the steps between levels.

mod builds;
mod coarse;
mod land;
mod meshing;
mod ranges;
mod scenery;
mod upkeep;
mod visible;

pub(crate) use upkeep::DistantMeshes;
pub use visible::VisibleNodes;

/// No level of detail is drawn nearer than this many blocks, once the chunks there are ready.
pub const DETAILED_WITHIN: f64 = ranges::SPLIT;
