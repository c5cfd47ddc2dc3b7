//! The tools. None touches the world: each looks at it, and gives a plan.

mod aim;
mod bevelled_box;
mod brush;
mod combine;
mod corners;
mod extents;
mod family;
mod form;
mod layer;
mod matching;
mod placement;
mod props;
mod relief;
mod roof;
mod sculpt;
mod selection;
mod shrink;
mod steps;

pub use aim::Aim;
pub use brush::Brush;
pub use family::Family;
pub use matching::{matching_shapes, matching_solids};
pub use placement::Placement;
pub use props::facing;
pub(crate) use props::used;
pub use relief::Relief;
pub use roof::{Pitch, RoofStyle};
pub use sculpt::Sculpt;
pub(crate) use selection::saturate;
pub use selection::{Paste, Selection};
