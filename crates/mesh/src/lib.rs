//! Turns a chunk and its neighbours into the faces that can be seen.
//!
//! Cube faces are culled and merged by binary greedy meshing. Faces of other shapes come from a table of
//! polygons, and are culled by looking up whether the neighbour's section covers theirs. Props are copied in as
//! quads of their own.
//!
//! ```
//! use tetravox_chunk::{Block, Grid, MaterialDef, Materials, Neighbourhood, ChunkPos};
//! use tetravox_mesh::Mesher;
//! use tetravox_shape::Shape;
//!
//! let mut materials = Materials::new();
//! let slate = materials.add(MaterialDef::colored("slate", [90, 100, 120]))?;
//! let mut roof = Grid::new([1, 1, 8]);
//! for z in 0..8 {
//!     roof.set([0, 0, z], Block::new(Shape::SLOPE, slate));
//! }
//! let chunks = Neighbourhood::from_fn(|step| roof.chunk(step.into()).clone());
//! // The slope, the floor, the wall and two gables.
//! assert_eq!(Mesher::new().mesh(&chunks).faces().count(), 5);
//! # Ok::<(), tetravox_chunk::MaterialError>(())
//! ```

/// Repeats a statement for each face, so that each copy is compiled for a constant direction.
macro_rules! for_each_face {
    (|$face:ident| $body:expr) => {
        for_each_face!($face, $body, NegX PosX NegY PosY NegZ PosZ)
    };
    ($face:ident, $body:expr, $($name:ident)*) => {{
        $({ let $face = tetravox_shape::Face::$name; $body; })*
    }};
}

mod arrays;
mod cells;
mod clear;
mod connectivity;
mod cubes;
mod culling;
mod details;
mod face;
mod greedy;
mod lanes;
mod liquids;
mod merge_masks;
mod mesh;
mod mesher;
mod packed;
mod polygons;
mod props;
mod quad;
mod rows;
mod runs;
mod shading;
mod shaped;
mod smooth;
mod triangles;
mod trilinear;

pub use mesh::ChunkMesh;
pub use mesher::Mesher;
pub use triangles::{TriangleMesh, Triangles};

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::connectivity::Connectivity;
    pub use crate::details::Quads;
    pub use crate::face::{CornerLight, PackedFace};
    pub use crate::mesh::{ChunkMeshExt, Group};
    pub use crate::mesher::MesherExt;
    pub use crate::packed::PackedMesh;
    pub use crate::polygons::{TablePolygon, polygon_table};
    pub use crate::quad::{PackedQuad, Quad, QuadGroup};
    pub use crate::smooth::{Scale, SmoothFace, SmoothGroup, Smoother};
}
