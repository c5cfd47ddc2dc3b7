//! The table of block shapes.
//!
//! Every shape starts as the tetrahedron at one corner of a cell. It is scaled, extruded and flipped
//! along each axis (an [`Extent`], one of 30) and may be inverted, which gives 30 × 30 × 30 × 2 IDs
//! that fit a `u16`.
//!
//! ```
//! use tetravox_shape::{Extent, Face, Shape};
//!
//! let rising = Extent::new(0, 4, false)?;
//! let slope = Shape::new([rising, rising, Extent::FULL]);
//! assert_eq!(slope, Shape::SLOPE);
//! assert_eq!(slope.volume(), Shape::CUBE.volume() / 2);
//! assert!(Shape::STAIRS.section(Face::NegY).covers(slope.section(Face::PosZ)));
//! # Ok::<(), tetravox_shape::ShapeError>(())
//! ```
//!
//! A [`Solid`] is a shape of the table or a [`Fold`], whose surface tilts two ways.
//!
//! Integer geometry is in quarters of a block; floating-point geometry is in blocks.

mod axis;
mod convex;
mod cut;
mod error;
mod extent;
mod fold;
mod polygon;
mod ray;
mod section;
mod section_mask;
mod shape;
mod solid;
mod steep_hip;
mod symmetry;
mod table;
mod text;

pub use axis::{Axis, Face};
pub use convex::{ConvexPiece, Plane};
pub use error::ShapeError;
pub use extent::Extent;
pub use fold::{Crease, Fold};
pub use polygon::Polygon;
pub use section::Section;
pub use shape::Shape;
pub use solid::Solid;
pub use symmetry::Symmetry;

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cut::{ExactPoint, PolygonCutExt};
    pub use crate::polygon::PolygonExt;
    pub use crate::ray::{Passage, SolidRayExt, SurfacePoint};
    pub use crate::section::SectionExt;
    pub use crate::shape::ShapeExt;
    pub use crate::solid::SolidExt;
    pub use crate::symmetry::SymmetryExt;
    pub use crate::table::Coverage;
}

/// The length of a cell's side in quarters.
pub const QUARTERS: i32 = 4;
