//! Props: blocks made of smaller blocks. A cell holds a handle, and the list of materials holds the definition.

mod coverage;
mod definition;
mod entry;
mod handle;
mod lettering;
mod list;
mod rays;
mod ridges;
mod sheets;
mod site;
mod variant;

pub use definition::{Collision, Joins, Lettering, Mount, PropDef, PropState, Sheet};
pub use entry::{PropEntry, PropSource};
pub(crate) use handle::{PROP_BITS, REVEAL_SHIFT};
pub use handle::{PlacedProp, Prop};
pub use list::MaterialsPropExt;
pub(crate) use list::PropList;
pub use rays::PropHits;
pub use ridges::{RidgeHeights, ridge_piece, ridge_state};
pub use sheets::PropFace;
pub use site::SitedProp;
pub use variant::{BakedFace, Variant};
