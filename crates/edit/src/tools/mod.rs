//! The tools. None touches the world: each looks at it, and gives a plan.

mod aim;
mod bevelled_box;
mod brush;
mod combine;
mod extents;
mod family;
mod form;
mod layer;
mod matching;
mod placement;
mod relief;
mod roof;
mod sculpt;
mod selection;
mod steps;

pub use aim::Aim;
pub use brush::Brush;
pub use family::Family;
pub use matching::matching_shapes;
pub use placement::Placement;
pub use relief::Relief;
pub use roof::{Pitch, RoofStyle};
pub use sculpt::Sculpt;
pub(crate) use selection::saturate;
pub use selection::{Paste, Selection};
