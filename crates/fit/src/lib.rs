//! Fits shapes to smooth surfaces, so that neighbours meet.
//!
//! | The surface | Fit it with |
//! |---|---|
//! | land, caves or any solid, to a quarter of a block | [`Folds`] |
//! | any solid, in slopes and corners only | [`solid`] |
//! | an outline drawn out along an axis: a cylinder, an arch, a ramp | [`prism`] |
//! | a height, in shapes of the table only | [`ground`], or [`Ground`] in a generator |
//!
//! A density is positive inside, zero on the surface and negative outside. Every fit is local: a cell
//! gets the same shape whatever region is asked for.
//!
//! ```
//! use tetravox_chunk::Region;
//! use tetravox_shape::Shape;
//!
//! let ball = tetravox_fit::solid(Region::new([-6; 3], [5; 3]), |point| 5.0 - point.length());
//! let shapes: Vec<Shape> = ball.map(|(_cell, shape)| shape).collect();
//! assert!(shapes.contains(&Shape::SLOPE.canonical()));
//! ```

mod band;
mod chord;
mod column;
mod cut_cell;
mod cuts;
mod facet;
mod folds;
mod ground;
mod lattice;
mod prism;
mod ramp;
mod ramp_search;
mod rounding;
mod section;
mod solid;

pub use facet::{facet, facet_of};
pub use folds::Folds;
pub use ground::{Ground, ground};
pub use prism::prism;
pub use solid::solid;

/// How far below zero a density still counts as inside, so that rounding cannot break a symmetry.
const TOLERANCE: f64 = 1e-9;

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::ground::GroundExt;
    pub use crate::lattice::{Lattice, MARGIN, folded};
    pub use crate::rounding::floor_i32;
    pub use crate::section::section;
}
