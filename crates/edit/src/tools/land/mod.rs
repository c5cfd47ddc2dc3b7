//! The ground: telling it from what stands on it, measuring it, and giving it new heights.

mod brush;
mod circle;
mod mask;
mod relief;
mod reshape;
mod scatter;
mod soil;
mod survey;
mod trees;

pub use brush::GroundBrush;
pub use mask::Mask;
pub use relief::Relief;
pub(crate) use reshape::{Target, tiles};
pub(crate) use soil::Soil;
pub(crate) use survey::{CORNERS, Land, corner_heights, floor_of, in_column, square};
