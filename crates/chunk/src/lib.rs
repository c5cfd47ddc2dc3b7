//! Blocks, materials, props, coordinates and the 32³ chunks that hold them.
//!
//! ```
//! use tetravox_chunk::{Block, CellPos, Chunk, MaterialDef, Materials};
//! use tetravox_shape::Shape;
//!
//! let mut materials = Materials::new();
//! let brick = materials.add(MaterialDef::colored("brick", [170, 74, 52]))?;
//! let cell = CellPos::new(-1, 40, 7);
//! let mut chunk = Chunk::AIR;
//! chunk.set(cell.local(), Block::new(Shape::SLOPE, brick));
//! assert_eq!(chunk.get(cell.local()).shape(), Shape::SLOPE);
//! # Ok::<(), tetravox_chunk::MaterialError>(())
//! ```

mod block;
mod bricks;
mod cells;
mod chunk;
mod clipping;
mod codec;
mod coords;
mod definition;
mod directions;
mod grid;
mod levels;
mod liquid;
mod mapping;
mod masks;
mod material;
mod moving;
mod neighbourhood;
mod numbering;
mod packing;
mod paints;
mod props;
mod region;
mod registry;
mod reveal;
mod spelling;
mod substitution;
mod trace;

pub use block::Block;
pub use chunk::Chunk;
pub use coords::{CellPos, ChunkPos, ColumnPos, LocalPos};
pub use definition::{MaterialDef, Opacity, Texture};
pub use directions::{agonals, neighbours};
pub use grid::Grid;
pub use mapping::Side;
pub use material::Material;
pub use neighbourhood::Neighbourhood;
pub use props::{Collision, Joins, Lettering, Mount, PlacedProp, Prop, PropDef, PropState, Sheet};
pub use region::Region;
pub use registry::{MaterialError, Materials};
pub use spelling::nearest_name;
pub use trace::{Crossing, Ray};

/// Items for the engine's other crates. They are not part of the API, and may change in any release.
#[doc(hidden)]
pub mod internal {
    pub mod codec {
        pub use crate::codec::*;
        pub use crate::wire_enum;
    }
    pub use crate::chunk::ChunkExt;
    pub use crate::clipping::clip;
    pub use crate::liquid::{BlockLiquidExt, LIQUID_UNITS, Vessel};
    pub use crate::mapping::TextureAxes;
    pub use crate::masks::{Row, set_bits};
    pub use crate::material::MaterialExt;
    pub use crate::moving::GridExt;
    pub use crate::packing::Packer;
    pub use crate::props::{
        BakedFace, MaterialsPropExt, PropEntry, PropFace, PropHits, PropSource, RidgeHeights, SitedProp,
        Variant, ridge_piece, ridge_state,
    };
    pub use crate::registry::{MaterialDefExt, MaterialsExt};
    pub use crate::reveal::parts_over;
    pub use crate::spelling::suggestion;
    pub use crate::substitution::Substitution;
    pub use crate::trace::{CrossingExt, RayExt};
}

/// The length of a chunk's side in cells.
pub const CHUNK_SIZE: i32 = 32;
